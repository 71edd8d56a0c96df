"""A campaign's members by number, past ones included."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from campaigns.kernel.table.state import Role
from campaigns.models import Member


class Person(NamedTuple):
    id: int
    name: str
    username: str | None
    role: Role
    present: bool
    """Still a member, and with an account."""
    is_bot: bool


Roster = dict[int, Person]


def roster_of(campaign_id: UUID) -> Roster:
    """In plain SQL, because every snapshot needs it."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT m.number, m.id, m.name, u.username, m.role, m.active, m.is_bot FROM campaigns_member m"
            " LEFT JOIN campaigns_user u ON u.id = m.user_id WHERE m.campaign_id = %s ORDER BY m.number",
            [campaign_id.hex],
        )
        return {number: _person(*columns) for number, *columns in cursor.fetchall()}


def people(**which: Any) -> Iterator[tuple[UUID, int, Person]]:
    """Each comes with its campaign's id and its number there."""
    columns = ("campaign", "number", "id", "name", "user__username", "role", "active", "is_bot")
    rows = Member.objects.filter(**which).values_list(*columns)
    for campaign, number, *rest in rows:
        yield campaign, number, _person(*rest)


def _person(pk: int, name: str, username: str | None, role: Role, active: bool, is_bot: bool) -> Person:
    return Person(pk, name, username, role, active and username is not None, bool(is_bot))
