"""What happened in a step, and who may know."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

Audience = Literal["public"] | tuple[int, ...]


class Happening(Struct, frozen=True, tag_field="type"):
    """The data of one kind of event. Subclass with `tag="the_type"` and a name unique across games."""

    reveals: ClassVar[bool] = False
    """Whether it shows something that was secret. Such a step cannot be undone without consent."""

    def sentence(self) -> str:
        raise NotImplementedError

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Event(Struct, frozen=True):
    what: Happening
    audience: Audience
    seat: int | None = None


def public(what: Happening, seat: int | None = None) -> Event:
    return Event(what, "public", seat)


def private(what: Happening, to: Iterable[int], seat: int | None = None) -> Event:
    return Event(what, tuple(sorted(set(to))), seat)
