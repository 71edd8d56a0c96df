"""The book, from its title page to its last session. It tells only what a spectator saw."""

from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import chain

import msgspec
from django.db.models import Max, Min
from django.utils.dateformat import format as dated
from django.utils.text import get_text_list

from campaigns.archive.book.blocks import Block, Direction, Heading, Item, Items, Paragraph, Quotation, Scores
from campaigns.archive.consistent import one_read
from campaigns.archive.plan import declared
from campaigns.models import Campaign, GameSession, Result, Status
from campaigns.play import history
from campaigns.play.adapter import adapters
from campaigns.play.results import read_results
from campaigns.play.shapes import SessionEvent
from campaigns.play.viewing import PUBLIC, Window
from campaigns.slots import game_card

STEPS_AT_ONCE = 200


def day(moment: datetime) -> str:
    return dated(moment, "j F Y")


def blocks(campaign: Campaign) -> Iterator[Block]:
    """The first is the title, and the next heading ends the title page."""
    with one_read():
        sessions = campaign.sessions.exclude(started_at=None)
        yield Heading(1, campaign.name)
        if campaign.description:
            yield Paragraph(campaign.description)
        players = [each.name for each in campaign.members.all() if each.plays and each.active]
        yield Direction(f"As played by {get_text_list([*players], 'and')}")
        span = sessions.aggregate(first=Min("started_at"), last=Max("updated_at"))
        if span["first"]:
            yield Direction(" to ".join(dict.fromkeys([day(span["first"]), day(span["last"])])))

        parts = sorted(declared("BOOK_PARTS"), key=lambda part: part[0])
        begun = [(title, iter(part(campaign))) for _, title, part in parts]
        filled = [(title, chain([first], rest)) for title, rest in begun if (first := next(rest, None))]
        listed = list(sessions.order_by("number"))
        if filled or listed:
            yield Heading(2, "Contents", "contents")
            yield Items(
                [Item("", title, f"part-{n}") for n, (title, _) in enumerate(filled, 1)]
                + [Item(_when(each), f"{each.number}. {_title(each)}", _anchor(each)) for each in listed]
            )
        for number, (title, part) in enumerate(filled, 1):
            yield Heading(2, title, f"part-{number}")
            yield from part
        for session in listed:
            yield from _chapter(session)


def _title(session: GameSession) -> str:
    return session.title or game_card(session.game).title


def _anchor(session: GameSession) -> str:
    return f"session-{session.number}"


def _when(session: GameSession) -> str:
    return day(session.started_at or session.created_at)


def _chapter(session: GameSession) -> Iterator[Block]:
    yield Heading(2, _title(session), _anchor(session), f"Session {session.number}")
    adapter = adapters().get(session.game)
    facts = [game_card(session.game).title] if session.title else []
    facts.append(_when(session))
    if adapter:
        seats = msgspec.json.decode(Window(session).latest(PUBLIC))["seats"]
        facts.append(f"with {get_text_list([seat['name'] for seat in seats], 'and')}")
    yield Direction(" · ".join(facts))
    for preface in declared("BOOK_PREFACES"):
        yield from preface(session)
    if adapter:
        chapter = adapter.chapter(session)
        yield from told(session) if chapter is None else chapter
    yield from _ending(session)


def _ending(session: GameSession) -> Iterator[Block]:
    results = read_results(Result.objects.filter(session=session).prefetch_related("placings__member"))
    if not results:
        over = session.status == Status.FINISHED
        yield Direction("The session ended with no score." if over else "The session is still being played.")
    for result in results:
        yield Heading(3, "The result")
        placings = sorted(result.placings.all(), key=lambda each: (not each.won, -each.score))
        rows = [(each.shown_name, "Winner" if each.won else "", str(each.score)) for each in placings]
        yield Scores(("Player", "Outcome", "Points"), rows)
        names = {each.seat: each.shown_name for each in placings}
        if result.best_loved:
            yield Heading(3, "Best-loved lines")
        for line in result.best_loved:
            yield Quotation(line["text"], names.get(line["seat"], ""))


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
