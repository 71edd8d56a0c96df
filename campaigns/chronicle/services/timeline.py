"""Sessions as chapters of the chronicle, in a fixed number of queries."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.urls import reverse
from msgspec import Struct

from campaigns.chronicle.models import Recap
from campaigns.kernel.grammar import listed
from campaigns.models import GameSession, Placing, Result, Seat, Status
from campaigns.play.adapter import adapters
from campaigns.play.game_cards import game_card
from campaigns.play.portraits import seat_portraits
from campaigns.play.results import read_results
from campaigns.play.wording import ALOUD, HIDDEN

S = TypeVar("S", Placing, Seat)
CALLED_OFF = "It was called off."


class ChapterLine(Struct):
    text: str
    by: str
    points: int


class ChapterRecap(Struct):
    id: int
    author: str | None
    words: str


class ChapterLink(Struct):
    title: str
    url: str


class ChapterFace(Struct):
    name: str
    portrait: str
    won: bool


class ChapterPart(Struct):
    """A session that was played within another, such as a story's fight."""

    session: UUID
    number: int
    game: str
    title: str
    summary: str
    replay: str


class Chapter(Struct):
    session: UUID
    number: int
    game: str
    title: str
    status: str
    started_at: datetime | None
    summary: str
    winners: list[str]
    best_loved: list[ChapterLine]
    recaps: list[ChapterRecap]
    links: list[ChapterLink]
    faces: list[ChapterFace]
    parent: UUID | None
    parts: list[ChapterPart]
    cliffhanger: str


def title_of(session: GameSession) -> str:
    return session.title or game_card(session.game).title


def cliffhanger_of(session: GameSession) -> str:
    return session.cliffhanger.words if hasattr(session, "cliffhanger") else ""


def sessions_played() -> QuerySet[GameSession]:
    return GameSession.objects.filter(started_at__isnull=False).order_by("-number")


def _with_outcomes(sessions: QuerySet[GameSession]) -> QuerySet[GameSession]:
    return sessions.prefetch_related(
        "result",
        Prefetch("result__placings", Placing.objects.select_related("member")),
        Prefetch("seats", Seat.objects.select_related("member")),
    )


def with_chapters(sessions: QuerySet[GameSession]) -> QuerySet[GameSession]:
    return _with_outcomes(sessions.select_related("cliffhanger")).prefetch_related(
        Prefetch("recaps", Recap.objects.select_related("author").order_by("pk")),
        Prefetch("children", _with_outcomes(GameSession.objects.order_by("number"))),
    )


def chapters(sessions: Iterable[GameSession], public_root: str = "") -> list[Chapter]:
    """`sessions` come from `with_chapters`. With `public_root`, links stay under the public link."""
    rows = list(sessions)
    parts = [part for each in rows for part in each.children.all()]
    read = read_results(each.result for each in (*rows, *parts) if hasattr(each, "result"))
    results = {result.session_id: result for result in read}
    portraits = seat_portraits(rows)
    return [_chapter(each, results, portraits[each.pk], public_root) for each in rows]


def _chapter(
    session: GameSession, results: Mapping[UUID, Result], portraits: Mapping[int, str], public_root: str
) -> Chapter:
    result = results.get(session.pk)
    winners = {each.seat for each in result.winners()} if result else set()
    return Chapter(
        session=session.pk,
        number=session.number,
        game=session.game,
        title=title_of(session),
        status=session.status,
        started_at=session.started_at,
        summary=_summary(session, result),
        winners=[each.shown_name for each in result.winners()] if result else [],
        best_loved=best_loved(result) if result else [],
        recaps=[
            ChapterRecap(each.pk, each.author.name if each.author else None, each.words)
            for each in session.recaps.all()
        ],
        links=_links(session, public_root),
        faces=[
            ChapterFace(name, portraits[seat], seat in winners)
            for seat, name in enumerate(session.seat_names())
            if name and seat in portraits
        ],
        parent=session.parent_id,
        parts=[_part(each, results.get(each.pk), public_root) for each in session.children.all()],
        cliffhanger=cliffhanger_of(session),
    )


def _part(session: GameSession, result: Result | None, public_root: str) -> ChapterPart:
    return ChapterPart(
        session=session.pk,
        number=session.number,
        game=session.game,
        title=title_of(session),
        summary=_summary(session, result),
        replay=_replay_url(session, public_root),
    )


def _replay_url(session: GameSession, public_root: str) -> str:
    return f"{public_root}{session.number}/replay/" if public_root else reverse("replay", args=[session.pk])


def best_loved(result: Result) -> list[ChapterLine]:
    """Of a result that has been read out. A line that was hidden or said aloud has no words to quote."""
    names = {each.seat: each.shown_name for each in result.placings.all()}
    return [
        ChapterLine(line["text"], names.get(line["seat"], ""), line["points"])
        for line in result.best_loved
        if line["text"] not in (HIDDEN, ALOUD)
    ]


def _links(session: GameSession, public_root: str) -> list[ChapterLink]:
    if (adapter := adapters().get(session.game)) is None:
        return []
    here = f"{public_root}{session.number}/"
    links = [ChapterLink("Replay", _replay_url(session, public_root))]
    if log := adapter.own_log:
        links.append(ChapterLink(log.title, f"{here}log/" if public_root else log.url(session)))
    return links


def _summary(session: GameSession, result: Result | None) -> str:
    if result is None:
        return _unscored(session)
    return CALLED_OFF if result.called_off else outcome(list(result.placings.all()))


def outcome(placings: Sequence[Placing]) -> str:
    ranked = sorted(placings, key=lambda each: -each.score)
    winners = listed(map(_scored, _alike(each for each in ranked if each.won)))
    others = listed(map(_scored, _alike(each for each in ranked if not each.won)))
    if not winners:
        return f"Played by {others}. Nobody won."
    return f"{winners} won, against {others}." if others else f"{winners} shared the win."


def _alike(seats: Iterable[S]) -> list[list[S]]:
    """Bots of one name go together, as do the monsters of one name that a person ran."""
    packs: dict[object, list[S]] = {}
    for place, seat in enumerate(seats):
        name = _pack_name(seat)
        packs.setdefault((name, seat.member_id) if name else place, []).append(seat)
    return list(packs.values())


def _pack_name(seat: Placing | Seat) -> str:
    return seat.name or ("" if seat.member_id else seat.bot.title())


def _counted(pack: Sequence[Placing | Seat]) -> str:
    return f"{_pack_name(pack[0])} ×{len(pack)}"


def _scored(pack: Sequence[Placing]) -> str:
    if len(pack) == 1:
        return f"{pack[0].shown_name} ({pack[0].score})"
    return f"{_counted(pack)} ({sum(each.score for each in pack)} in all)"


def _unscored(session: GameSession) -> str:
    seats = session.seats.all()
    shown = dict(zip(seats, session.seat_names(), strict=True))
    names = [_counted(pack) if len(pack) > 1 else shown[pack[0]] for pack in _alike(seats)]
    state = "It ended with no score" if session.status == Status.FINISHED else "Still being played"
    return f"{state}, with {company}." if (company := listed(filter(None, names))) else f"{state}."
