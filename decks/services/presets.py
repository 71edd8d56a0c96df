"""The cards from which the start form and the lobby set up a fight."""

from django.utils.text import Truncator

from campaigns.models import Campaign
from campaigns.pictures.portraits import monster_url
from campaigns.play.presets import Preset
from decks.rules.encounters import CombatEncounter
from decks.services.choices import NO_ENCOUNTER, playable_encounters

BLURB = 100
ARENA = Preset(
    group="Where",
    title="The arena",
    blurb="Fight each other, in two teams.",
    icon="combat",
    options={"encounter": NO_ENCOUNTER},
)
TEMPOS = (
    Preset(
        group="Tempo",
        title="Brisk",
        blurb="A handful of rounds, each planned in one go. Foes fit the party.",
        icon="bolt",
        options={"tempo": "brisk"},
    ),
    Preset(
        group="Tempo",
        title="Classic",
        blurb="The long game, one card at a time.",
        icon="hourglass",
        options={"tempo": "classic"},
    ),
)


def presets_of(campaign: Campaign) -> list[Preset]:
    return [*(_place(*each) for each in playable_encounters(campaign).items()), ARENA, *TEMPOS]


def _place(ref: str, encounter: CombatEncounter) -> Preset:
    usual = "Fight together." if encounter.cooperative else "Fight each other, on a map of ours."
    return Preset(
        group="Where",
        title=encounter.name,
        blurb=Truncator(encounter.description).chars(BLURB) or usual,
        icon="map",
        picture=monster_url(encounter.foes[0].who.name) if encounter.foes else None,
        options={"encounter": ref},
    )
