"""The book, from its title page to its standings. It tells only what a spectator saw."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from itertools import chain, groupby

import msgspec
from django.utils.dateformat import format as dated

from campaigns.chronicle.services.timeline import CALLED_OFF, best_loved, cliffhanger_of, title_of
from campaigns.declarations.archive import declared
from campaigns.declarations.book import (
    Block,
    Direction,
    Heading,
    Item,
    Items,
    Paragraph,
    Portrait,
    Portraits,
    Quotation,
    Scores,
)
from campaigns.kernel.grammar import listed
from campaigns.locks import one_read
from campaigns.models import Campaign, GameSession, Result, Status
from campaigns.play import history
from campaigns.play.adapter import adapters
from campaigns.play.game_cards import game_card
from campaigns.play.portraits import seat_portraits
from campaigns.play.results import read_results
from campaigns.play.schemas import SessionEvent
from campaigns.play.viewing import PUBLIC, Window

STEPS_AT_ONCE = 200
STANDINGS = Heading(2, "The standings", "standings")


def blocks(campaign: Campaign, zone: tzinfo = UTC) -> Iterator[Block]:
    """The first is the title, and the next heading ends the title page. Days are those of `zone`."""
    with one_read():
        played = campaign.sessions.exclude(started_at=None).select_related("cliffhanger")
        sessions = list(played.order_by("number").prefetch_related("seats__member"))
        yield from _title_page(campaign, sessions, zone)
        declarations = sorted(declared("BOOK_PARTS"), key=lambda part: part[0])
        parts = list(_filled((title, part(campaign)) for _, title, part in declarations))
        standings = list(_standings(campaign))
        contents = [Item("", title, f"part-{n}") for n, (title, _) in enumerate(parts, 1)]
        contents += [
            Item(_began(each, zone), f"{each.number}. {title_of(each)}", session_anchor(each))
            for each in sessions
        ]
        if standings:
            contents.append(Item("", STANDINGS.words, STANDINGS.anchor))
        if contents:
            yield Heading(2, "Contents", "contents")
            yield Items(contents)
        for number, (title, part) in enumerate(parts, 1):
            yield Heading(2, title, f"part-{number}")
            yield from part
        portraits = seat_portraits(sessions)
        numbers = {each.pk: each.number for each in sessions}
        for session in sessions:
            within = f", within session {numbers[session.parent_id]}" if session.parent_id in numbers else ""
            yield Heading(2, title_of(session), session_anchor(session), f"Session {session.number}{within}")
            yield from _chapter(session, portraits[session.pk], zone)
        if standings:
            yield STANDINGS
            yield from standings


def _filled(parts: Iterable[tuple[str, Iterable[Block]]]) -> Iterator[tuple[str, Iterable[Block]]]:
    for title, part in parts:
        rest = iter(part)
        if (first := next(rest, None)) is not None:
            yield title, chain([first], rest)


def _title_page(campaign: Campaign, sessions: Sequence[GameSession], zone: tzinfo) -> Iterator[Block]:
    yield Heading(1, campaign.name)
    if campaign.description:
        yield Paragraph(campaign.description)
    # Whoever has played a game to its end stays on the cover after leaving.
    scored = set(campaign.standings.values_list("member", flat=True))
    players = [
        each.name for each in campaign.members.all() if (each.plays and each.active) or each.pk in scored
    ]
    if players:
        yield Direction(f"As played by {listed(players)}")
    if moments := [at for each in sessions for at in (each.started_at, each.finished_at) if at]:
        yield Direction(" to ".join(dict.fromkeys([_day(min(moments), zone), _day(max(moments), zone)])))


def _day(moment: datetime, zone: tzinfo) -> str:
    return dated(moment.astimezone(zone), "j F Y")


def _began(session: GameSession, zone: tzinfo) -> str:
    return _day(session.started_at or session.created_at, zone)


def session_anchor(session: GameSession) -> str:
    return f"session-{session.number}"


def _chapter(session: GameSession, portraits: Mapping[int, str], zone: tzinfo) -> Iterator[Block]:
    game = f"{game_card(session.game).title} · " if session.title else ""
    company = listed(filter(None, session.seat_names()))
    yield Direction(game + _began(session, zone) + (f", with {company}" if company else ""))
    names = enumerate(session.seat_names())
    if faces := [Portrait(portraits[seat], name) for seat, name in names if name and seat in portraits]:
        yield Portraits(faces)
    for preface in declared("BOOK_PREFACES"):
        yield from preface(session)
    if adapter := adapters().get(session.game):
        chapter = adapter.chapter(session)
        yield from told(session) if chapter is None else chapter
    yield from _ending(session)
    if cliffhanger := cliffhanger_of(session):
        yield Heading(3, "To be continued")
        yield Quotation(cliffhanger)


def _ending(session: GameSession) -> Iterator[Block]:
    results = read_results(Result.objects.filter(session=session).prefetch_related("placings__member"))
    if not results:
        over = session.status == Status.FINISHED
        yield Direction("The session ended with no score." if over else "The session is still being played.")
    for result in results:
        if result.called_off:
            yield Direction(CALLED_OFF)
            continue
        if loved := best_loved(result):
            yield Heading(3, "Best-loved lines")
            yield from (Quotation(line.text, line.by) for line in loved)
        yield Heading(3, "The result")
        placings = sorted(result.placings.all(), key=lambda each: (not each.won, -each.score))
        rows = [(each.shown_name, "Winner" if each.won else "", str(each.score)) for each in placings]
        yield Scores(("Player", "Outcome", "Points"), rows)


def _standings(campaign: Campaign) -> Iterator[Block]:
    by_game = groupby(campaign.standings.select_related("member"), lambda each: each.game)
    tables = {
        game_card(game): [
            (each.member.name, f"{each.wins} of {each.played}", str(each.points)) for each in rows
        ]
        for game, rows in by_game
    }
    for card in sorted(tables, key=lambda each: each.order):
        yield Heading(3, card.title)
        yield Scores(("Player", "Won", "Points"), tables[card])


def public_events(session: GameSession, types: Collection[str] | None = None) -> Iterator[SessionEvent]:
    """Those of the game's own public events that were not undone, read out."""
    for after in range(0, session.seq, STEPS_AT_ONCE):
        steps = [
            step._replace(events=[each for each in step.events if _wanted(each.type, types)])
            for step in history.steps_between(session.pk, after, min(after + STEPS_AT_ONCE, session.seq))
            if not step.withdrawn
        ]
        yield from msgspec.json.decode(Window(session).events(steps, PUBLIC), type=list[SessionEvent])


def _wanted(kind: str, types: Collection[str] | None) -> bool:
    return not kind.startswith("table.") if types is None else kind in types


def told(
    session: GameSession, types: Collection[str] | None = None, breaks: Collection[str] = ()
) -> Iterator[Block]:
    """The log's sentences as prose. A paragraph ends after an event of a type in `breaks`, or when long."""
    sentences: list[str] = []
    for event in public_events(session, types):
        sentences.append(event.text)
        if event.type in breaks or len(sentences) >= 8:
            yield Paragraph(" ".join(sentences))
            sentences = []
    if sentences:
        yield Paragraph(" ".join(sentences))
