"""A session's pages. They say where things are; all that is played or shown comes through the API."""

from typing import Any
from uuid import UUID

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from campaigns import access
from campaigns.kernel.fields import schema_of
from campaigns.models import GameSession, Member, Role, Status
from campaigns.play.adapter import adapter_for, adapters
from campaigns.play.game_cards import game_card, game_cards
from campaigns.play.opening import campaign_options, first_seat_fields, listed_characters
from campaigns.web.guards import campaign_page


def table_context(session: GameSession, **page: Any) -> dict[str, Any]:
    """For the templates in campaigns/tables/. `page` is added to what their scripts are told."""
    adapter = adapter_for(session.game)
    return {
        "session": session,
        "adapter": adapter,
        "pictures": adapter.pictures(session.campaign_id),
        "page": {
            "campaign": {"name": session.campaign.name},
            "gameTitle": adapter.game.title,
            "rulebook": str(adapter.rulebook),
            "script": adapter.script and static(adapter.script),
            **page,
        },
    }


def render_replay(request: HttpRequest, session: GameSession, api: str, **page: Any) -> HttpResponse:
    """A replay that reads `api`, which must answer `?at=SEQ` and `events/` as a session does."""
    return render(request, "campaigns/tables/replay.html", table_context(session, api=api, **page))


def _campaign_link(session: GameSession) -> dict[str, str]:
    campaign = session.campaign
    return {"id": str(campaign.pk), "name": campaign.name, "url": campaign.get_absolute_url()}


def _seat_link(session: GameSession) -> dict[str, str] | None:
    if (link := adapter_for(session.game).seat_link) is None:
        return None
    title, name = link
    back = {"next": session.get_absolute_url()}
    return {"title": title, "url": reverse(name, args=[session.campaign_id], query=back)}


def _lobby_cards(session: GameSession, member: Member) -> dict[str, Any]:
    adapter, campaign = adapter_for(session.game), session.campaign
    seat_fields = first_seat_fields(adapter, member, campaign_options(adapter, campaign))
    return {
        "presets": msgspec.to_builtins(list(adapter.presets(campaign))),
        "characters": msgspec.to_builtins(listed_characters(adapter, campaign, seat_fields)),
    }


# A stored copy would bring a stale `now`, and every clock would be wrong.
@never_cache
@gzip_page
@login_required
def table(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session, member = access.session_of(access.actor_of(request), session_id)
    adapter = adapter_for(session.game)
    context = table_context(
        session,
        id=session.pk,
        socket=f"/ws/v1/sessions/{session.pk}/?with=chat,presence,previews,shown,patches",
        member=member.number,
        members=dict(session.campaign.members.values_list("number", "name")),
        campaign=_campaign_link(session),
        parentTitle=session.parent and (session.parent.title or game_card(session.parent.game).title),
        blurb=adapter.blurb,
        minSeats=adapter.game.min_seats,
        maxSeats=adapter.game.max_seats,
        optionsSchema=schema_of(adapter.option_fields(session.campaign)),
        leadingOptions=adapter.leading_options,
        replay=reverse("replay", args=[session.pk]),
        seatLink=_seat_link(session),
        notices=reverse("notices"),
        invite=reverse("members", args=[session.campaign_id]),
        newSession=reverse("new-session", args=[session.campaign_id]),
        **(_lobby_cards(session, member) if session.status == Status.LOBBY else {}),
    )
    return render(request, "campaigns/tables/table.html", context)


@login_required
def replay(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session, _ = access.session_of(access.actor_of(request), session_id)
    return render_replay(
        request,
        session,
        f"sessions/{session.pk}/",
        campaign=_campaign_link(session),
        table=session.get_absolute_url(),
    )


def _setup_context(request: HttpRequest, member: Member) -> dict[str, Any]:
    return {
        "page": {
            "campaign": member.campaign_id,
            "me": {"username": request.user.get_username(), "owner": member.is_owner},
            "icons": {card.name: card.icon for card in game_cards()},
            "covers": {card.name: static(card.cover) for card in game_cards() if card.cover},
            "leadingOptions": {name: each.leading_options for name, each in adapters().items()},
            "switches": reverse("game-options", args=[member.campaign_id]),
        }
    }


@campaign_page(Role.PLAYER)
def new_session(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/tables/new.html", _setup_context(request, member))


@campaign_page()
def game_options(request: HttpRequest, member: Member) -> HttpResponse:
    context = _setup_context(request, member) | {"tab": "campaign_settings"}
    return render(request, "campaigns/tables/options.html", context)
