"""Writes an expedition's stops and rewards as they happen."""

from functools import partial

from campaigns.play.recording import Recording
from decks.expedition.models import Reward, Stop
from decks.expedition.rules import events as log


def record(step: Recording) -> None:
    for event in step.events:
        reward = partial(_add_reward, step, event.seat)
        match what := event.what:
            case log.ExpeditionStopReached(kind="obstacle" | "event" | "camp"):
                step.add(
                    Stop, number=what.number, kind=what.kind, name=what.name, outcome=Stop.Outcome.VISITED
                )
            case log.ExpeditionFightEnded():
                step.add(
                    Stop,
                    number=what.number,
                    kind=what.kind,
                    name=what.name,
                    outcome=what.outcome,
                    child_number=what.child_number,
                )
            case log.ExpeditionCardTaken():
                reward(Reward.Kind.CARD, what.card, what.instead_of)
            case log.ExpeditionTrackTaken():
                reward(Reward.Kind.TRACK, what.track, what.instead_of or "")
            case log.ExpeditionCardImproved():
                reward(Reward.Kind.IMPROVEMENT, what.into, what.card)


def _add_reward(step: Recording, seat: int | None, kind: Reward.Kind, gained: str, given_up: str) -> None:
    step.add(Reward, seat=seat, member=step.member(seat), kind=kind, gained=gained, given_up=given_up)
