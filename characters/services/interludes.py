"""What a game must offer to be played as an interlude of a story, and how a story asks for one."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, get_args

from campaigns.kernel import Malformed
from campaigns.play.adapter import ChildPlan, Seating, adapters
from characters.models import Character
from characters.rules.setup import InterludeGame, StoryFoeChoice, StoryInterludeChoices
from characters.rules.state import StoryRival, StoryState
from characters.services.heroes import CastAdapter
from characters.services.recording import npc_key

MOST_CHOICES = 40
"""Of encounters, and of decks. Every step of the story stores them."""


class Foes(NamedTuple):
    """In each list that has any, the `usual` ones come first, and there is at least one of them."""

    encounters: Sequence[StoryFoeChoice] = ()
    decks: Sequence[StoryFoeChoice] = ()


class Hero(NamedTuple):
    seat: int
    """In the story."""
    name: str
    choices: dict[str, str]
    """Its `character`, unless that has been deleted since the story began."""
    opposes: bool


class Lineup(NamedTuple):
    """At most one of these holds: there are rivals, there is an encounter, or some heroes oppose."""

    heroes: Sequence[Hero]
    rivals: Sequence[StoryRival]
    encounter: str | None


class InterludeAdapter(CastAdapter):
    """The story may not import the games above it, so it finds them by this base class."""

    def interlude_foes(self, seating: Seating) -> Foes:
        return Foes()

    @abstractmethod
    def plan_interlude(self, lineup: Lineup) -> ChildPlan:
        """A short session, with a seat for each hero and then for each rival."""


def _games() -> dict[InterludeGame, InterludeAdapter]:
    found = {name: adapters().get(name) for name in get_args(InterludeGame)}
    return {name: adapter for name, adapter in found.items() if isinstance(adapter, InterludeAdapter)}


def choices_for(seating: Seating) -> StoryInterludeChoices:
    games = _games()
    foes = [adapter.interlude_foes(seating) for adapter in games.values()]
    return StoryInterludeChoices(
        {name: adapter.game.max_seats for name, adapter in games.items()},
        tuple(choice for each in foes for choice in each.encounters)[:MOST_CHOICES],
        tuple(choice for each in foes for choice in each.decks)[:MOST_CHOICES],
    )


def plan(seating: Seating, state: StoryState) -> ChildPlan:
    interlude = state.interlude
    assert interlude is not None
    if (adapter := _games().get(interlude.game)) is None:
        raise Malformed("This site no longer has that game.", "no_such_game")
    sheets = {seat: state.players[seat].sheet for seat in interlude.heroes}
    rows = Character.objects.filter(campaign=seating.campaign, key__in=[each.key for each in sheets.values()])
    kept = set(rows.values_list("key", flat=True))
    heroes = [
        Hero(seat, each.name, {"character": each.key} if each.key in kept else {}, seat in interlude.against)
        for seat, each in sheets.items()
    ]
    rivals = [
        StoryRival(npc_key(seating.session, each.key), each.name, each.deck) for each in interlude.rivals
    ]
    return adapter.plan_interlude(Lineup(heroes, rivals, interlude.encounter))
