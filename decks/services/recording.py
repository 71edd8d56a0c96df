"""Writes a fight's play records: its hits as they land, and each seat's bout when it is scored."""

from campaigns.kernel import who
from campaigns.play.adapter import Seating
from campaigns.play.recording import Recording
from characters.services import heroes
from decks.models import Bout, Hit
from decks.rules.events import FightLuckChanged
from decks.rules.scene import FightScene


def record(step: Recording) -> None:
    for what in (event.what for event in step.events):
        if isinstance(what, FightLuckChanged) and what.change < 0 and what.by is not None:
            step.add(
                Hit,
                round=_round_of(step),
                seat=what.by,
                member=step.member(what.by),
                name=who(what.by),
                target_seat=what.seat,
                target_name=who(what.seat),
                card=what.card or "",
                damage=-what.change,
                knockout=what.luck < 0,
            )


def _round_of(step: Recording) -> int:
    """A blow that empties the last hand is followed by the next round in the same step."""
    rounds: int = step.state.scene.round
    return rounds - sum(event.what.type == "round_began" for event in step.events)


def settle(seating: Seating, scene: FightScene) -> None:
    Bout.objects.bulk_create(
        Bout(
            **columns,
            team=me.team,
            deck=me.deck,
            outcome=_outcome(scene, me.team),
            rounds=scene.round,
            damage_dealt=me.damage_dealt,
            luck=me.luck,
            put_out=me.out,
        )
        for me, columns in zip(scene.characters, heroes.seat_columns(seating), strict=True)
    )
    heroes.count_session(seating)


def _outcome(scene: FightScene, team: int) -> Bout.Outcome:
    """With nobody left standing, obstacles alone have beaten the party."""
    if scene.winner is None and scene.standing():
        return Bout.Outcome.DRAWN
    return Bout.Outcome.WON if scene.winner == team else Bout.Outcome.LOST
