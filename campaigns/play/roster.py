"""A campaign's members by number, past ones included."""

from typing import NamedTuple
from uuid import UUID

from campaigns.kernel.table.state import Role
from campaigns.models import Member


class Person(NamedTuple):
    id: int
    name: str
    username: str | None
    role: Role
    present: bool
    """Still a member, and with an account."""


Roster = dict[int, Person]


def roster_of(campaign_id: UUID) -> Roster:
    columns = ("number", "id", "name", "user__username", "role", "active")
    return {
        number: Person(pk, name, username, role, active and username is not None)
        for number, pk, name, username, role, active in Member.objects.filter(
            campaign=campaign_id
        ).values_list(*columns)
    }
