"""Cards, decks and encounters in a campaign's archive."""

from typing import Any

from msgspec import Struct

from campaigns.archive.plan import AUTHORED, Kept
from campaigns.archive.steps import require
from campaigns.archiving import vet_number
from decks import models
from decks.building.plans import DeckPlan
from decks.building.sparring import Matchup
from decks.rules import checks
from decks.rules.cards import TRACK_SIZE
from decks.rules.effects import Effect
from decks.rules.encounters import CombatMap, CombatObstacle
from decks.services.trials import UNDER_WAY
from decks.simulate import FightReport

PIECE = f"{AUTHORED} name description builtin"
MOST_COPIES = checks.MOST_TRACKS * TRACK_SIZE


class VersionKeys(Struct):
    tracks: list[str]
    loose: list[str]


def _vet_card(card: models.Card) -> None:
    checks.require(checks.card_problems(card.as_rules()), "illegal_card")


def _vet_copies(entry: models.DeckCard) -> None:
    require(entry.copies <= MOST_COPIES, "no deck holds so many copies")


def _vet_version(version: models.DeckVersion) -> None:
    vet_number(version)
    plan: Any = version.plan()
    fits = all(len(version.keys[part]) == len(getattr(plan, part)) for part in ("tracks", "loose"))
    require(fits, "its keys do not fit its contents")
    entries = [*plan.loose, *(entry for track in plan.tracks for entry in track.cards)]
    require(all(1 <= entry.copies <= MOST_COPIES for entry in entries), "no deck holds so many copies")


def _vet_encounter(encounter: models.Encounter) -> None:
    checks.require(checks.map_problems(CombatMap(tuple(encounter.rows))), "illegal_encounter")


def _stop_trial(trial: models.Trial) -> None:
    """Its task stayed behind."""
    if trial.status in UNDER_WAY:
        trial.status = models.Trial.Status.STOPPED


ARCHIVED = [
    Kept(
        models.Card,
        f"{PIECE} perception muscle speed jump effects monsters_only",
        shapes={"effects": list[Effect]},
        vet=_vet_card,
    ),
    Kept(models.Track, f"{PIECE} monsters_only"),
    Kept(models.TrackCard, "track card copies"),
    Kept(
        models.DeckRules, "campaign least_tracks most_tracks card_by_card most_copies box_edition updated_at"
    ),
    Kept(models.Deck, f"{PIECE} character monster luck armor hold"),
    Kept(models.DeckTrack, "deck track"),
    Kept(models.DeckCard, "deck card copies", vet=_vet_copies),
    Kept(
        models.DeckVersion,
        "deck number author note contents keys created_at",
        shapes={"contents": DeckPlan, "keys": VersionKeys},
        vet=_vet_version,
    ),
    Kept(
        models.Encounter,
        f"{PIECE} rows obstacles ambush party",
        shapes={"rows": list[str], "obstacles": list[CombatObstacle]},
        vet=_vet_encounter,
    ),
    Kept(models.Foe, "encounter deck x y"),
    Kept(
        models.Trial,
        f"{AUTHORED} deck version title matchup fights seed status report",
        shapes={"matchup": Matchup, "report": FightReport},
        vet=_stop_trial,
    ),
]
