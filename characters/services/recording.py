"""Turns a step's public events into play records."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from campaigns.kernel import Event, who
from campaigns.models import GameSession
from campaigns.play.recording import Recording
from characters.models import Award, AwardKind, Character, Entry, EntryKind, Scene, Summoning
from characters.rules import events as told
from characters.rules import incidents, interlude_events
from characters.rules.events import Face
from characters.rules.state import StoryState
from characters.rules.summoning import NEW_NPC

ASIDES = (
    incidents.StoryAgreed,
    incidents.StoryAttendance,
    incidents.StoryChallenged,
    incidents.StoryConfessed,
    told.StoryDrawbackReplaced,
    incidents.StoryHesitated,
    incidents.StoryInvaded,
    incidents.StoryLevelledDown,
    incidents.StoryPanicked,
    told.StoryStruck,
)
"""What is worth a stage direction when the scene is reread."""


def npc_key(session: GameSession, key: str) -> str:
    """The rules number new NPCs within the session. The cast needs a key that is unique in the campaign."""
    return f"session-{session.number}-npc-{key.removeprefix(NEW_NPC)}" if key.startswith(NEW_NPC) else key


def dice_of(waves: Sequence[Sequence[int]], outcomes: Sequence[Sequence[Face]]) -> list[list[dict[str, Any]]]:
    return [
        [{"face": face, "outcome": outcome} for face, outcome in zip(*wave, strict=True)]
        for wave in zip(waves, outcomes, strict=True)
    ]


def _role(said: told.StoryEntry) -> tuple[EntryKind, str, int | None]:
    """A line's kind, its cue, and the entry that it is about."""
    match said:
        case told.StoryDeclared():
            return EntryKind.ACTION, f"as {said.character}, {said.word} {said.inability.lower()}", None
        case told.StorySummoned():
            return EntryKind.SUMMONS, f"{'summons' if said.npc else 'steps in as'} {said.name}", None
        case interlude_events.StoryInterludeProposed():
            return EntryKind.ASIDE, said.wish(), None
        case told.StoryAsked():
            return EntryKind.QUESTION, "", None
        case told.StoryAnswered():
            return EntryKind.ANSWER, "", said.question
        case told.StoryConsequence():
            return EntryKind.CONSEQUENCE, "", None
        case told.StoryRewritten():
            return EntryKind.REWRITE, "rewrites", said.fact
        case told.StoryAccused():
            return EntryKind.ACCUSATION, f"rounds on {who(said.whom)}", None
        case told.StoryRuleSuggested():
            return EntryKind.SUGGESTION, "would amend the laws of reality", None
        case _:
            return EntryKind.PROCLAMATION, "", None


class Recorder:
    def __init__(self, step: Recording) -> None:
        self.step = step
        self.state: StoryState = step.state

    @cached_property
    def scene(self) -> Scene:
        return Scene.objects.filter(session=self.step.session, withdrawn=False).latest("seq")

    @cached_property
    def characters(self) -> dict[str, int]:
        keys = [player.sheet.key for player in self.state.players]
        rows = Character.objects.filter(campaign=self.step.session.campaign_id, key__in=keys)
        return dict(rows.values_list("key", "pk"))

    def record(self) -> None:
        # The map is drawn and first invaded before there is any scene to write in.
        begun = self.state.scene > 0 and told.StorySceneBegan(1) not in [
            each.what for each in self.step.events
        ]
        for event in self.step.events:
            if isinstance(event.what, told.StorySceneBegan):
                self.scene, begun = self.step.add(Scene, number=event.what.scene), True
            elif begun:
                self._write(event)

    def _write(self, event: Event) -> None:
        match what := event.what:
            case told.StoryEntry():
                self._line(what)
            case told.StoryRolled():
                cue = "on real dice" if what.real else ""
                dice = dice_of(what.waves, what.outcomes)
                self._direction(event, EntryKind.ROLL, turn=what.turn, cue=cue, dice=dice)
            case told.StoryAwarded():
                entries = self._entries(*(gift.entry for gift in what.gifts))
                for gift in what.gifts:
                    given = {"giver_seat": gift.giver, "giver": who(gift.giver)}
                    self._award(gift.to, what.kind, what.each, entry_id=entries.get(gift.entry), **given)
            case told.StoryClaimed():
                claimed = {"entry_id": self._entries(what.entry).get(what.entry), "drawback": what.drawback}
                self._award(what.seat, what.kind, 1, **claimed)
                if what.summoner is not None:
                    self._award(what.summoner, AwardKind.SUMMONER, 1, **claimed)
            case incidents.StoryChallengeDecided() if what.upheld and what.claim is None:
                self._direction(event, EntryKind.OVERRULING, about=what.entry)
            case incidents.StoryChallengeDecided():
                self._direction(event, EntryKind.ASIDE)
                for seat in (what.author, what.summoner) if what.upheld else ():
                    if seat is not None:
                        entry = self._entries(what.entry).get(what.entry)
                        self._award(seat, AwardKind.TAKEN_BACK, -1, entry_id=entry)
            case interlude_events.StoryInterludeEnded(called_off=False):
                self._outcome(what)
            case interlude_events.StoryInterludeDecided() | interlude_events.StoryInterludeEnded():
                self._direction(event, EntryKind.ASIDE, interlude=what.number)
            case incidents.StoryFactKept():
                self._direction(event, EntryKind.ASIDE, about=what.fact)
            case _ if isinstance(what, ASIDES) or (isinstance(what, told.StoryHindered) and what.facts):
                self._direction(event, EntryKind.ASIDE)

    def _holder(self, seat: int) -> dict[str, Any]:
        character = self.characters.get(self.state.players[seat].sheet.key)
        return {
            "scene": self.scene,
            "seat": seat,
            "member": self.step.member(seat),
            "character_id": character,
        }

    def _entries(self, *numbers: int | None) -> dict[int | None, int]:
        rows = Entry.objects.filter(session=self.step.session, withdrawn=False)
        return dict(rows.filter(number__in=[each for each in numbers if each]).values_list("number", "pk"))

    def _line(self, said: told.StoryEntry) -> None:
        kind, cue, about = _role(said)
        self.step.add(
            Entry,
            number=said.entry,
            turn=said.turn,
            kind=kind,
            speaker=who(said.seat),
            cue=cue,
            text=said.text,
            about=about,
            lasting=getattr(said, "lasting", False),
            interlude=said.number if isinstance(said, interlude_events.StoryInterludeProposed) else None,
            **self._holder(said.seat),
        )
        if isinstance(said, told.StorySummoned):
            self.step.add(
                Summoning,
                scene=self.scene,
                turn=said.turn,
                seat=said.seat,
                member=self.step.member(said.seat),
                npc_key=npc_key(self.step.session, said.npc or ""),
                name=said.name,
                goal=said.text,
                inability=said.inability,
                rank=said.rank,
                drawback=said.drawback,
            )

    def _outcome(self, ended: interlude_events.StoryInterludeEnded) -> None:
        """It uses kinds of entry and award that exist, because clients were promised no others."""
        entry = self.step.add(
            Entry,
            scene=self.scene,
            number=ended.entry,
            kind=EntryKind.PROCLAMATION,
            text=ended.text,
            lasting=True,
            interlude=ended.number,
        )
        for seat in ended.winners:
            self._award(seat, AwardKind.CONSEQUENCE, 1, entry=entry)

    def _direction(self, event: Event, kind: EntryKind, **columns: Any) -> None:
        columns.setdefault("turn", self.state.turn.number if self.state.turn else None)
        self.step.add(
            Entry, scene=self.scene, kind=kind, seat=event.seat, text=event.what.sentence(), **columns
        )

    def _award(self, seat: int, kind: str, thingies: int, **columns: Any) -> None:
        self.step.add(Award, kind=kind, thingies=thingies, winner=who(seat), **self._holder(seat), **columns)
