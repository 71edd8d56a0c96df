"""The buttons that let a stranger in. Each is a POST, since crawlers and chat apps follow every link."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Actor, actor_of
from campaigns.first_steps import practice
from campaigns.first_steps.services import demo_visits, guest_cleanup
from campaigns.models import User
from campaigns.people.names import UNNAMED
from campaigns.people.services import accounts, logins
from campaigns.play.game_cards import game_cards

T = TypeVar("T")


def may_enter_as_guest(user: User | AnonymousUser) -> bool:
    return user.is_authenticated or accounts.signup_is_open()


def on_offer(user: User | AnonymousUser) -> dict[str, Any] | None:
    cards = [card for card in game_cards() if card.name in practice.TASTERS]
    tasters = [(card, practice.TASTERS[card.name]) for card in cards]
    return {"tasters": tasters} if tasters and may_enter_as_guest(user) else None


def guest_terms(user: User | AnonymousUser) -> dict[str, Any] | None:
    days = settings.WICKED_PRACTICE_DAYS
    return {"days": days} if days and may_enter_as_guest(user) else None


def _as_somebody(request: HttpRequest, enter: Callable[[Actor], T]) -> T:
    """A visitor with no account gets a guest's, which is kept only if the view succeeds."""
    if request.user.is_authenticated:
        return enter(actor_of(request))
    accounts.require_open_signup()
    logins.throttle_signups(request)
    with transaction.atomic():
        guest = accounts.make_guest(UNNAMED)
        entered = enter(Actor(guest))
    logins.log_in(request, guest)
    guest_cleanup.renew_stay(request)
    return entered


@require_POST
def play_now(request: HttpRequest, game: str) -> HttpResponse:
    session = _as_somebody(request, lambda actor: practice.practice_table(actor, game))
    return redirect("table", session.pk)


def demo_on_show(user: User | AnonymousUser) -> dict[str, Any] | None:
    if (link := demo_visits.public_link()) is None:
        return None
    return {"demo": link.campaign, "demo_link": link, "may_enter_as_guest": may_enter_as_guest(user)}


@require_POST
def visit_demo(request: HttpRequest) -> HttpResponse:
    return redirect(_as_somebody(request, demo_visits.step_in).campaign)
