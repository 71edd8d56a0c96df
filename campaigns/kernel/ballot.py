"""A sealed Yea, Nay or Absent vote, shared by the games and a campaign's house rules."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from campaigns.kernel.dice import Dice
from campaigns.kernel.refusal import Refusal

Vote = Literal["yea", "nay", "absent"]


class Tally(Struct, frozen=True):
    yea: tuple[int, ...]
    nay: tuple[int, ...]
    absent: tuple[int, ...]
    die: int | None
    passed: bool

    def summary(self) -> str:
        counts = f"{len(self.yea)} Yea, {len(self.nay)} Nay, {len(self.absent)} Absent"
        return counts if self.die is None else f"{counts}; the tie die shows {self.die}"


class Ballot(Struct, frozen=True):
    voters: tuple[int, ...]
    votes: dict[int, Vote] = {}

    @classmethod
    def among(cls, voters: Iterable[int]) -> "Ballot":
        return cls(tuple(voters))

    @property
    def pending(self) -> tuple[int, ...]:
        return tuple(voter for voter in self.voters if voter not in self.votes)

    def cast(self, voter: int, vote: Vote) -> "Ballot":
        if voter not in self.pending:
            raise Refusal("not_a_voter", "You have voted already, or have no vote in this.")
        return Ballot(self.voters, {**self.votes, voter: vote})

    def voting(self, vote: Vote) -> tuple[int, ...]:
        """Who voted so. Silence is Absent."""
        return tuple(voter for voter in self.voters if self.votes.get(voter, "absent") == vote)

    def tally(self, dice: Dice) -> Tally:
        """More Yeas than Nays passes. Any tie goes to a d6, and even passes."""
        yea, nay = self.voting("yea"), self.voting("nay")
        die = dice.roll() if len(yea) == len(nay) else None
        passed = len(yea) > len(nay) if die is None else die % 2 == 0
        return Tally(yea, nay, self.voting("absent"), die, passed)
