from collections import defaultdict
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import actor_of, require
from campaigns.models import Member, Role
from campaigns.people.services.membership import people
from campaigns.post.models import Evening
from campaigns.post.pages.forms import EveningForm
from campaigns.post.pages.panels import card_of
from campaigns.post.services import evenings, time_off
from campaigns.post.services.calendars import calendar_download
from campaigns.post.services.preferences import preferences_of
from campaigns.web.forms import reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import next_path, posted


@campaign_page()
def listing(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        require(me, Role.PLAYER)
    user = actor_of(request).user
    form = EveningForm(posted(request), preferences_of(user))
    if form.is_valid():
        with reporting_to(form):
            evening = evenings.plan(me, **form.details())
            time_off.adopt_zone(user, form.cleaned_data["time_zone"])
            return redirect(evening)
    planned = evenings.upcoming(evenings.with_attendance().filter(campaign=me.campaign))
    context = {"form": form, "cards": _cards(me, planned), "absences": time_off.absences_in(me.campaign)}
    return render(request, "post/evenings.html", context)


def _cards(me: Member, planned: list[Evening]) -> list[dict[str, Any]]:
    """A series has one card, for the next week that is on, with all its weeks under it."""
    plans: dict[UUID, list[Evening]] = defaultdict(list)
    for each in planned:
        if not each.after_the_last:
            plans[each.series_id or each.pk].append(each)
    cards = []
    for weeks in plans.values():
        shown = next((each for each in weeks if not each.called_off), weeks[0])
        more = {"weeks": weeks if len(weeks) > 1 else [], "may_skip": evenings.may_change(me, shown)}
        cards.append(card_of(shown, me.user_id) | more)
    return cards


@campaign_page()
def detail(request: HttpRequest, me: Member, evening_id: UUID) -> HttpResponse:
    evening, do = evenings.evening_of(me, evening_id), request.POST.get("do")
    if do in ("off", "on"):
        evenings.change(me, evening_id, called_off=do == "off")
        return redirect(next_path(request.POST) or evening)
    form = EveningForm(posted(request), preferences_of(actor_of(request).user), evening)
    if form.is_valid():
        with reporting_to(form):
            evenings.change(me, evening_id, **form.details())
            messages.success(request, "Saved.")
            return redirect(evening)
    context = {
        "card": card_of(evening, me.user_id),
        "form": form if evenings.may_change(me, evening) else None,
        "silent": people(me.campaign).exclude(pk__in=evening.attendance.values("member")),
    }
    return render(request, "post/evening.html", context)


@campaign_page()
@require_POST
def answer(request: HttpRequest, me: Member, evening_id: UUID) -> HttpResponse:
    evening = evenings.answer(me, evening_id, request.POST.get("coming", ""))
    return redirect(next_path(request.POST) or evening)


@campaign_page()
def calendar(request: HttpRequest, me: Member, evening_id: UUID) -> HttpResponse:
    return calendar_download(evenings.evening_of(me, evening_id))
