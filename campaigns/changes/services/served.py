"""Notes what a follower reads between two requests for changes.

A row can be made, read by a mirror, and deleted, all between two comparisons, which then find no difference.
So any row that was served unlike its stored digest loses that digest, and the next comparison names it.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

from campaigns import access
from campaigns.changes.models import Follower
from campaigns.changes.services import following
from campaigns.changes.services.reading import Row, campaign_of, row_digest
from campaigns.changes.services.resources import Resource, resources
from campaigns.kernel.refusal import Unseen
from campaigns.models import GameSession


class ServedRowsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        read = request.method == "GET" and response.status_code == HTTPStatus.OK
        if read and (route := _list_route(request, getattr(response, "data", None))):
            # The follower may have been deleted meanwhile, with its campaign.
            with suppress(Unseen):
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
    if not (followers := following.followers_of(access.actor_of(request))):
        return
    resource, reply = resources()[route.func], msgspec.json.decode(content)
    for (campaign, within), rows in _sorted_into_lists(
        resource, route, reply.get("results", [reply])
    ).items():
        if (follower := followers.get(campaign)) is None:
            continue
        if resource.states:
            # A reply cannot be compared with a state, so the states of this moment are logged instead.
            following.catch_up(request, follower, resource, within)
        address = resource.address(follower.member.campaign_id, within)
        if unlike := _unlike_stored(request, follower, resource, address, rows):
            _forget_digests(follower, address, unlike)


def _sorted_into_lists(
    resource: Resource, route: ResolverMatch, served: list[Row]
) -> dict[tuple[str, UUID | None], list[Row]]:
    """By campaign, and for a resource that is read by session, by that too."""
    lists = defaultdict(list)
    for row in (each for each in served if resource.key in each):
        if resource.by_session:
            lists[str(route.kwargs.get("session_id") or row["session"])].append(row)
        else:
            lists[str(route.kwargs.get("campaign_id") or campaign_of(row))].append(row)
    if not resource.by_session:
        return {(campaign, None): rows for campaign, rows in lists.items()}
    sessions = GameSession.objects.filter(pk__in=lists).values_list("campaign", "pk")
    return {(str(campaign), session): lists[str(session)] for campaign, session in sessions}


def _unlike_stored(
    request: HttpRequest, follower: Follower, resource: Resource, address: str, rows: list[Row]
) -> list[Any]:
    found = follower.readings.filter(address=address).values_list("digests", "fields").first()
    stored, fields = (dict(found[0]), found[1]) if found else ({}, [])
    return [
        key
        for row in rows
        if (key := row[resource.key]) not in stored
        or not (resource.states or stored[key] == row_digest(request, row, fields))
    ]


@transaction.atomic
def _forget_digests(follower: Follower, address: str, keys: list[Any]) -> None:
    following.lock(follower)
    reading, _ = follower.readings.get_or_create(address=address)
    reading.digests = list((dict(reading.digests) | dict.fromkeys(keys, "")).items())
    # It matches no tables, and tells a comparison that is under way to read the list once more.
    reading.stamp = secrets.token_hex(8)
    reading.save(update_fields=["digests", "stamp"])
