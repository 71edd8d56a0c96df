"""A scene's records, arranged for rereading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.models import GameSession
from campaigns.play.wording import read_records, read_strings
from characters.models import Award, AwardKind, Entry, EntryKind, Scene


@dataclass
class ScriptLine:
    entry: Entry
    gifts: list[Award] = field(default_factory=list)
    claims: list[Award] = field(default_factory=list)
    overruled: bool = False
    lasting: bool = False
    """As it was written, or made so later."""
    child: GameSession | None = None
    """On the line that leads to an interlude's session."""


@dataclass
class Passage:
    turn: int | None
    lines: list[ScriptLine]


@dataclass
class Haul:
    seat: int
    winner: str
    thingies: int


def scenes_of(session: GameSession) -> list[tuple[Scene, str]]:
    """Each scene in which something happened, with its first words."""
    entries = Entry.objects.filter(scene=OuterRef("pk"), withdrawn=False).order_by("pk")
    rows = Scene.objects.filter(Exists(entries), session=session, withdrawn=False).order_by("number")
    scenes = list(rows.annotate(opening=Subquery(entries.values("text")[:1])))
    openings = read_strings([(session.pk, scene.opening) for scene in scenes])
    return list(zip(scenes, openings, strict=True))


def entries_of(scene: Scene) -> QuerySet[Entry]:
    return scene.entries.filter(withdrawn=False).order_by("pk")


def passages(scene: Scene, entries: Iterable[Entry]) -> list[Passage]:
    lines = {entry.pk: ScriptLine(entry) for entry in entries}
    awards = list(Award.objects.filter(entry__in=lines, withdrawn=False).order_by("pk"))
    read_records([*(line.entry for line in lines.values()), *awards])
    for award in awards:
        assert award.entry_id is not None
        line = lines[award.entry_id]
        (line.claims if award.giver_seat is None else line.gifts).append(award)
    later = set(entries_of(scene).filter(number=None, about__isnull=False).values_list("kind", "about"))
    for line in lines.values():
        line.overruled = (EntryKind.OVERRULING, line.entry.number) in later
        line.lasting = line.entry.lasting or (EntryKind.ASIDE, line.entry.number) in later
    _link_interludes(scene, [line for line in lines.values() if line.entry.interlude])
    turns = groupby(lines.values(), lambda line: line.entry.turn)
    return [Passage(turn, _answers_after_questions(list(group))) for turn, group in turns]


def _link_interludes(scene: Scene, lines: Sequence[ScriptLine]) -> None:
    """Each link goes on the last line that its interlude has so far, which in the end is the outcome."""
    last = {line.entry.interlude: line for line in lines}
    if last:
        for child in GameSession.objects.filter(parent=scene.session_id, child_number__in=last):
            last[child.child_number].child = child


def _answers_after_questions(lines: Sequence[ScriptLine]) -> list[ScriptLine]:
    """Questions may all come first. Each moves down to its answer, as answers build on each other."""
    answered = {line.entry.about: line.entry.pk for line in lines if line.entry.kind == EntryKind.ANSWER}

    def place(line: ScriptLine) -> tuple[int, int]:
        entry = line.entry
        return answered.get(
            entry.number, entry.pk
        ) if entry.kind == EntryKind.QUESTION else entry.pk, entry.pk

    return sorted(lines, key=place)


def _hauls(awards: QuerySet[Award]) -> list[Haul]:
    totals: dict[int, int] = defaultdict(int)
    names = {}
    for award in read_records(awards.filter(withdrawn=False).order_by("pk")):
        totals[award.seat] += award.thingies
        names[award.seat] = award.winner
    return sorted((Haul(seat, names[seat], totals[seat]) for seat in totals), key=lambda haul: -haul.thingies)


def scene_hauls(scene: Scene) -> list[Haul]:
    return _hauls(scene.awards.exclude(kind=AwardKind.FINAL))


def final_seven(session: GameSession) -> list[Haul]:
    return _hauls(Award.objects.filter(session=session, kind=AwardKind.FINAL))
