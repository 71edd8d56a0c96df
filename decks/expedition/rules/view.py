"""What a viewer knows of an expedition, with everything that a client would otherwise need the rules for."""

from functools import lru_cache

from msgspec import Struct

from campaigns.kernel.grammar import counted
from campaigns.pictures.portraits import monster_url
from decks.building.review import CardFace
from decks.expedition.rules import obstacles, oddities, rewards
from decks.expedition.rules.content import bestiary, treasures
from decks.expedition.rules.fights import WOUND, fight_at
from decks.expedition.rules.journey import suggested_scar
from decks.expedition.rules.places import ExpeditionChoice, ExpeditionWay, Prize
from decks.expedition.rules.state import (
    ChoiceKind,
    Danger,
    Ending,
    ExpeditionHero,
    ExpeditionState,
    ExpeditionStop,
    ExpeditionTrack,
    Phase,
    StopKind,
    Tracks,
)
from decks.rules.cards import CombatCard, Stat

KINDS: dict[StopKind, tuple[str, str]] = {
    "fight": ("A fight", "Win, and pick one of three cards."),
    "elite": ("An elite fight", "Harder. Win, and you may exchange a whole track as well as pick a card."),
    "obstacle": ("An obstacle", "Each hero gets past carefully, or risks Wounds for a prize."),
    "event": ("Something odd", "There will be a choice."),
    "camp": ("A camp", "Each hero removes a Wound or improves a card."),
    "boss": ("The boss", "Win, and gain a further track."),
}
"""For each kind of stop, its title and what it promises."""


class ExpeditionCardView(Struct, frozen=True):
    card: CardFace
    copies: int
    value: str
    """What to send to give up or improve one copy."""
    improved: CardFace | None = None
    """What it would become, while its hero may improve a card."""


class ExpeditionTrackView(Struct, frozen=True):
    name: str
    cards: tuple[ExpeditionCardView, ...]
    plan: str
    """How to use it, for the tracks that are found on expeditions."""


class ExpeditionFoeView(Struct, frozen=True):
    name: str
    count: int
    warning: str
    portrait: str


class ExpeditionStopView(Struct, frozen=True, kw_only=True):
    kind: StopKind
    title: str
    promise: str
    exits: tuple[int, ...]
    name: str | None = None
    """Null until the party is near enough to know."""
    text: str | None = None
    foes: tuple[ExpeditionFoeView, ...] = ()
    """For a stop that can be chosen now, those that the party would meet. Otherwise each counts 0."""


class ExpeditionOptionView(Struct, frozen=True):
    """Something to vote for."""

    value: int
    title: str
    stakes: str
    votes: tuple[int, ...]
    choice: ExpeditionChoice | None = None
    """At an event."""


class ExpeditionWayView(Struct, frozen=True):
    value: int
    label: str
    stat: Stat
    chance: float
    prize: Prize
    wounds: int
    stakes: str


class ExpeditionChoiceView(Struct, frozen=True, kw_only=True):
    kind: ChoiceKind
    number: int
    cards: tuple[CardFace, ...] = ()
    tracks: tuple[ExpeditionTrackView, ...] = ()
    ways: tuple[ExpeditionWayView, ...] = ()
    suggestion: str = ""
    """For a scar."""


class ExpeditionHeroView(Struct, frozen=True, kw_only=True):
    seat: int
    deck: str
    tracks: tuple[ExpeditionTrackView, ...]
    wounds: int
    present: bool
    gained: tuple[str, ...]
    """The names of the cards in its deck that it did not set out with."""
    choice: ExpeditionChoiceView | None
    scar: str


class ExpeditionView(Struct, frozen=True, kw_only=True):
    phase: Phase
    danger: Danger
    route: tuple[tuple[ExpeditionStopView, ...], ...]
    trail: tuple[int, ...]
    """The lane taken in each row so far."""
    party: tuple[int, ...]
    heroes: tuple[ExpeditionHeroView, ...]
    question: int
    options: tuple[ExpeditionOptionView, ...]
    """At a fork, the lanes of the next row. At an event, its choices."""
    voters: tuple[int, ...]
    voted: tuple[int, ...]
    omens: tuple[str, ...]
    """What events have done to the fights ahead."""
    wound: CardFace
    ending: Ending | None
    mine: tuple[int, ...]


_face = lru_cache(maxsize=2048)(CardFace.of)


def card_of(face: CardFace) -> CombatCard:
    return CombatCard(**{name: getattr(face, name) for name in CombatCard.__struct_fields__})


def view_of(state: ExpeditionState, seats: frozenset[int]) -> ExpeditionView:
    route = tuple(
        tuple(_stop(state, depth, lane, stop) for lane, stop in enumerate(row))
        for depth, row in enumerate(state.route)
    )
    return ExpeditionView(
        phase=state.phase,
        danger=state.danger,
        route=route,
        trail=state.trail,
        party=state.party,
        heroes=tuple(_hero(state, hero) for hero in state.heroes),
        question=state.questions,
        options=_options(state),
        voters=tuple(state.voters),
        voted=tuple(sorted(state.votes)),
        omens=_omens(state),
        wound=_face(WOUND),
        ending=state.ending,
        mine=tuple(sorted(seats)),
    )


def is_known(state: ExpeditionState, depth: int, lane: int) -> bool:
    """Events are always a surprise. The boss is known from the start, and the rest from the fork before."""
    kind = state.route[depth][lane].kind
    if state.trail[depth : depth + 1] == (lane,) or kind == "boss":
        return True
    return kind not in ("event", "camp") and (state.mapped or _is_next(state, depth, lane))


def _is_next(state: ExpeditionState, depth: int, lane: int) -> bool:
    return state.phase == "fork" and depth == len(state.trail) and lane in state.lanes_ahead


def _stop(state: ExpeditionState, depth: int, lane: int, stop: ExpeditionStop) -> ExpeditionStopView:
    title, promise = KINDS[stop.kind]
    name, text = stop.words if is_known(state, depth, lane) else (None, None)
    foes: tuple[ExpeditionFoeView, ...] = ()
    if stop.lair and name:
        party = [hero for hero in state.heroes if hero.present] if _is_next(state, depth, lane) else []
        met = [each.who.name for each in fight_at(state, stop, party).entrants[len(party) :]] if party else []
        kinds = dict.fromkeys(met or [foe.who.name for foe in stop.lair.encounter.foes])
        foes = tuple(
            ExpeditionFoeView(each, met.count(each), bestiary.WARNINGS.get(each, ""), monster_url(each))
            for each in kinds
        )
    return ExpeditionStopView(
        kind=stop.kind, title=title, promise=promise, exits=stop.exits, name=name, text=text, foes=foes
    )


def option_titles(state: ExpeditionState) -> dict[int, str]:
    if state.phase == "event" and state.stop.oddity:
        return {place: choice.label for place, choice in enumerate(state.stop.oddity.choices)}
    if state.phase != "fork":
        return {}
    depth, lanes = len(state.trail), state.lanes_ahead
    stops = {lane: state.route[depth][lane] for lane in lanes}
    titles = {
        lane: KINDS[stop.kind][0] + (f": {stop.words[0]}" if is_known(state, depth, lane) else "")
        for lane, stop in stops.items()
    }
    if len(set(titles.values())) < len(lanes):
        return {
            lane: f"{titles[lane]}, on the {side}"
            for lane, side in zip(lanes, ("left", "right"), strict=True)
        }
    return titles


def _options(state: ExpeditionState) -> tuple[ExpeditionOptionView, ...]:
    options = []
    for value, title in option_titles(state).items():
        choice = state.stop.oddity.choices[value] if state.phase == "event" and state.stop.oddity else None
        stakes = oddities.stakes(choice) if choice else KINDS[state.route[len(state.trail)][value].kind][1]
        votes = tuple(seat for seat in state.voters if state.votes.get(seat) == value)
        options.append(ExpeditionOptionView(value, title, stakes, votes, choice))
    return tuple(options)


def _omens(state: ExpeditionState) -> tuple[str, ...]:
    omens = state.omens
    lines = (
        oddities.AMBUSHES.get(omens.ambush),
        omens.luck and f"Everyone has {omens.luck} more luck in the next fight.",
        omens.boss and f"The boss is {'stronger' if omens.boss > 0 else 'weaker'} than usual.",
    )
    return tuple(line for line in lines if isinstance(line, str))


@lru_cache(maxsize=512)
def _tracks(tracks: Tracks, improving: bool = False) -> tuple[ExpeditionTrackView, ...]:
    def cards(place: int, track: ExpeditionTrack) -> tuple[ExpeditionCardView, ...]:
        return tuple(
            ExpeditionCardView(
                _face(entry.card),
                entry.copies,
                f"{place}/{entry.card.name}",
                _face(better) if improving and (better := rewards.improvement(tracks, entry.card)) else None,
            )
            for entry in track.entries
        )

    return tuple(
        ExpeditionTrackView(track.name, cards(place, track), treasures.PLANS.get(track.name, ""))
        for place, track in enumerate(tracks)
    )


def _hero(state: ExpeditionState, hero: ExpeditionHero) -> ExpeditionHeroView:
    choice = _choice(state, hero) if hero.pending else None
    brought = {card.name for track in hero.recruit.tracks for card in track.cards}
    return ExpeditionHeroView(
        seat=hero.seat,
        deck=hero.recruit.deck,
        tracks=_tracks(hero.tracks, choice is not None and choice.kind in ("improve", "camp")),
        wounds=hero.wounds,
        present=hero.present,
        gained=tuple(
            dict.fromkeys(
                card.name for track in hero.tracks for card in track.cards if card.name not in brought
            )
        ),
        choice=choice,
        scar=hero.scar,
    )


def _choice(state: ExpeditionState, hero: ExpeditionHero) -> ExpeditionChoiceView:
    pending = hero.pending[0]
    ways = state.stop.obstacle.ways if pending.kind == "obstacle" and state.stop.obstacle else ()
    return ExpeditionChoiceView(
        kind=pending.kind,
        number=pending.number,
        cards=tuple(map(_face, pending.cards)),
        tracks=_tracks(pending.tracks),
        ways=tuple(_way(hero, place, way) for place, way in enumerate(ways)),
        suggestion=suggested_scar(state, hero) if pending.kind == "scar" else "",
    )


def _way(hero: ExpeditionHero, place: int, way: ExpeditionWay) -> ExpeditionWayView:
    prize = {"card": "Pass, and pick a card. ", "improve": "Pass, and improve a card. "}.get(way.prize, "")
    stakes = f"{prize}Fail, and take {counted(way.wounds, 'Wound')}."
    return ExpeditionWayView(
        place, way.label, way.stat, round(obstacles.chance(hero, way), 4), way.prize, way.wounds, stakes
    )
