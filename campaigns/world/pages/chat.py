"""The campaign's chat. The page's script reads and writes it through the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Member
from campaigns.play import chat
from campaigns.play.viewing import read_number
from campaigns.web.guards import campaign_page

LINES_AFTER = 20
"""How much of what followed is shown with a line that a link leads to."""
LATEST_LINES = 3


@campaign_page()
def chat_page(request: HttpRequest, me: Member) -> HttpResponse:
    page = {"campaign": me.campaign_id, "member": me.number, "plays": me.plays, "moderates": me.is_owner}
    if line := read_number(request.GET, "line"):
        later = me.campaign.chat.filter(pk__gt=line).order_by("pk").values_list("pk", flat=True)
        page |= {"line": line, "before": next(iter(later[LINES_AFTER : LINES_AFTER + 1]), None)}
    return render(request, "world/chat.html", {"chat": page})


def latest_panel(me: Member) -> dict[str, Any]:
    latest = me.campaign.chat.filter(hidden=False).select_related("member").order_by("-pk")[:LATEST_LINES]
    return {"lines": [chat.message_of(line) for line in latest][::-1]}
