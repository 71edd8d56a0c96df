"""Notes what a follower reads between two requests for changes.

A row can be made, read by a mirror, and deleted, all between two comparisons, which then find no difference.
So any row that was served unlike its stored digest loses that digest, and the next comparison names it.
"""

from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

from campaigns import access
from campaigns.changes.models import Follower
from campaigns.changes.services.following import lock
from campaigns.changes.services.reading import Row, campaign_of, detail_digests, row_digest
from campaigns.changes.services.resources import Resource, resources
from campaigns.models import GameSession


class ServedRowsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        read = request.method == "GET" and response.status_code == HTTPStatus.OK
        if read and (route := _list_route(request, getattr(response, "data", None))):
            _note(request, route, response.content)
        return response


def _list_route(request: HttpRequest, data: Any) -> ResolverMatch | None:
    """That of the list that was read, or of the list that the row which was read belongs to."""
    route = request.resolver_match
    if isinstance(data, msgspec.Struct) or (isinstance(data, dict) and "results" not in data):
        try:
            route = resolve(request.path_info.rsplit("/", 2)[0] + "/")
        except Resolver404:
            return None
    return route if route and route.func in resources() and request.user.is_authenticated else None


def _note(request: HttpRequest, route: ResolverMatch, content: bytes) -> None:
    actor = access.actor_of(request)
    theirs = Follower.objects.filter(member__user=actor.user, manages="manage" in actor.scopes)
    if not (followers := {str(each.member.campaign_id): each for each in theirs.select_related("member")}):
        return
    resource, reply, alone = (
        resources()[route.func],
        msgspec.json.decode(content),
        route is not request.resolver_match,
    )
    campaign, session = route.kwargs.get("campaign_id"), route.kwargs.get("session_id")
    if session:
        campaign = GameSession.objects.filter(pk=session).values_list("campaign", flat=True).first()
    lists: dict[tuple[Follower, str], list[Row]] = defaultdict(list)
    for row in [reply] if alone else reply["results"]:
        if resource.key in row and (follower := followers.get(str(campaign or campaign_of(row)))):
            within = (session or row["session"]) if resource.by_session else None
            lists[follower, resource.address(follower.member.campaign_id, within)].append(row)
    for (follower, address), rows in lists.items():
        if unlike := _unlike_stored(request, follower, resource, address, rows, alone):
            _forget_digests(follower, address, unlike)


def _unlike_stored(
    request: HttpRequest, follower: Follower, resource: Resource, address: str, rows: list[Row], alone: bool
) -> list[Any]:
    pairs, fields = follower.readings.filter(address=address).values_list("digests", "fields").first() or (
        [],
        [],
    )
    stored, served = dict(pairs), {row[resource.key]: row_digest(request, row, fields) for row in rows}
    details = detail_digests(resource, follower.member, served) if alone else {}
    return [
        key for key, each in served.items() if not stored.get(key, "").startswith(each + details.get(key, ""))
    ]


@transaction.atomic
def _forget_digests(follower: Follower, address: str, keys: list[Any]) -> None:
    lock(follower)
    reading, _ = follower.readings.get_or_create(address=address)
    reading.digests, reading.stamp = list((dict(reading.digests) | dict.fromkeys(keys, "")).items()), ""
    reading.save(update_fields=["digests", "stamp"])
