"""A copy of a campaign, kept right by its change feed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

from wicked_table_client.api import Api
from wicked_table_client.errors import Refused
from wicked_table_client.shapes import Row

Rows = dict[int | str, Row]
MOST_READ_SINGLY = 20
PAGE = 500
KEPT_WHOLE = "pages"
"""Their list leaves out each body."""


class Change(NamedTuple):
    resource: str
    id: int | str
    row: Row | None
    """None if it was deleted, or is no longer yours to see."""


class Mirror:
    """`mirror["entries"]` holds that list's rows by their ids, and `rows` holds every list that has any."""

    def __init__(self, api: Api, campaign: str, only: Collection[str] | None = None) -> None:
        self._api, self._campaign, self._only = api, campaign.lower(), only
        self._feed = f"campaigns/{campaign}/changes/"
        self._lists: dict[str, Row] = {}
        self.rows: dict[str, Rows] = {}
        self._read_all(api)

    def __getitem__(self, resource: str) -> Rows:
        return self.rows.get(resource, {})

    def sync(self, wait: int = 0) -> list[Change]:
        """Catches up, and returns what changed. If nothing has, it waits that many seconds for something."""
        return self._sync(self._api, wait)

    def follow(self) -> Iterator[Change]:
        """Changes as they happen, without end. The mirror already holds each one."""
        while True:
            yield from self._sync(self._api.tireless(), 30)

    def _sync(self, api: Api, wait: int) -> list[Change]:
        try:
            feed = api.get(self._feed, after=self._cursor, wait=wait)
        except Refused as refusal:
            if refusal.status != 410:
                raise
            return self._read_all(api)
        told: dict[str, list[Row]] = defaultdict(list)
        for each in feed["results"]:
            if self._wants(each["resource"]):
                told[each["resource"]].append(each)
        if not told.keys() <= self._lists.keys():
            self._survey(api)
        return self._keep({name: self._amended(api, name, told[name]) for name in told}, feed["cursor"])

    def _read_all(self, api: Api) -> list[Change]:
        # The cursor comes first, so that whatever changes during the reading is told again.
        cursor = self._survey(api)
        return self._keep({name: self._listed(api, name) for name in {*self._lists, *self.rows}}, cursor)

    def _survey(self, api: Api) -> str:
        """Learns which lists there are, and returns the present cursor."""
        feed = api.get(self._feed)
        self._lists = {each["resource"]: each for each in feed["resources"] if self._wants(each["resource"])}
        return str(feed["cursor"])

    def _wants(self, resource: str) -> bool:
        return self._only is None or resource in self._only

    def _amended(self, api: Api, resource: str, told: list[Row]) -> Rows:
        rows, stale = dict(self[resource]), [each["id"] for each in told if not each["deleted"]]
        has_detail = resource in self._lists and self._lists[resource]["detail"]
        if stale and resource != KEPT_WHOLE and not (has_detail and rows and len(stale) <= MOST_READ_SINGLY):
            return self._listed(api, resource)
        # A row read singly may have more fields than the list shows.
        fields = next(iter(rows.values()), {})
        for each in told:
            if row := None if each["deleted"] else _read(api, resource, each["id"]):
                rows[each["id"]] = row if resource == KEPT_WHOLE else {name: row[name] for name in fields}
            else:
                rows.pop(each["id"], None)
        return rows

    def _listed(self, api: Api, resource: str) -> Rows:
        rows: Rows = {}
        if listing := self._lists.get(resource):
            with _unless_gone():
                rows = {row[listing["key"]]: row for row in api.list(listing["list"], limit=PAGE)}
        if resource == KEPT_WHOLE:
            return {id: row for id in rows if (row := _read(api, resource, id))}
        return {id: row for id, row in rows.items() if resource != "campaigns" or id == self._campaign}

    def _keep(self, fresh: dict[str, Rows], cursor: str) -> list[Change]:
        """Nothing is kept until all has been read, so a failure on the way loses no change."""
        changes = [
            Change(resource, id, rows.get(id))
            for resource, rows in fresh.items()
            for id in self[resource] | rows
            if rows.get(id) != self[resource].get(id)
        ]
        self.rows = {resource: rows for resource, rows in (self.rows | fresh).items() if rows}
        self._cursor = cursor
        return changes


def _read(api: Api, resource: str, id: int | str) -> Row | None:
    with _unless_gone():
        return cast(Row, api.get(f"{resource}/{id}/"))
    return None


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.status not in (403, 404):
            raise
