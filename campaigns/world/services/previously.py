"""What a session opens with, and the story so far. All of it is what players wrote."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.urls import reverse
from msgspec import Struct

from campaigns.chronicle.services import endings, timeline
from campaigns.chronicle.services.search import findable_texts
from campaigns.chronicle.services.timeline import Chapter
from campaigns.models import GameSession, Member
from campaigns.world.models import Page, PageKind
from campaigns.world.services.figures import face_of
from campaigns.world.services.names import find_names
from campaigns.world.services.threads import open_threads
from campaigns.world.services.visibility import visible_pages

MOST_THREADS, MOST_FACES, TOLD_IN_FULL = 12, 12, 10
LINES_READ = 500
CHARACTER = "character:"


class PageCard(Struct):
    id: int
    title: str
    kind: str
    label: str
    excerpt: str
    picture: str | None
    url: str


class Previously(Struct):
    """`chapter` is the last session before this one with a cliffhanger or a best-loved line, or else simply
    the last. `threads` are the newest open ones. A child session has neither."""

    chapter: Chapter | None
    threads: list[PageCard]


class EarlierChapter(Struct):
    number: int
    title: str
    cliffhanger: str
    url: str


class StorySoFar(Struct):
    """`chapters` are the latest sessions, oldest first, and `earlier` those before them. `names` are the
    pages that come up most in play, apart from the `party`."""

    party: list[PageCard]
    names: list[PageCard]
    earlier: list[EarlierChapter]
    chapters: list[Chapter]
    threads: list[PageCard]


def _cards(pages: Iterable[Page]) -> list[PageCard]:
    return [
        PageCard(
            page.pk,
            page.title,
            page.kind,
            page.label,
            page.excerpt,
            face_of(page).picture,
            page.get_absolute_url(),
        )
        for page in pages
    ]


def _threads(member: Member) -> list[PageCard]:
    """Not even the member's own secret ones, since this is often read out or shown on a shared screen."""
    return _cards(open_threads(member).filter(secret=False)[:MOST_THREADS])


def previously(member: Member, session: GameSession) -> Previously:
    if session.parent_id:
        return Previously(None, [])
    before = endings.ended(session.campaign_id).exclude(pk=session.pk)
    if session.started_at:
        before = before.filter(finished_at__lte=session.started_at)
    last = timeline.with_chapters(endings.worth_recalling(before)).first()
    last = last or timeline.with_chapters(before).first()
    return Previously(timeline.chapters([last])[0] if last else None, _threads(member))


def _party(member: Member, latest: list[GameSession]) -> QuerySet[Page]:
    """The characters who have played lately, or all of them if none has."""
    seats = (seat for session in latest for seat in session.seats.all())
    played = {f"{CHARACTER}{key}" for seat in seats if (key := seat.choices.get("character"))}
    which = Q(figure__in=played) if played else Q(figure__startswith=CHARACTER)
    return visible_pages(member).filter(which).order_by("-pk")[:MOST_FACES]


def _most_named(member: Member) -> list[Page]:
    lines = findable_texts().filter(session__campaign=member.campaign_id).order_by("-pk")
    found = find_names(member, list(lines.values_list("words", flat=True)[:LINES_READ]))
    counts = Counter(name.page for names in found for name in names)
    others = (page for page, _ in counts.most_common() if not page.figure.startswith(CHARACTER))
    return [page for page in others if not page.secret and page.kind != PageKind.THREAD][:MOST_FACES]


def story_so_far(member: Member) -> StorySoFar:
    ended = endings.ended(member.campaign_id)
    latest = list(timeline.with_chapters(ended)[:TOLD_IN_FULL])
    earlier = [
        EarlierChapter(
            each.number,
            timeline.title_of(each),
            timeline.cliffhanger_of(each),
            reverse("chronicle_chapter", args=[member.campaign_id, each.number]),
        )
        for each in ended.select_related("cliffhanger")[TOLD_IN_FULL:]
    ]
    return StorySoFar(
        party=_cards(_party(member, latest)),
        names=_cards(_most_named(member)),
        earlier=earlier[::-1],
        chapters=timeline.chapters(latest)[::-1],
        threads=_threads(member),
    )
