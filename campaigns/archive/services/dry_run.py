"""Plays an imported game to its end before the import is accepted, and saves none of that play.

No check can tell whether play could have reached a state. This finds those that the server would trip over
by itself: in showing the game, in letting its clocks run out, in ending it and in scoring it.
"""

from random import Random
from typing import Any

import msgspec

from campaigns.declarations.archive import require
from campaigns.kernel import ChildEnded, Dice, Left
from campaigns.kernel.table.draft import AnyGame, Position
from campaigns.models import GameSession, Member
from campaigns.play import orders, store
from campaigns.play.adapter import adapter_for
from campaigns.play.sessions import who_is
from campaigns.play.viewing import Viewer, Window

LARGEST_NUMBER = 1_000_000
"""The limit on any number in an unfinished game, because the rules loop over some of them."""
MOST_DEFAULTS = 25
"""The most questions that go unanswered before the game is ended, and again after."""


def dry_run_session(session: GameSession, position: Position, members: dict[int | None, Member]) -> None:
    table, game = position.table, position.game
    bots = adapter_for(game.name).all_bots
    require(all(seat.bot in (None, *bots) for seat in table.seats), "it seats an unknown bot")
    earlier = [store.position_at(session, point.prior).state for point in table.undo_points]
    require(None not in earlier, "it could be undone to before its game began")
    require(
        _in_range(msgspec.to_builtins([position.state, earlier])),
        "its game holds an impossible number",
    )
    for private in session.private_data.all():
        msgspec.convert(private.data, orders.private_type(session))
    window = Window(session)
    for number in {table.host, *table.people()}:
        window.snapshot(position, Viewer(who_is(members[number])))
    if table.called_off:
        require(table.phase == "finished", "it is called off, and still open")
    elif position.state is not None:
        require(game.over(position.state) == (table.phase == "finished"), "its game and its table differ")
        play_out(position)


def _in_range(value: Any) -> bool:
    if isinstance(value, dict):
        return _in_range(list(value.items()))
    if isinstance(value, list | tuple):
        return all(map(_in_range, value))
    return not isinstance(value, int | float) or abs(value) <= LARGEST_NUMBER


def play_out(position: Position) -> None:
    """The dice are fixed, so that an archive gets the same answer every time."""
    game, state, seats = position.game, position.state, position.table.seats
    dice = Dice(Random(0).randrange)
    for offer in position.offers.values():
        require(0 <= offer.seat < len(seats), "its game has more seats than its table")
        if offer.awaited:
            game.default(state, offer.question, dice)
    for number, seat in enumerate(seats):
        if not (seat.vacant or game.over(state)):
            game.notify(state, Left(number), dice)
    for reached in (state, _answer_by_default(game, state, len(seats), dice)):
        ending = reached if game.over(reached) else game.end(reached, dice)[0]
        if game.over(last := _answer_by_default(game, ending, len(seats), dice)):
            require(len(game.score(last).scores) == len(seats), "its scores do not fit its table")


def _answer_by_default(game: AnyGame, state: Any, seats: int, dice: Dice) -> Any:
    for _ in range(MOST_DEFAULTS):
        game.view(state, frozenset())
        if wanted := game.child(state):
            state = game.notify(state, ChildEnded(wanted.number, called_off=True), dice)[0]
            continue
        offers = game.offers(game.view(state, frozenset(range(seats))))
        if (awaited := next((offer for offer in offers if offer.awaited), None)) is None:
            break
        state = game.default(state, awaited.question, dice)[0]
    return state
