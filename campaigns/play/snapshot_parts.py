"""Gets the parts of snapshots ready to send. Viewers share most of them, and so do steps that follow."""

from collections.abc import Callable, Hashable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from msgspec import UNSET, Raw, Struct
from msgspec.structs import asdict, replace

from campaigns.kernel import Field, Fields, Offer
from campaigns.kernel.fields import schema_of
from campaigns.kernel.menus import cut_short_forms, short_form
from campaigns.kernel.prose import OPEN
from campaigns.kernel.table.actions import TableOffer
from campaigns.kernel.table.state import Table
from campaigns.play.patches import Document, fields_of
from campaigns.play.roster import Roster
from campaigns.play.schemas import OpenOffer
from campaigns.play.wording import Wording

T = TypeVar("T")
LONG_LIST = 8
"""A view's list of this many items is kept apart from the rest."""
_OPEN, _EMPTY = OPEN.encode(), Raw(b"[]")
_NO_FIELDS = schema_of({})
_encode = msgspec.json.Encoder().encode


@cache
def _json_names(view: type[Struct]) -> dict[str, str]:
    """Of the fields that can be sent apart from the rest."""
    plain = not (view.__struct_config__.array_like or hasattr(view, "__post_init__"))
    return {each.name: each.encode_name for each in msgspec.structs.fields(view) if plain}


class SnapshotParts:
    """What it keeps holds until the table is rearranged, which mending or hiding a text does too."""

    def __init__(self, session_id: UUID, roster: Roster) -> None:
        self.wording = Wording(session_id, roster)
        self._arranged: int | None = None
        self._seq = 0
        self._names: list[bytes] = []
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        """Each part, after what it was made from."""
        self._kept_before = self._kept

    def turn_to(self, table: Table) -> None:
        if table.arranged != self._arranged:
            self.wording.texts.clear()
            self._names = self.wording.seat_names(table)
            self._kept, self._kept_before = {}, {}
        elif table.seq != self._seq:
            self._kept, self._kept_before = {}, self._kept
        self._arranged, self._seq = table.arranged, table.seq

    def ready(self, value: object) -> Raw:
        json = _encode(value)
        return Raw(cut_short_forms(self.wording.read_out(json, self._names)) if _OPEN in json else json)

    def view(self, view: Any) -> Document:
        if not (names := _json_names(type(view)) if isinstance(view, Struct) else {}):
            return self.ready(view)
        lists = {name: each for name, each in asdict(view).items() if type(each) is list}
        if not (long := {name: each for name, each in lists.items() if len(each) >= LONG_LIST}):
            return self.ready(view)
        rest = fields_of(self.ready(replace(view, **dict.fromkeys(long, _EMPTY))))
        return rest | {names[name]: self._part(("view", name), self.ready, long[name]) for name in long}

    def game_offer(self, offer_id: str, offer: Offer, deadline: datetime | None) -> Document:
        return self._part(offer_id, self._game_offer, offer_id, offer, deadline)

    def table_offer(self, offer_id: str, kind: str, subject: str, offer: TableOffer) -> Document:
        """Several people get the same one, step after step, under ids and subjects of their own."""
        return self._part((kind, offer.label), self._table_offer, kind, offer) | {
            "id": Raw(_encode(offer_id)),
            "subject": Raw(_encode(subject)),
        }

    def _part(self, key: Hashable, make: Callable[..., T], *source: object) -> T:
        kept = self._kept.get(key) or self._kept_before.get(key)
        part: T = kept[1] if kept and kept[0] == source else make(*source)
        self._kept[key] = source, part
        return part

    def _game_offer(self, offer_id: str, offer: Offer, deadline: datetime | None) -> Document:
        return self._with_schema(OpenOffer.of(offer_id, replace(offer, fields={}), deadline), offer.fields)

    def _table_offer(self, kind: str, offer: TableOffer) -> dict[str, Raw]:
        shown = OpenOffer("", offer.seat, kind, offer.label, False, _NO_FIELDS, help=offer.help)
        shown.short_label = short_form(offer.label) or UNSET
        return fields_of(_encode(self._with_schema(shown, offer.fields)))

    def _with_schema(self, offer: OpenOffer, fields: Fields) -> Document:
        """Each field is read out by itself, because several players' offers may have the same one."""

        def describe(field: Field) -> Raw:
            return self._part(("field", field.title), lambda same: self.ready(same.schema()), field)

        rest = self.ready(offer)
        return fields_of(rest) | {"schema": schema_of(fields, describe)} if fields else rest
