"""Cards, decks and encounters in a campaign's archive."""

from msgspec import Struct

from campaigns.declarations.archive import AUTHORED, PLAY_RECORD, Kept, require, vet_number
from decks import models
from decks.building.plans import LARGEST_NUMBER, MOST_COPIES, DeckPlan
from decks.building.sparring import Matchup
from decks.rules import checks
from decks.rules.cards import TRACK_SIZE
from decks.rules.effects import Effect
from decks.rules.encounters import CombatMap, CombatObstacle
from decks.services.trials import UNDER_WAY
from decks.simulate import FightReport

PIECE = f"{AUTHORED} name description builtin"


class VersionKeys(Struct):
    tracks: list[str]
    loose: list[str]


def _vet_card(card: models.Card) -> None:
    checks.require(checks.card_problems(card.as_rules()), "illegal_card")


def _cap_numbers(deck: models.Deck) -> None:
    """On SQLite, the first release let a draft hold any number. Capped, it is still a draft."""
    for name in checks.COMBATANT_LIMITS:
        if (getattr(deck, name) or 0) > LARGEST_NUMBER:
            setattr(deck, name, LARGEST_NUMBER)


def _cap_copies(entry: models.DeckCard) -> None:
    entry.copies = min(entry.copies, MOST_COPIES)


def _vet_version(version: models.DeckVersion) -> None:
    vet_number(version)
    plan = version.plan()
    in_tracks = [entry for track in plan.tracks for entry in track.cards]
    require(all(entry.copies <= TRACK_SIZE for entry in in_tracks), "no track holds so many copies")
    require(all(entry.copies >= 1 for entry in (*plan.loose, *in_tracks)), "a card has no copies")
    for name in checks.COMBATANT_LIMITS:
        require((number := getattr(plan, name) or 0) >= 0, f"its {name} is negative")
        if number > LARGEST_NUMBER:
            version.contents[name] = LARGEST_NUMBER
    for entry in version.contents.get("loose", ()):
        entry["copies"] = min(entry["copies"], MOST_COPIES)


def _vet_encounter(encounter: models.Encounter) -> None:
    checks.require(checks.map_problems(CombatMap(tuple(encounter.rows))), "illegal_encounter")


def _stop_trial(trial: models.Trial) -> None:
    """Its task stayed behind."""
    if trial.status in UNDER_WAY:
        trial.status = models.Trial.Status.STOPPED


ARCHIVED = [
    Kept(
        models.Card,
        f"{PIECE} perception muscle speed jump effects monsters_only picture",
        shapes={"effects": list[Effect]},
        vet=_vet_card,
    ),
    Kept(models.Track, f"{PIECE} monsters_only"),
    Kept(models.TrackCard, "track card copies"),
    Kept(
        models.DeckRules, "campaign least_tracks most_tracks card_by_card most_copies box_edition updated_at"
    ),
    Kept(
        models.Deck,
        f"{PIECE} character monster luck armor hold expedition_tracks",
        shapes=dict.fromkeys(checks.COMBATANT_LIMITS, int),
        vet=_cap_numbers,
    ),
    Kept(models.DeckTrack, "deck track"),
    Kept(models.DeckCard, "deck card copies", shapes={"copies": int}, vet=_cap_copies),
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
    Kept(models.Hit, f"{PLAY_RECORD} round seat member name target_seat target_name card damage knockout"),
    Kept(
        models.Bout,
        f"{PLAY_RECORD} seat member character name team deck outcome rounds damage_dealt luck put_out",
    ),
]
