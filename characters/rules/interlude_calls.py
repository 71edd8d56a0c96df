"""Calling for an interlude: the game, the stakes and the foes."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from zlib import crc32

from campaigns.kernel import Choice, Field, Many, Offer, Option, Question, Refusal, Words
from characters.rules.commands import StoryCallInterlude
from characters.rules.interlude_events import StoryInterludeProposed
from characters.rules.play import Play
from characters.rules.prompts import optional, seat_options
from characters.rules.setup import StoryFoeChoice, StoryInterludeChoices
from characters.rules.state import StoryInterlude, StoryRival, StoryState
from characters.rules.view import StoryView

STAKES_LENGTH = 200
MOST_RIVALS = 3
CALLS = {"combat": "Settle it with cards", "board": "Race for it"}


def call(play: Play, question: Question, command: StoryCallInterlude) -> None:
    state, seat = play.state, question.seat
    _check(command)
    state.interludes += 1
    rivals, encounter = _rivals(state, command), _encounter(state, command)
    state.interlude = interlude = StoryInterlude(
        number=state.interludes,
        seat=seat,
        game=command.game,
        stakes=command.stakes.ref,
        foes=[encounter.name] if encounter else [rival.name for rival in rivals],
        encounter=encounter.key if encounter else None,
        rivals=rivals,
        against=sorted(command.against),
        votes={seat: True},
    )
    play.tell(
        StoryInterludeProposed(
            **play.placing(play.write(seat, interlude.stakes), *interlude.against),
            number=interlude.number,
            game=interlude.game,
            foes=interlude.foes,
            against=interlude.against,
            portrait=encounter.portrait if encounter else None,
        ),
        seat,
    )


def _check(command: StoryCallInterlude) -> None:
    if command.game == "board" and (command.encounter or command.against or command.decks):
        raise Refusal("not_for_a_race", "A race has no encounter, decks or sides. NPCs may run in it.")
    if sum(map(bool, (command.encounter, command.npcs, command.against))) > 1:
        raise Refusal("one_kind_of_foe", "Fight an encounter, some NPCs or each other. Choose only one.")
    if len(command.decks) > len(command.npcs):
        raise Refusal("deck_without_npc", "Each deck is for one NPC, and you named more decks than NPCs.")


def _usual(choices: Sequence[StoryFoeChoice], number: int) -> StoryFoeChoice:
    """By a number and not by dice, so that the call can be undone without anyone's leave."""
    usual = [each for each in choices if each.usual]
    return usual[number % len(usual)]


def _encounter(state: StoryState, command: StoryCallInterlude) -> StoryFoeChoice | None:
    if command.game != "combat" or command.npcs or command.against:
        return None
    encounters = state.interlude_choices.encounters
    named = next((each for each in encounters if each.key == command.encounter), None)
    return named or _usual(encounters, state.evening + state.interludes)


def _rivals(state: StoryState, command: StoryCallInterlude) -> list[StoryRival]:
    """An NPC who is given no deck fights with the same one every time."""
    names, rivals = {npc.key: npc.name for npc in state.cast}, []
    for key, named in zip_longest(command.npcs, command.decks):
        fights = command.game == "combat"
        deck = named or (_usual(state.interlude_choices.decks, crc32(key.encode())).key if fights else None)
        rivals.append(StoryRival(key, names[key], deck))
    return rivals


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    if (choices := view.interlude_choices) is None:
        return
    fields: dict[str, Field] = {
        "game": Choice(title="How", options=[Option(game, CALLS[game]) for game in choices.seats]),
        "stakes": Words(
            title="What is at stake", longest=STAKES_LENGTH, help="Such as: Who gets to keep the hat."
        ),
        **_foe_fields(view, seat, choices),
    }
    yield optional(
        seat,
        "interlude",
        "Fight or race for it",
        fields,
        subject=f"call:{view.turns}",
        help="If more than half agree, you all play it out, and the outcome becomes a lasting fact.",
        rule="interludes",
    )


def _foe_fields(view: StoryView, seat: int, choices: StoryInterludeChoices) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    most = min(MOST_RIVALS, len(view.cast))
    if view.cast:
        npc = Choice(title="NPC", options=[Option(each.key, each.name) for each in view.cast])
        fields["npcs"] = Many(title="Against NPCs", item=npc, most=most, required=False)
    if "combat" not in choices.seats:
        return fields
    if view.cast:
        fields["decks"] = Many(
            title="Who fight as",
            item=Choice(title="Monster", options=[Option(each.key, each.name) for each in choices.decks]),
            most=most,
            unique=False,
            required=False,
            help="A monster's deck for each NPC, in order. The site deals one to any who have none.",
        )
    fields["encounter"] = Choice(
        title="Or fight an encounter",
        options=[Option(each.key, each.name) for each in choices.encounters],
        required=False,
        help="If you name no foes at all, the site picks one.",
    )
    others = [each.seat for each in view.players if each.attendance == "in" and each.seat != seat]
    player = Choice(title="Player", options=seat_options(view, others))
    fields["against"] = Many(
        title="Or fight these players",
        item=player,
        most=len(others),
        required=False,
        help="Everyone else takes your side.",
    )
    return fields
