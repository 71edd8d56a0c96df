"""The public link's pages: what a spectator sees, with no chat and no usernames."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.chronicle.models import PublicLink
from campaigns.chronicle.pages import members
from campaigns.chronicle.pages.standings import standings_context
from campaigns.chronicle.services.public_links import link_with, session_under, unlisted
from campaigns.kernel.refusal import or_404
from campaigns.pages.tables import render_replay
from campaigns.play.adapter import adapter_for

FRAME = "chronicle/public.html"


def public_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def opened(request: HttpRequest, code: str, **rest: Any) -> Any:
        return unlisted(view(request, link_with(code), **rest))

    return opened


def _frame(link: PublicLink) -> dict[str, Any]:
    return {"frame": FRAME, "root": link.get_absolute_url(), "campaign": link.campaign}


@public_page
def timeline_page(request: HttpRequest, link: PublicLink) -> HttpResponse:
    context = members.timeline_context(request, link.campaign, link.get_absolute_url())
    return members.show(request, "timeline", link.campaign, context | _frame(link))


@public_page
def standings_page(request: HttpRequest, link: PublicLink) -> HttpResponse:
    context = standings_context(request, link.campaign)
    return members.show(request, "standings", link.campaign, context | _frame(link))


@public_page
def replay(request: HttpRequest, link: PublicLink, number: int) -> HttpResponse:
    api = reverse("api:public-session", args=[link.code, number])
    campaign = {"name": link.campaign.name, "url": link.get_absolute_url()}
    return render_replay(request, session_under(link, number), api, campaign=campaign)


@public_page
def own_log(request: HttpRequest, link: PublicLink, number: int, part: int | None = None) -> HttpResponse:
    session = session_under(link, number)
    log = or_404(adapter_for(session.game).own_log)
    here = f"{link.get_absolute_url()}{number}/"
    return log.render(
        request, session, part, _frame(link) | {"log_url": f"{here}log/", "back": f"{here}replay/"}
    )
