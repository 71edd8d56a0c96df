"""The end of a session: a closing turn, the final seven, a last Level Down, and who rocks."""

from campaigns.kernel import Offer, Question, Score, ScoreLine
from characters.rules import awards, challenges, declaring, interludes, quirks, scenes
from characters.rules.commands import StoryNod
from characters.rules.events import StoryMovedOn, StoryPassed
from characters.rules.play import Play
from characters.rules.prompts import awaited
from characters.rules.ranks import available
from characters.rules.setup import EARMARK
from characters.rules.state import Player, Reason, StoryState
from characters.rules.view import StoryView, StoryWait

REASONS: dict[Reason, str] = {
    "opening": "Opening proclamations",
    "question": "Questions",
    "consequence": "Consequences",
    "drawback": "Own Drawbacks",
    "npc": "NPCs' Drawbacks",
    "summoner": "NPCs summoned",
    "map": "Places on the map",
    "interlude": "Interludes won",
    "final": "The final seven",
}


def begin(play: Play) -> None:
    """A turn that is under way is played out first, and so are the wicked dice of an interlude."""
    play.state.ending = True
    play.tell(StoryMovedOn("ending"))
    interludes.drop(play)
    if play.state.stage == "opening":
        scenes.finish_opening(play)
    if play.state.turn is None:
        play.state.relay = None
        play.enter("between")


def advance(play: Play) -> None:
    state = play.state
    if state.stage == "between" and not awards.waits(state):
        play.enter("last_call")
        if state.closing_turn_offered:
            state.declined = list(range(len(state.players)))
        state.closing_turn_offered = True
    if state.stage == "last_call":
        declaring.keep_floor_open(play)
        if not declaring.eligible(state):
            play.enter("final_seven")
            answered = [seat for seat, player in enumerate(state.players) if player.answers]
            awards.open_round(play, "final", [], nominees=answered)
    if state.stage == "final_seven" and not (waits(state) or awards.waits(state) or state.accusers):
        awards.close_all(play)
        challenges.close_all(play)
        play.enter("farewell")
    if state.stage == "farewell" and not waits(state):
        challenges.close_all(play)
        play.enter("over")
        play.tell(StoryMovedOn("over"))


def waits(state: StoryState) -> list[StoryWait]:
    if state.stage == "final_seven":
        return quirks.rule_change_waits(state)
    rich = [seat for seat in state.present if available(state.players[seat]) >= EARMARK]
    return [
        StoryWait(seat, "finish", "farewell")
        for seat in rich
        if state.options.level_down and seat not in state.declined
    ]


def finish(play: Play, question: Question, command: StoryNod | None = None) -> None:
    play.state.declined.append(question.seat)
    play.tell(StoryPassed(question.seat, "finish"), question.seat)


def finish_offer(view: StoryView, wait: StoryWait) -> Offer:
    help = f"You can still afford a Level Down. At most {EARMARK} unearmarked Thingies carry over."
    return awaited(wait, "Finish without a Level Down", {}, help=help, rule="level-down")


def credit(player: Player) -> int:
    """What the character carries into its next session."""
    return min(EARMARK, available(player))


def score(state: StoryState) -> Score:
    scores = tuple(player.thingies for player in state.players)
    return Score(
        winners=tuple(seat for seat, thingies in enumerate(scores) if thingies == max(scores)),
        scores=scores,
        breakdown=tuple(
            tuple(
                ScoreLine(label, player.earned[why])
                for why, label in REASONS.items()
                if player.earned.get(why)
            )
            for player in state.players
        ),
    )
