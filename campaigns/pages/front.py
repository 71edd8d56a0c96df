"""The landing page, the home page and each campaign's front page."""

from math import inf
from urllib.parse import urlsplit

from django.db.models import Count, Exists, F, Max, OuterRef, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns import access
from campaigns.models import GameSession, Member, Placing, Result, Role, Seat, Status
from campaigns.people.services import accounts, links, membership
from campaigns.play.game_cards import game_cards
from campaigns.play.portraits import seat_portraits
from campaigns.play.turns import turns_of
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of

OPEN_SESSIONS = 12
TURNS_SHOWN, TABLES_SHOWN = 2, 3
RECENT_RESULTS = 3
OPEN = (Status.LOBBY, Status.PLAYING, Status.PAUSED)


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        context = {"games": game_cards(), "signup_is_open": accounts.signup_is_open()}
        return render(request, "campaigns/landing.html", context)
    _renew_cookie(request)
    actor = access.actor_of(request)
    company = Member.objects.filter(active=True, user__isnull=False)
    memberships = (
        access.memberships(actor)
        .select_related("campaign")
        .prefetch_related(Prefetch("campaign__members", company, "company"))
        .annotate(
            open_sessions=Count(
                "campaign__sessions",
                filter=Q(campaign__sessions__status__in=OPEN, campaign__sessions__parent=None),
            ),
            lobbies=Count("campaign__sessions", filter=Q(campaign__sessions__status=Status.LOBBY)),
            last_played=Max("campaign__sessions__updated_at"),
        )
        .order_by(F("last_played").desc(nulls_last=True), "-created_at")
    )
    # The sort is stable, so those with no clock keep their order, the longest wait first.
    turns = sorted(turns_of(actor), key=lambda turn: turn.deadline.timestamp() if turn.deadline else inf)
    return render(request, "campaigns/home.html", {"turns": turns, "memberships": memberships})


def rulebooks(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/rulebooks.html", {"games": game_cards()})


@campaign_page()
def campaign_front(request: HttpRequest, me: Member) -> HttpResponse:
    campaign = me.campaign
    mine = me.seats.filter(Q(session=OuterRef("pk")) | Q(session__parent=OuterRef("pk")))
    # A child is listed as what its parent is doing just now.
    children = Prefetch("children", GameSession.objects.filter(status__in=OPEN), "open_children")
    sessions = (
        campaign.sessions.filter(status__in=OPEN, parent=None)
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("member")), children)
        .annotate(
            waits=Exists(mine.filter(waiting_since__isnull=False)),
            invites=Q(status=Status.LOBBY) & ~Exists(mine),
        )
        .order_by("-waits", "-invites", "-updated_at")
    )
    results = (
        Result.objects.filter(session__campaign=campaign, session__parent=None)
        .select_related("session")
        .defer("best_loved")
        .prefetch_related(Prefetch("placings", Placing.objects.select_related("member")))
        .order_by("-created_at")[:RECENT_RESULTS]
    )
    invite = campaign.invites.usable().filter(role=Role.PLAYER).last() if me.is_owner else None
    page = page_of(request, sessions, OPEN_SESSIONS)
    turns = [each for each in page if each.waits][:TURNS_SHOWN]
    others = page[len(turns) :]
    context = {
        "page": page,
        "turns": turns,
        "tables": others[:TABLES_SHOWN],
        "folded": others[TABLES_SHOWN:],
        "portraits": seat_portraits([*page, *(result.session for result in results)]),
        "results": results,
        "alone": membership.people(campaign).count() == 1,
        "unclaimed": campaign.members.filter(active=True, user=None).exists(),
        "invite": invite,
        "invite_url": invite and links.absolute(invite.get_absolute_url(), request),
        "only_local": urlsplit(links.absolute("/", request)).hostname in ("localhost", "127.0.0.1", "::1"),
    }
    return render(request, "campaigns/front.html", context)


def _renew_cookie(request: HttpRequest) -> None:
    """A guest has no password, so their cookie must not expire while they keep visiting."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("renewed") != month:
        request.session["renewed"] = month
