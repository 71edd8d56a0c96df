"""The rulebook of expeditions. Its cards, enemies and events are drawn from the rules' own data."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.pictures.portraits import monster_url
from decks.expedition.rules.content import bestiary, treasures
from decks.expedition.rules.game import POINTS
from decks.expedition.services.mustering import MOST_OWN
from decks.pages.card_rows import card_rows
from decks.rules.cards import CombatTrack


def rulebook(request: HttpRequest) -> HttpResponse:
    context = {
        "points": POINTS,
        "most_own": MOST_OWN,
        "treasures": [
            {"name": track.name, "plan": plan, "cards": card_rows((track,))}
            for track, plan in treasures.TREASURES
        ],
        "enemies": [
            {
                "who": who,
                "warning": warning,
                "face": monster_url(who.name),
                "cards": card_rows((CombatTrack("Its deck", who.cards),)),
            }
            for who, warning in (*bestiary.ENEMIES, *bestiary.BOSSES)
        ],
    }
    return render(request, "expedition/rulebook.html", context)
