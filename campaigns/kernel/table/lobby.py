"""Sitting down and starting."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from msgspec.structs import replace

from campaigns.kernel.fields import Choice, Fields, Name, Option
from campaigns.kernel.game import Joined
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import who as seat_name
from campaigns.kernel.refusal import Refusal
from campaigns.kernel.table import events as said
from campaigns.kernel.table.actions import Action, TableOffer, only_if
from campaigns.kernel.table.draft import AnyGame, Draft, Position
from campaigns.kernel.table.state import Table, TableSeat, Who
from campaigns.kernel.table.world import Build, World

NAME = Name(title="Name", required=False, help="For a friend who shares your screen.")


def bot_options(game: AnyGame, prefix: str = "") -> list[Option]:
    blurbs = {name: f": {blurb}" for name, blurb in game.bot_blurbs.items()}
    group = "Bots" if prefix else None
    return [Option(prefix + name, name.title() + blurbs.get(name, ""), group) for name in game.bots]


def has_room(position: Position) -> bool:
    return len(position.table.seats) < position.game.max_seats


def require_seat_count(game: AnyGame, count: int) -> None:
    if not game.min_seats <= count <= game.max_seats:
        takes = f"{game.min_seats} to {game.max_seats} seats"
        raise Refusal("wrong_seat_count", f"{game.title} takes {takes}; you gave {count}.")


def without_seat(table: Table, number: int) -> Table:
    others = copy(table)
    others.seats = table.seats[:number] + table.seats[number + 1 :]
    return others


def add_seat(draft: Draft, member: int | None, bot: str | None, args: dict[str, Any]) -> int:
    """`args` holds the seat's name and the game's choices."""
    game, table = draft.game, draft.table
    if bot is not None and bot not in game.bots:
        known = f"Its bots are {', '.join(game.bots)}." if game.bots else "Its seats are for people."
        raise Refusal("no_such_bot", f"{game.title} has no such bot. {known}")
    choices = {name: value for name, value in args.items() if name != "name"}
    seat = TableSeat(since=table.seq, member=member, bot=bot, name=args.get("name", ""), choices=choices)
    number = len(table.seats)
    draft.set_seat(number, _checked(seat, table, draft.world))
    return number


def _checked(seat: TableSeat, others: Table, world: World) -> TableSeat:
    if not name_key(seat.name):
        seat = replace(seat, name="")
    choices = world.choose(others, seat)
    chosen = tuple(
        f"{field.title}: {option.title}"
        for name, field in (world.seat_fields(others, seat.member).items() if choices else ())
        if isinstance(field, Choice)
        for option in field.options
        if option.value == choices.get(name)
    )
    return replace(seat, choices=choices, chosen=chosen)


def remove_seat(draft: Draft, number: int) -> None:
    draft.announce(said.TableStood(draft.table.seat_names()[number]))
    draft.table.seats = without_seat(draft.table, number).seats
    draft.rearrange()


def start(draft: Draft, build: Build | None = None) -> None:
    table = draft.table
    setup, table.seats = draft.world.setup(table, draft.scribe, build)
    table.phase, table.first_move = "playing", 0
    draft.announce(said.TableStarted(len(table.seats)))
    draft.take(draft.game.start(setup, draft.dice))
    draft.rearrange()


class Sit(Action):
    type = "table.sit"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase == "lobby" and has_room(position))

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        if who.role == "spectator":
            return None
        label = "Take another seat" if position.table.seats_of(who.member) else "Sit down"
        return TableOffer(label, {"name": NAME, **world.seat_fields(position.table, who.member)})

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        seat = add_seat(draft, who.member, None, args)
        draft.announce(said.TableSat(seat), seat)


class Join(Sit):
    type = "table.join"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase == "playing" and position.game.joinable and has_room(position))

    def hangs_on_a_seat(self, table: Table, who: Who) -> bool:
        return who.member != table.host

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        seated = position.table.seats_of(who.member)
        if seated and who.member != position.table.host:
            return None
        if (offer := super().offer(position, who, "", world)) and seated:
            return replace(offer, label="Add a seat", help="For a latecomer who shares your screen.")
        return offer and replace(
            offer, label="Join this session", help="You come into the game as it stands."
        )

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        super().apply(draft, who, subject, args)
        setup, draft.table.seats = draft.world.joiner(draft.table, draft.scribe)
        draft.notify(Joined(len(draft.table.seats) - 1, setup))


class AddBot(Action):
    type = "table.add_bot"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase == "lobby" and position.game.bots and has_room(position))

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        if not position.table.hosted_by(who):
            return None
        bots = position.game.bots
        usual = "steady" if "steady" in bots else next(iter(bots))
        bot = Choice(title="Temperament", options=bot_options(position.game), default=usual)
        return TableOffer("Add a bot", {"bot": bot, **world.seat_fields(position.table, None)})

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        seat = add_seat(draft, None, args.pop("bot"), args)
        draft.announce(said.TableSat(seat), seat)


class LobbySeatAction(Action):
    """In a lobby each seat is added by a step of its own, which is its subject."""

    def subjects(self, position: Position) -> Iterable[str]:
        return [str(seat.since) for seat in position.table.seats if position.table.phase == "lobby"]

    def number(self, table: Table, subject: str) -> int:
        return [str(seat.since) for seat in table.seats].index(subject)


class Choose(LobbySeatAction):
    type = "table.choose"

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        table = position.table
        seat = table.seats[number := self.number(table, subject)]
        if seat.member != who.member and not (seat.bot and table.hosted_by(who)):
            return None
        fields = {"name": NAME, **world.seat_fields(without_seat(table, number), seat.member)}
        return TableOffer("Change", _showing(fields, {"name": seat.name or None, **seat.choices}), number)

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        seat = draft.table.seats[number := self.number(draft.table, subject)]
        seat = replace(seat, name=args.pop("name", seat.name), choices={**seat.choices, **args})
        draft.set_seat(number, _checked(seat, without_seat(draft.table, number), draft.world))
        draft.announce(said.TableChose(number), number)


class Stand(LobbySeatAction):
    type = "table.stand"

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        number = self.number(position.table, subject)
        if position.table.seats[number].member == who.member:
            return TableOffer("Stand up", seat=number)
        return (
            TableOffer(f"Remove {seat_name(number)}", seat=number) if position.table.hosted_by(who) else None
        )

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        remove_seat(draft, self.number(draft.table, subject))


class SetOptions(Action):
    type = "table.options"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase == "lobby")

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        fields = position.table.hosted_by(who) and world.option_fields()
        return TableOffer("Change the options", _showing(fields, position.table.options)) if fields else None

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        draft.table.options = {**draft.table.options, **args}
        draft.world.check_options(draft.table.options)
        draft.announce(said.TableOptionsSet(who.member))


class Start(Action):
    type = "table.start"

    def subjects(self, position: Position) -> Iterable[str]:
        table = position.table
        return only_if(table.phase == "lobby" and len(table.seats) >= position.game.min_seats)

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        return TableOffer("Start playing") if position.table.hosted_by(who) else None

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        start(draft)


def _showing(fields: Fields, values: dict[str, Any]) -> Fields:
    return {name: replace(field, default=values.get(name, field.default)) for name, field in fields.items()}
