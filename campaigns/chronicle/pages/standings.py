"""The standings, by season and for all time, under the shelf of champions."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access
from campaigns.chronicle.pages.members import show
from campaigns.chronicle.services import seasons, standings
from campaigns.chronicle.services.champions import honours_of
from campaigns.chronicle.services.chart import chart_of
from campaigns.kernel import limits
from campaigns.models import Campaign, Member, Role
from campaigns.play.scoring import unsettled
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import posted


class SeasonForm(EditForm, forms.Form):
    name = forms.CharField(label="What shall it be remembered as?", max_length=limits.NAME)


def standings_context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    measure, season = "wins" if request.GET.get("by") == "wins" else "points", request.GET.get("season", "")
    charts = [chart_of(each, measure) for each in standings.over_time(campaign.pk, season)]
    charts.sort(key=lambda chart: -chart["sessions"])
    shelf = honours_of(campaign.pk)[::-1]
    return {
        "measure": measure,
        "charts": charts,
        "charted": any(each["sessions"] > 1 for each in charts),
        "shelf": shelf,
        "season": season,
        "chosen": next((each for each in shelf if str(each.season.pk) == season), None),
    }


@campaign_page()
def standings_page(request: HttpRequest, me: Member) -> HttpResponse:
    """Its form renames the closed season that is shown, and otherwise closes the current one."""
    if request.method == "POST":
        access.require(me, Role.OWNER)
    context, campaign = standings_context(request, me.campaign), me.campaign_id
    season = context["chosen"] and context["chosen"].season
    if season and posted(request, "reopen"):
        seasons.reopen(me, season)
        messages.success(request, "The season is open again.")
        return redirect(f"{request.path}?season={seasons.CURRENT}")
    form = SeasonForm(posted(request), initial={"name": season.name if season else ""})
    if form.is_valid():
        with reporting_to(form):
            name = form.cleaned_data["name"]
            return redirect(seasons.rename(me, season, name) if season else seasons.close(me, name))
    if me.is_owner:
        context["form"] = form
        context["may_close"] = (
            seasons.counted(campaign).filter(seasons.within(campaign, seasons.CURRENT)).exists()
        )
        context["under_way"] = unsettled(campaign).filter(parent=None, started_at__isnull=False).count()
    return show(request, "standings", me.campaign, context, 400 if form.errors else 200)
