from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlencode

import netsample as ns

if TYPE_CHECKING:
    from httpx import Response

GONE = "not found", "AccountTakedown", "AccountDeactivated"
MALFORMED = "Invalid AT identifier", "valid did or a handle"


class Bluesky(ns.WebSource):
    """Who follows whom on Bluesky, from ``bluesky:HANDLE``. Ids are DIDs, which never change.

    The public API needs no token.
    """

    api = "https://public.api.bsky.app"
    sides = "follows", "followers"
    token_variable = "BLUESKY_TOKEN"
    profiles_per_request = 25
    profile_counts: ClassVar[dict[str, str]] = {"posts": "postsCount"}

    def profile_path(self, name: str) -> str:
        return f"/xrpc/app.bsky.actor.getProfile?{urlencode({'actor': name})}"

    def profiles_path(self, ids: Sequence[str]) -> str:
        return f"/xrpc/app.bsky.actor.getProfiles?{urlencode({'actors': ids}, doseq=True)}"

    def profiles(self, response: Response) -> list[Any]:
        return list(response.json()["profiles"])

    def list_path(self, account: ns.Account, side: str) -> str:
        query = urlencode({"actor": account.id, "limit": 100})
        return f"/xrpc/app.bsky.graph.get{side.title()}?{query}"

    def page(self, response: Response, side: str) -> tuple[list[Any], str | None]:
        body = response.json()
        cursor = body.get("cursor")  # a short or empty page may still have one
        return body[side], str(response.url.copy_set_param("cursor", cursor)) if cursor else None

    def account(self, item: Any) -> ns.Account:
        counts = tuple(item.get(f"{side}Count") for side in self.sides)
        return ns.Account(item["did"], counts=counts)

    def is_missing(self, response: Response) -> bool:
        if response.status_code != 400:
            return super().is_missing(response)
        # Only the text of a 400 tells a malformed name from an unknown or suspended account.
        name = response.url.params.get("actor")
        if name and any(sign in response.text for sign in MALFORMED):
            raise ns.InputError(
                f"{name!r} is not a valid Bluesky handle. Give the whole of it, as in "
                "bluesky:ann.bsky.social, or a DID."
            )
        return any(sign in response.text for sign in GONE)
