"""Thingies for playing to a Drawback: one's own, a summoned NPC's, or a place on the map."""

from campaigns.kernel import Choice, Field, Flag, Option
from characters.rules.commands import StoryAnswer, StoryClaiming
from characters.rules.events import StoryClaimed
from characters.rules.play import Play
from characters.rules.state import ClaimKind, SealedConsequence, StoryClaim, StoryLine
from characters.rules.view import StoryView


def claim(play: Play, line: StoryLine, command: StoryClaiming | SealedConsequence) -> None:
    state = play.state
    for drawback in state.players[line.seat].sheet.drawbacks:
        if drawback.key == command.drawback:
            _pay(play, line, "drawback", drawback.text)
            break
    if isinstance(command, StoryAnswer) and command.npc_drawback and (summons := play.turn.summons):
        _pay(play, line, "npc", summons.drawback, summons.seat)
    # Two sealed consequences may name the same place, which pays once.
    if command.cell is not None and state.map and not (cell := state.map.cells[command.cell]).barren:
        cell.barren = True
        _pay(play, line, "map", cell.name)


def _pay(play: Play, line: StoryLine, kind: ClaimKind, drawback: str, summoner: int | None = None) -> None:
    state = play.state
    made = StoryClaim(
        number=play.next_number(),
        entry=line.entry,
        seat=line.seat,
        turn=state.turns,
        kind=kind,
        drawback=drawback,
        text=line.text,
        summoner=summoner,
    )
    state.claims.append(made)
    _credit(play, made, 1)
    play.tell(
        StoryClaimed(
            claim=made.number,
            entry=line.entry,
            scene=state.scene,
            seat=line.seat,
            kind=kind,
            drawback=drawback,
            summoner=summoner,
        ),
        line.seat,
    )


def take_back(play: Play, made: StoryClaim) -> None:
    _credit(play, made, -1)


def _credit(play: Play, made: StoryClaim, thingies: int) -> None:
    play.earn(made.seat, made.kind, thingies)
    if made.summoner is not None:
        play.earn(made.summoner, "summoner", thingies)


def claim_fields(
    view: StoryView, seat: int, *, active: bool = True, answer: bool = False
) -> dict[str, Field]:
    """A rival who has stepped in claims only their own Drawbacks."""
    fields: dict[str, Field] = {}
    if drawbacks := view.players[seat].drawbacks:
        fields["drawback"] = Choice(
            title="Plays to a Drawback",
            options=[Option(drawback.key, drawback.text) for drawback in drawbacks],
            required=False,
            help="Earns a Thingie at once. The table can challenge a stretch.",
        )
    if active and answer and view.turn and (summons := view.turn.summons) and summons.drawback:
        fields["npc_drawback"] = Flag(
            title=f"Plays to {summons.name}: {summons.drawback}",
            required=False,
            help="A Thingie for you, and one for the summoner.",
        )
    held = [cell for cell in view.map.cells if cell.seat == seat and not cell.barren] if view.map else []
    if active and held:
        fields["cell"] = Choice(
            title="Plays to a place that you hold",
            options=[Option(cell.square, cell.name) for cell in held],
            required=False,
            help="Earns a Thingie, and the place turns barren.",
        )
    return fields
