"""The cast list, and each character's own page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse

from campaigns.models import Member, Role
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of
from characters.lore.book import SettingBook
from characters.models import Character, Npc
from characters.pages.rows import act_on, row_for, show
from characters.services import making, sheets
from characters.services.settings import current_setting

CARDS_ON_A_PAGE = 24
FACES_ON_THE_FRONT_PAGE = 7


def _whole(rows: QuerySet[Character]) -> QuerySet[Character]:
    return rows.select_related("player", "author").prefetch_related("drawbacks", "level_downs")


def _cards(rows: Any, book: SettingBook) -> list[tuple[Character, list[sheets.InabilityRank]]]:
    return [(each, sheets.ranks_of(each, book)) for each in rows]


@campaign_page()
def characters(request: HttpRequest, member: Member) -> HttpResponse:
    setting, ring = current_setting(member.campaign), making.ring_of(member.campaign)
    active = Character.objects.filter(campaign=member.campaign, retired=False)
    mine_first = active.order_by(Case(When(player=member, then=0), default=1), "player__number", "id")
    page = page_of(request, _whole(mine_first), CARDS_ON_A_PAGE)
    gifts = set(active.values_list("author", "player"))
    neighbours = [(each, making.right_hand_neighbour(each, ring)) for each in ring]
    return show(
        request,
        "cast",
        setting=setting,
        page=page,
        cards=_cards(page, setting.book),
        ring=[(maker, right, (maker.pk, right.pk) in gifts) for maker, right in neighbours if right],
        neighbour=making.right_hand_neighbour(member, ring),
    )


@campaign_page()
def retired(request: HttpRequest, member: Member) -> HttpResponse:
    gone = {"campaign": member.campaign, "retired": True}
    figures = [*Character.objects.filter(**gone).select_related("player"), *Npc.objects.filter(**gone)]
    figures.sort(key=lambda each: each.updated_at, reverse=True)
    return show(request, "retired", page=page_of(request, figures))


@login_required
def character(request: HttpRequest, character_id: int) -> HttpResponse:
    rows = _whole(Character.objects.select_related("setting"))
    row, member = row_for(
        request, rows.prefetch_related("level_downs__session", "level_downs__drawback"), character_id
    )
    if request.method == "POST":
        return act_on(request, member, row)
    setting = current_setting(member.campaign)
    book = setting.book
    return show(
        request,
        "character",
        character=row,
        setting=setting,
        ranks=sheets.ranks_of(row, book),
        decline=sheets.decline_of(row, book),
        credit=sheets.credit_of(row, sheets.veterans_of(member.campaign)),
        race=book.race_called(row.race),
        trade=book.class_called(row.character_class),
        may_change=making.may_change(member, row),
        has_history=making.has_history(row),
    )


def party(member: Member) -> dict[str, Any]:
    """Each player with the character that a lobby would start them on, the viewer first."""
    players = member.campaign.members.filter(active=True).exclude(role=Role.SPECTATOR)
    shown = list(players.order_by(Case(When(pk=member.pk, then=0), default=1), "number"))
    shown, rest = shown[:FACES_ON_THE_FRONT_PAGE], shown[FACES_ON_THE_FRONT_PAGE:]
    active = Character.objects.filter(player__in=shown, retired=False).order_by("updated_at", "id")
    latest = {each.player_id: each for each in active}
    return {"party": [(each, latest.get(each.pk)) for each in shown], "more": len(rest)}
