"""Development Build #87 on the site: its options, and what it reads from and writes to a campaign."""

from collections.abc import Iterable, Sequence
from typing import Any

from boards.rules.game import BOARD
from boards.rules.language import PARAMETERS
from boards.rules.state import BoardSetup, BoardState
from boards.services import adopting, interludes, recording
from campaigns.chronicle.services.book.contents import told
from campaigns.declarations.book import Block
from campaigns.kernel import Fields, Flag, Malformed, Number, Score
from campaigns.kernel.table.state import TableSeat
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import ChildPlan, Seating, SeatPlan
from campaigns.play.presets import Preset
from campaigns.play.recording import Recording
from characters.services import heroes
from characters.services.interludes import InterludeAdapter, Lineup
from characters.services.portraits import stranger_portrait

OPTIONS: Fields = {
    "points_to_win": Number(
        title="Points to win",
        required=False,
        default=4,
        least=PARAMETERS["points_to_win"].least,
        most=PARAMETERS["points_to_win"].most,
        help="Every point but the last earns a proposal, so a longer race has more rules.",
    ),
    "stall_rule": Flag(
        title="Stall rule",
        required=False,
        default=True,
        help="Limits captures when nobody is scoring, and ends the race after round 50.",
    ),
    "adopted_notes": Flag(
        title="Adopted notes",
        required=False,
        default=True,
        help="Start with the notes that this campaign has adopted from earlier matches.",
    ),
}
LENGTHS = [
    Preset(group="Length", title=title, blurb=blurb, icon=icon, options={"points_to_win": points})
    for title, points, icon, blurb in (
        ("A sprint", 2, "bolt", "First to 2 points, with a rule or two."),
        ("A full race", 4, "flag", "First to 4 points, as printed."),
        ("A marathon", 6, "gavel", "First to 6 points, under a heap of rules."),
    )
]
BREAKS = {"board_vote_closed", "board_cleared"}
HIGHLIGHTS = BREAKS | {
    *("race_began", "point_scored", "race_ended"),
    *("note_proposed", "note_broken", "punishment_proposed", "clear_called"),
}


class BoardAdapter(InterludeAdapter):
    game = BOARD
    blurb = (
        "A hex race in which every point lets you rewrite the rules. "
        "It is lopsided for five, who may want a bot as the sixth."
    )
    pitch = (
        "Race across a hex board, dodging assassins. Whoever scores writes a new rule, the table votes, "
        "and from then on the board obeys it."
    )
    players = "3 to 6 players or bots"
    icon = "board"
    cover = "boards/cover.svg"
    script = "boards/table.js"
    stylesheet = "boards/board.css"
    rulebook = "/rules/board/"
    documented_options = OPTIONS
    documented_choices = {"character": heroes.ANY_CHARACTER}

    def option_fields(self, campaign: Campaign) -> Fields:
        return OPTIONS

    def presets(self, campaign: Campaign) -> Sequence[Preset]:
        return LENGTHS

    def seat_fields(self, seating: Seating, member: Member | None) -> Fields:
        return heroes.character_field(seating, member)

    def choose(self, seating: Seating, seat: SeatPlan) -> dict[str, Any]:
        if unknown := seat.choices.keys() - {"character"}:
            raise Malformed(f"A seat in a race takes a `character`, and no `{min(unknown)[:40]}`.")
        return heroes.checked_choice(seating, seat.choices)

    def portrait(self, number: int, seat: TableSeat) -> str:
        return stranger_portrait(number, seat)

    def setup(self, seating: Seating) -> BoardSetup:
        heroes.seat_heroes(seating)
        options = seating.options
        adopted = adopting.opening_rules(seating.campaign, seating.scribe) if options["adopted_notes"] else ()
        return BoardSetup(
            len(seating.seats), seating.pace, options["points_to_win"], options["stall_rule"], adopted
        )

    def record(self, step: Recording) -> None:
        recording.record(step)

    def settle(self, seating: Seating, state: BoardState, score: Score) -> None:
        recording.settle(seating, score)

    def plan_interlude(self, lineup: Lineup) -> ChildPlan:
        return interludes.plan_race(self, lineup)

    def chapter(self, session: GameSession) -> Iterable[Block]:
        """The points and the politics, without the moves."""
        return told(session, HIGHLIGHTS, BREAKS)
