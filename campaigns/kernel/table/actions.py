"""The shape of the Table's own offers, and how their ids are made."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct

from campaigns.kernel.fields import Fields
from campaigns.kernel.table.draft import Draft, Position
from campaigns.kernel.table.state import Table, Who, offer_id
from campaigns.kernel.table.world import World


class TableOffer(Struct, frozen=True):
    label: str
    fields: Fields = {}
    seat: int | None = None
    help: str = ""


class Action:
    type: ClassVar[str]
    follows_play: ClassVar[bool] = False
    """Its subjects come and go with the game's steps. Each must then name a step, so that none comes back."""

    def subjects(self, position: Position) -> Iterable[str]:
        """The questions of this type that are open to anyone."""
        raise NotImplementedError

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        raise NotImplementedError

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        raise NotImplementedError

    def id(self, table: Table, who: Who, subject: str) -> str:
        name = f"{self.type}|{subject}"
        used = table.used.get(self._mark(who, subject), 0)
        reseated = table.reseated.get(who.member, 0) if self.hangs_on_a_seat(table, who) else 0
        return offer_id(max(table.opened.get(name, 0), used, reseated), f"{name}|{who.member}")

    def hangs_on_a_seat(self, table: Table, who: Who) -> bool:
        """Whether getting or losing a seat opens or closes this for a member."""
        return False

    def mark_used(self, table: Table, who: Who, subject: str) -> None:
        """Several people may share a question. One who answers it gets a new id, and the rest keep theirs."""
        table.used = {**table.used, self._mark(who, subject): table.seq}

    def _mark(self, who: Who, subject: str) -> str:
        return f"{self.type}|{subject}|{who.member}"


def only_if(condition: object) -> tuple[str, ...]:
    """The subjects of an action that has at most one."""
    return ("",) if condition else ()


class TableAction(Action):
    """For the host, and whoever holds a seat."""

    def hangs_on_a_seat(self, table: Table, who: Who) -> bool:
        return not table.hosted_by(who)

    def has_a_say(self, table: Table, who: Who) -> bool:
        return table.hosted_by(who) or who.member in table.people()
