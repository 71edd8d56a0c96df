"""Makes our side's tables, in a process with the server's settings. Every earlier move is really played."""

import json
import sys
import uuid

import django

django.setup()

from django.db import transaction  # noqa: E402

from campaigns.access import Actor  # noqa: E402
from campaigns.models import Campaign, GameSession, Member, Token, User  # noqa: E402
from campaigns.play import pipeline, sessions, store  # noqa: E402

AREAS = (0, 1, 3, 4)


def move_for(seat: int, made: int) -> str:
    """The same moves as `moveFor` in race.js."""
    path = [(4, 1), (3, 1)]
    for _ in range(AREAS[seat]):
        path = [(-r, q + r) for q, r in path]
    return ">".join(f"{q},{r}" for q, r in (path[::-1] if made % 2 else path))


class SeededTable:
    @transaction.atomic
    def __init__(self) -> None:
        campaign = Campaign.objects.create(name="Benchmark")
        self.users = [User.objects.create(username=uuid.uuid4().hex[:12]) for _ in AREAS]
        members = [
            Member.objects.create(campaign=campaign, user=user, number=number, name=f"Player {number}")
            for number, user in enumerate(self.users, 1)
        ]
        self.tokens = [Token.objects.create(user=user, name="Benchmark")[1] for user in self.users]
        seats = [{"user": user.username} for user in self.users]
        asked = sessions.NewSession("board", options={"stall_rule": False}, seats=seats)
        self.session: GameSession = sessions.open_session(members[0], asked)
        self.seq = self.session.seq

    def next_move(self) -> pipeline.Submission:
        position = store.position_at(self.session, self.seq)
        offer_id, offer = next(each for each in position.open_offers() if each[1].type == "move")
        args = {"step": move_for(offer.seat, len(position.state.position.turn.steps))}
        return pipeline.Submission(
            self.session.pk, Actor(self.users[offer.seat]), offer_id, args, str(uuid.uuid4())
        )


def play(tables: list[SeededTable], moves: int) -> None:
    for _ in range(moves):
        for table, seq in zip(
            tables, pipeline.submit_all([each.next_move() for each in tables]), strict=True
        ):
            if isinstance(seq, Exception):
                raise seq
            table.seq = seq


if __name__ == "__main__":
    groups = []
    for count, moves in json.loads(sys.argv[1]):
        play(tables := [SeededTable() for _ in range(count)], moves)
        groups.append([{"id": str(table.session.pk), "tokens": table.tokens} for table in tables])
    print(json.dumps(groups))
