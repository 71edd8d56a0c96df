"""The rulebook of deck combat. Its cards, odds and maps are drawn from the rules' own data."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.kernel.grammar import listed
from campaigns.pictures.portraits import monster_url
from decks.pages.card_rows import card_rows
from decks.rules import library
from decks.rules.encounters import PIT, STARTS, WALL, CombatEncounter
from decks.rules.rolls import hits_in_36

D20_TO_BEAT = {-3: 17, -2: 14, -1: 12, 0: 8, 1: 6, 2: 3}
"""By defense minus attack. The design notes give these for those who would rather roll a d20."""


def _encounter(encounter: CombatEncounter) -> dict[str, Any]:
    ground = encounter.map
    marked = {"walls": ground.marked(WALL), "pits": ground.marked(PIT), "starts": ground.marked(STARTS[0])}
    counts = Counter(foe.who.name for foe in encounter.foes)
    foes = listed([name if count == 1 else f"{count} {name}s" for name, count in counts.items()])
    return {"about": encounter, "foes": foes, **marked}


def rulebook(request: HttpRequest) -> HttpResponse:
    context = {
        "odds": [
            {"lead": lead, "held": 36 - hits_in_36(-lead), "d20": d20} for lead, d20 in D20_TO_BEAT.items()
        ],
        "heroes": [
            {"name": name, "cards": card_rows(tracks)} for name, tracks in library.HERO_TRACKS.items()
        ],
        "enemies": [
            {"who": library.ENEMIES[name], "portrait": monster_url(name), "cards": card_rows(tracks)}
            for name, tracks in library.ENEMY_TRACKS.items()
        ],
        "encounters": [_encounter(encounter) for encounter in library.ENCOUNTERS.values()],
    }
    return render(request, "decks/rulebook/page.html", context)
