"""Making a bot account, and showing its token once."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.models import Member, Role
from campaigns.people.pages.forms import BotForm
from campaigns.people.services import bots, links
from campaigns.web.forms import reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import posted


@campaign_page(Role.OWNER)
@never_cache
def new_bot(request: HttpRequest, me: Member) -> HttpResponse:
    form = BotForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            return _show_token(request, *bots.make_bot(me, form.cleaned_data["name"]))
    return render(request, "people/new_bot.html", {"bot_form": form})


@campaign_page(Role.OWNER)
@require_POST
@never_cache
def bot_token(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    return _show_token(request, *bots.replace_token(me, number))


def _show_token(request: HttpRequest, bot: Member, secret: str) -> HttpResponse:
    context = {"bot": bot, "secret": secret, "api": links.absolute("/api/v1/", request)}
    return render(request, "people/bot_token.html", context)
