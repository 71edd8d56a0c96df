"""The guided form that makes a character, and changes one."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec.structs import asdict

from campaigns.models import Member, Role
from campaigns.web.forms import reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import next_path, posted
from characters.lore.book import SettingBook
from characters.models import Character, Source
from characters.pages.forms import CharacterForm
from characters.pages.rows import row_for, show
from characters.services import making, portraits
from characters.services.settings import current_setting


@campaign_page(Role.PLAYER)
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    setting, ring = current_setting(member.campaign), making.ring_of(member.campaign)
    book, neighbour = setting.book, making.right_hand_neighbour(member, ring)
    player = neighbour if neighbour and request.GET.get("for") == "neighbour" else member
    ranks = {each.key: rank for rank, each in enumerate(book.inabilities, 1)}
    initial = {"player": player.pk, "ranks": ranks}
    form = CharacterForm(posted(request), book, ring, drawbacks=[], initial=initial)
    if form.is_valid():
        with reporting_to(form):
            player = making.player_in(member.campaign, form.cleaned_data["player"])
            made = making.make_character(member, form.draft(), player)
            portraits.change_face(made, form.cleaned_data["portrait_seed"])
            news = "is ready to play" if player == member else f"is now {player.name}’s problem"
            messages.success(request, f"{made.name} {news}.")
            return redirect(next_path(request.GET) or made)
    given_to = player if player != member else None
    return _show(request, form, setting=setting, given_to=given_to, **_choices(book, None))


@login_required
def edit_character(request: HttpRequest, character_id: int) -> HttpResponse:
    character, member = row_for(request, Character.objects.prefetch_related("drawbacks"), character_id)
    making.require_say_over(member, character)
    setting, ring = current_setting(member.campaign), making.ring_of(member.campaign)
    book, players = setting.book, list(dict.fromkeys([character.player, *ring]))
    initial = asdict(making.draft_of(character, book)) | {"player": character.player_id}
    initial["portrait_seed"] = character.portrait_seed
    own = [each for each in character.drawbacks.all() if each.source == Source.OWN and not each.scar]
    later = [each for each in character.drawbacks.all() if each.source == Source.LEVEL_DOWN or each.scar]
    later += own[1:]
    form = CharacterForm(posted(request), book, players, drawbacks=later, initial=initial)
    context = {"setting": setting, "character": character, **_choices(book, character)}
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            making.change_character(character, form.draft())
            making.hand_over(character, next(p for p in players if p.pk == form.cleaned_data["player"]))
            portraits.change_face(character, form.cleaned_data["portrait_seed"])
            form.save_drawbacks(member, character)
            return redirect(character)
    return _show(request, form, **context)


def _show(request: HttpRequest, form: CharacterForm, **context: Any) -> HttpResponse:
    return show(request, "character_form", form=form, **context)


def _choices(book: SettingBook, character: Character | None) -> dict[str, list[dict[str, str]]]:
    """The setting's races and classes. A character's own are always there, as it has them."""
    lists = {}
    for field, source, entries in (
        ("race", Source.RACE, book.races),
        ("character_class", Source.CLASS, book.classes),
    ):
        cards = {each.name: asdict(each) for each in entries}
        if character and (name := getattr(character, field)):
            kept = next((each.text for each in character.drawbacks.all() if each.source == source), "")
            about = (
                cards[name]["about"] if name in cards else f"Not known in {book.name}, but theirs to keep."
            )
            cards[name] = {"name": name, "about": about, "drawback": kept}
        lists[f"{field}_cards"] = list(cards.values())
    return lists
