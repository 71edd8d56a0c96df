"""The list of decks, and the frames of the editors, which then work through the API."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import access
from campaigns.models import Campaign, Member, Role
from campaigns.web.edit_forms import EditForm
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of
from characters.models import Character
from decks.models import Deck, DeckRules, Piece
from decks.rules.wording import rules_text
from decks.services import built_ins, querysets
from decks.services.card_pictures import card_pictures
from decks.services.choices import problems_of
from decks.services.portraits import deck_portrait
from decks.services.sheet import fighting_deck


class DeckRulesForm(EditForm, forms.ModelForm[DeckRules]):
    class Meta:
        model = DeckRules
        fields = ["least_tracks", "most_tracks", "card_by_card", "most_copies"]
        labels = {"least_tracks": "Fewest tracks", "card_by_card": "Allow building card by card"}


def _shown(deck: Deck) -> dict[str, Any]:
    plan = deck.plan()
    return {
        "deck": deck,
        "plan": plan,
        "who": plan.combatant,
        "problems": problems_of(deck),
        "portrait": deck_portrait(deck),
    }


@campaign_page()
def deck_list(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        access.require(member, Role.OWNER)
        with transaction.atomic():
            form = DeckRulesForm(request.POST, instance=built_ins.open_box(member.campaign))
            if form.is_valid():
                form.save()
                messages.success(request, "The rules for building decks are saved.")
                return redirect("decks", member.campaign_id)
    else:
        built_ins.stock(Campaign.objects.filter(pk=member.campaign_id))
        form = DeckRulesForm(instance=DeckRules.objects.get(campaign=member.campaign))
    rows = querysets.decks().filter(campaign=member.campaign).select_related("author", "character")
    page = page_of(request, rows.filter(builtin=False).order_by("monster", "-updated_at"))
    presets = [_shown(deck) for deck in rows.filter(builtin=True).order_by("pk")]
    context = {
        "page": page,
        "ours": [_shown(deck) for deck in page],
        "heroes": [each for each in presets if not each["deck"].monster],
        "monsters": [each for each in presets if each["deck"].monster],
        "limits": DeckRules.objects.get(campaign=member.campaign),
        "form": form,
    }
    return render(request, "decks/list.html", context)


@campaign_page()
def gallery(request: HttpRequest, member: Member, page: str) -> HttpResponse:
    return _frame(request, member, module=page, title=page.capitalize())


@campaign_page()
def editor(
    request: HttpRequest, member: Member, model: type[Piece], page: str, pk: int | None = None
) -> HttpResponse:
    kind = model._meta.model_name
    row = None if pk is None else get_object_or_404(model, campaign=member.campaign, pk=pk)
    return _frame(request, member, module=page, title=row or f"New {kind}", row=row)


def _frame(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    return render(request, "decks/workshop.html", {"pictures": card_pictures(member.campaign_id), **context})


def character_panel(character: Character) -> dict[str, Any]:
    deck, plan = fighting_deck(character)
    linked = Deck.objects.filter(character=character).order_by("-updated_at")
    cards = [
        {"card": msgspec.to_builtins(each.card) | {"text": rules_text(each.card)}, "copies": each.copies}
        for each in plan.combatant.cards
    ]
    others = [each for each in linked if each != deck]
    pictures = card_pictures(character.campaign_id)
    return {"deck": deck, "plan": plan, "cards": cards, "others": others, "pictures": pictures}
