"""Finds the API's lists: each viewset on `InCampaign`, and each other view that has a `feed_key`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.urls import URLResolver, get_resolver

from campaigns.models import GameSession, Text
from campaigns.web.resources import InCampaign

API = "/api/v1/"
_IDS = {"<uuid:campaign_id>": "{campaign}", "<uuid:session_id>": "{session}"}


@dataclass(frozen=True)
class Resource:
    path: str
    """Under the API's root, with `{campaign}` or `{session}` in place of an id."""
    view: Any
    """The function that answers it."""

    @property
    def key(self) -> str:
        """The field that identifies a row."""
        return getattr(self.view.cls, "feed_key", "id")

    @property
    def has_detail(self) -> bool:
        return hasattr(self.view.cls, "retrieve")

    @property
    def states(self) -> Any:
        """A function to use in place of the list, where that is too slow to read or shows too little."""
        return getattr(self.view.cls, "feed_states", None)

    @property
    def session_states(self) -> Any:
        """The same, for whatever its rows show of one session's lines."""
        return getattr(self.view.cls, "feed_session_states", None)

    @property
    def by_session(self) -> bool:
        """Whether it is read a session at a time, so that a move costs the same in a campaign of any age."""
        view = self.view.cls
        of_sessions = getattr(view, "campaign_path", "") == "session__campaign"
        return "{session}" in self.path or (
            of_sessions and "session" in getattr(view, "filterset_fields", ())
        )

    def address(self, campaign: UUID | str, session: UUID | str | None = None) -> str:
        if session and self.session_states:
            return f"{self.address(campaign)}#{session}"
        if "{" in self.path:
            query = getattr(self.view.cls, "feed_query", "")
        else:
            query = f"session={session}" if session else f"campaign={campaign}"
        return f"{self.path.format(campaign=campaign, session=session)}?{query}".removesuffix("?")


def name_in(address: str) -> str:
    """What the feed calls the resource at an address."""
    return address.partition("?")[0].removesuffix("/")


def _routes(patterns: list[Any], prefix: str = "/") -> Iterator[tuple[str, Any]]:
    for each in patterns:
        path = prefix + str(each.pattern).strip("^$")
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, path)
        else:
            yield path, each.callback


@cache
def resources() -> dict[Any, Resource]:
    """By their views."""
    found = {}
    for path, view in _routes(get_resolver().url_patterns):
        kind = getattr(view, "cls", object)
        listed = issubclass(kind, InCampaign) and getattr(view, "actions", {}).get("get") == "list"
        if listed or (hasattr(kind, "feed_key") and not hasattr(view, "actions")):
            for marker, name in _IDS.items():
                path = path.replace(marker, name)
            found[view] = Resource(path.removeprefix(API), view)
    return found


def lists_in(campaign: UUID, among: Collection[Resource]) -> Iterator[tuple[Resource, UUID | None]]:
    """Each list to compare. One that is read by session comes once for each session that has rows in it."""
    yield from ((each, None) for each in among if not each.by_session)
    split = {each: each.view.cls.queryset.model for each in among if each.by_session}
    split |= {each: Text for each in among if each.session_states}
    has_rows = [Exists(model.objects.filter(session=OuterRef("pk"))) for model in split.values()]
    for session, *filled in GameSession.objects.filter(campaign=campaign).values_list("pk", *has_rows):
        yield from ((each, session) for each, any_rows in zip(split, filled, strict=True) if any_rows)
