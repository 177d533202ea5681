from typing import Any, ClassVar
from urllib.parse import quote, urlencode

import netsample as ns


class Mastodon(ns.WebSource):
    """Who follows whom on one Mastodon server, from ``mastodon:USER@HOST``.

    Ids are that server's names for accounts: ``ann`` for its own, and ``bob@elsewhere`` for
    others. It knows only some of the follows of others, so they count as neighbours but are not
    drawn. A token goes in ``MASTODON_TOKEN``, and its server's name in ``MASTODON_TOKEN_HOST``.
    """

    token_variable = "MASTODON_TOKEN"
    hourly_limits = 2400, 2400  # 3,600 in all, but only 1,200 later pages, which are about half
    counts_in_lists = True
    profile_counts: ClassVar[dict[str, str]] = {"posts": "statuses_count"}
    start_advice = (
        "Check the handle. If the server's website is not at the handle's domain, give the "
        "website's address with --api-url, as in --api-url https://social.example.org."
    )

    def locate(self, name: str) -> tuple[str, str]:
        user, _, host = name.partition("@")
        if not user or not (host or self.api_url):
            raise ns.InputError("Name the account with its server, as in mastodon:ann@example.org.")
        return self.api_url or f"https://{host}", user

    def profile_path(self, name: str) -> str:
        return f"/api/v1/accounts/lookup?{urlencode({'acct': name})}"

    def list_path(self, account: ns.Account, side: str) -> str:
        return f"/api/v1/accounts/{quote(account.key or account.id, safe='')}/{side}?limit=80"

    def account(self, item: Any) -> ns.Account:
        # Pleroma and some forks of Mastodon show 0 for a hidden count, and only a setting tells.
        settings = {**item, **(item.get("pleroma") or {}), **(item.get("other_settings") or {})}
        keys = (f"{side}_count" for side in self.sides)
        counts = tuple(None if settings.get(f"hide_{key}") else item.get(key) for key in keys)
        hidden = any(map(settings.get, ["hide_collections", "hide_follows", "hide_followers"]))
        return ns.Account(item["acct"], str(item["id"]), counts, "@" in item["acct"], hidden)
