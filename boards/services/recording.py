"""Writes play records from a step's events, and each seat's finish when the race is scored."""

from typing import Any

import msgspec

from boards.models import Clear, Finish, Proposal, Punishment, Verdict, Violation, Vote
from boards.rules import events
from campaigns.kernel import Score, who
from campaigns.play.adapter import Seating
from campaigns.play.recording import Recording
from characters.services import heroes

_MOTIONS: dict[str, Any] = {"proposal": Proposal, "punishment": Punishment, "clear": Clear}


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _by(step: Recording, seat: int) -> dict[str, Any]:
    return {"seat": seat, "author": step.member(seat), "author_name": who(seat)}


def _proposal(step: Recording, event: events.NoteProposed) -> None:
    rule = event.rule
    step.add(
        Proposal,
        **_by(step, event.author),
        motion=event.motion,
        rewrites=event.rewrites,
        text=rule.text,
        wording="\n".join(event.wording),
        clauses=_plain(rule.clauses),
        rounds=rule.rounds,
        punishment=_plain(rule.punishment.effects if rule.punishment else ()),
        forfeit=rule.forfeit or "",
    )


def _violation(step: Recording, event: events.NoteBroken) -> None:
    step.add(
        Violation,
        motion=event.motion,
        note=event.note,
        text=event.text,
        offender_seat=event.offender,
        offender=step.member(event.offender),
        offender_name=who(event.offender),
        accuser_seat=event.accuser,
        accuser=step.member(event.accuser),
    )


def _punishment(step: Recording, event: events.PunishmentProposed) -> None:
    step.add(
        Punishment,
        **_by(step, event.author),
        motion=event.motion,
        rewrites=event.rewrites,
        note=event.note,
        text=event.text,
        offender_seat=event.offender,
        offender=step.member(event.offender),
        wording=event.wording,
        effects=_plain(event.punishment.effects),
        forfeit=event.punishment.forfeit or "",
    )


def _verdict(step: Recording, event: events.BoardVoteClosed) -> None:
    wordings = _MOTIONS[event.kind].objects.filter(session=step.session, motion=event.motion, withdrawn=False)
    posted = (each.what for each in step.events if isinstance(each.what, events.NotePosted))
    note = next((each.note for each in posted if each.motion == event.motion), None)
    tally, motion = event.tally, {event.kind: wordings.latest("rewrites")}
    verdict = step.add(Verdict, passed=tally.passed, die=tally.die, note=note, **motion)
    for choice, seats in (("yea", tally.yea), ("nay", tally.nay), ("absent", tally.absent)):
        for seat in seats:
            voter = {"seat": seat, "member": step.member(seat), "name": who(seat)}
            step.add(Vote, verdict=verdict, choice=choice, cost=list(event.stakes.get(seat, ())), **voter)


def record(step: Recording) -> None:
    for event in step.events:
        match event.what:
            case events.NoteProposed():
                _proposal(step, event.what)
            case events.NoteBroken():
                _violation(step, event.what)
            case events.PunishmentProposed():
                _punishment(step, event.what)
            case events.ClearCalled(motion=motion, seat=seat):
                step.add(Clear, motion=motion, **_by(step, seat))
            case events.BoardVoteClosed():
                _verdict(step, event.what)


def settle(seating: Seating, score: Score) -> None:
    standings = [(seat in score.winners, points) for seat, points in enumerate(score.scores)]
    Finish.objects.bulk_create(
        Finish(**columns, points=points, won=won, place=1 + sum(each > (won, points) for each in standings))
        for (won, points), columns in zip(standings, heroes.seat_columns(seating), strict=True)
    )
    heroes.count_session(seating)
