"""What the pages of a single character, NPC or setting have in common."""

from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.kernel import Malformed
from campaigns.kernel.refusal import or_404
from campaigns.models import Authored, Member
from characters.models import Character, Npc
from characters.services import making, portraits

Row = TypeVar("Row", bound=Authored)
# The pages whose address is not under that of their list.
LISTED_UNDER = {
    "character": "cast",
    "character_form": "cast",
    "npc": "npcs",
    "npc_form": "npcs",
    "setting": "story_settings",
    "setting_editor": "story_settings",
}


def row_for(request: HttpRequest, rows: QuerySet[Row], pk: int) -> tuple[Row, Member]:
    """The row and the caller's place in its campaign."""
    row = or_404(rows.filter(pk=pk).first())
    member = access.membership(access.actor_of(request), row.campaign_id)
    row.campaign = member.campaign
    request.member = member  # type: ignore[attr-defined]
    return row, member


def show(request: HttpRequest, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
    context["tab"] = LISTED_UNDER.get(template)
    return render(request, f"characters/{template}.html", context, status=status)


def act_on(request: HttpRequest, member: Member, figure: Character | Npc) -> HttpResponse:
    making.require_say_over(member, figure)
    match request.POST.get("do"):
        case "retire":
            making.retire(figure)
            messages.success(request, f"{figure.name} has retired, to general relief.")
        case "return":
            making.retire(figure, False)
            messages.success(request, f"{figure.name} is back.")
        case "portrait":
            portraits.roll_face(figure)
            return redirect(f"{figure.get_absolute_url()}#roll-portrait")
        case "delete":
            making.delete_figure(figure)
            messages.success(request, f"{figure.name} is gone.")
            return redirect("npcs" if isinstance(figure, Npc) else "cast", member.campaign_id)
        case _:
            raise Malformed("Choose to retire, bring back, roll another face or delete.")
    return redirect(figure)
