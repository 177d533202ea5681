from typing import Any, ClassVar
from urllib.parse import quote

import netsample as ns


class GitHub(ns.WebSource):
    """Who follows whom on GitHub, from ``github:LOGIN``. Ids are logins.

    GitHub allows 60 requests an hour, or 5,000 with a token in ``GITHUB_TOKEN``.
    """

    api = "https://api.github.com"
    headers: ClassVar[dict[str, str]] = {"Accept": "application/vnd.github+json"}
    token_variable, token_host = "GITHUB_TOKEN", "api.github.com"
    hourly_limits = 60, 5000
    profile_counts: ClassVar[dict[str, str]] = {
        "repositories": "public_repos",
        "gists": "public_gists",
    }

    def profile_path(self, name: str) -> str:
        return f"/users/{quote(name, safe='')}"

    def later_accounts_path(self, number: int) -> str:
        return f"/users?since={number}&per_page=1"

    def numbered_path(self, number: int) -> str:
        return f"/user/{number}"

    def is_person(self, item: Any) -> bool:
        return bool(item.get("type", "User") == "User")

    def list_path(self, account: ns.Account, side: str) -> str:
        return f"{self.profile_path(account.id)}/{side}?per_page=100"

    def account(self, item: Any) -> ns.Account:
        return ns.Account(item["login"], counts=tuple(item.get(side) for side in self.sides))
