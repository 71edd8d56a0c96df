"""What an account's socket tells of its tables, besides whose turn it is."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from campaigns import access
from campaigns.kernel import Refusal
from campaigns.kernel.table.menu import menu
from campaigns.kernel.table.state import Status
from campaigns.kernel.table.undo import Consent
from campaigns.models import GameSession, Member
from campaigns.play import store
from campaigns.play.log import NewerFormat
from campaigns.play.sessions import who_is
from campaigns.play.world import SessionWorld

STILL_NEWS = timedelta(minutes=5)
"""How long a session is told of after it has ended, so that a client which reconnects hears the result."""


class TableState(Struct, frozen=True):
    """A session in one of your campaigns. `seats` are your own, and `winners` is null until it is scored."""

    session: UUID
    campaign: UUID
    game: str
    title: str
    status: Status
    seats: list[int]
    parent: UUID | None
    scored: bool
    winners: tuple[int, ...] | None
    url: str


class ConsentRequest(Struct, frozen=True):
    """Somebody asks for your consent. Answer `offer` with a boolean `agree`. So far `kind` is `undo`."""

    session: UUID
    campaign: UUID
    kind: str
    offer: str
    url: str


class TableNews(Struct, frozen=True):
    seq: int
    table: TableState
    consent: ConsentRequest | None


def news_for(actor: access.Actor, site: str, known: dict[UUID, TableNews]) -> dict[UUID, TableNews]:
    """Of each session that is open or has just ended. One that is `known` at its latest step is not read."""
    mine = {member.campaign_id: member for member in access.memberships(actor)}
    lately = timezone.now() - STILL_NEWS
    sessions = GameSession.objects.filter(Q(finished_at=None) | Q(updated_at__gte=lately), campaign__in=mine)
    news = {}
    for each in sessions.order_by("created_at"):
        was = known.get(each.pk)
        # A session that cannot be opened must not silence the others.
        with suppress(Refusal, NewerFormat):
            news[each.pk] = was if was and was.seq == each.seq else _news(each, mine[each.campaign_id], site)
    return news


def _news(session: GameSession, member: Member, site: str) -> TableNews:
    position, url = store.position_at(session, session.seq), site + session.get_absolute_url()
    table, consent = position.table, None
    for asked in menu(position, who_is(member), SessionWorld(session), (Consent(),)):
        consent = ConsentRequest(session.pk, session.campaign_id, "undo", asked.id, url)
    state = TableState(
        session=session.pk,
        campaign=session.campaign_id,
        game=session.game,
        title=str(session),
        status=table.status,
        seats=table.seats_of(member.number),
        parent=session.parent_id,
        scored=table.result is not None,
        winners=table.result.winners if table.result else None,
        url=url,
    )
    return TableNews(session.seq, state, consent)
