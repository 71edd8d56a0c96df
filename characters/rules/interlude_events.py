"""What the log says of an interlude."""

from campaigns.kernel import Happening, Text, who
from campaigns.kernel.grammar import listed
from characters.rules.events import StoryEntry
from characters.rules.setup import InterludeGame

CONTESTS: dict[InterludeGame, str] = {"combat": "fight", "board": "race"}


class StoryInterludeProposed(StoryEntry, frozen=True, kw_only=True, tag="interlude_proposed"):
    """The text is the stakes."""

    number: int
    game: InterludeGame
    foes: list[str]
    against: list[int]
    portrait: str | None = None
    """For an encounter."""

    def wish(self) -> str:
        how = "would settle it with cards" if self.game == "combat" else "would race for it"
        foes = listed([*self.foes, *map(who, self.against)])
        return f"{how}, against {foes}" if foes else how

    def sentence(self) -> str:
        return f"{who(self.seat)} {self.wish()}. At stake: {self.text}"


class StoryInterludeVoted(Happening, frozen=True, tag="interlude_voted"):
    seat: int
    agree: bool

    def sentence(self) -> str:
        return f"{who(self.seat)} {'agrees' if self.agree else 'would rather go on with the story'}."


class StoryInterludeDecided(Happening, frozen=True, kw_only=True, tag="interlude_decided"):
    number: int
    game: InterludeGame
    agreed: bool
    watching: list[int] = []
    """The players for whom the game has no seat."""

    def sentence(self) -> str:
        if not self.agreed:
            return f"It does not come to a {CONTESTS[self.game]}."
        no_room = f" There is no room for {listed(map(who, self.watching))}." if self.watching else ""
        return f"The story stops for a {CONTESTS[self.game]}.{no_room}"


class StoryInterludeEnded(Happening, frozen=True, kw_only=True, tag="interlude_ended"):
    """Unless it was called off, the text is a new lasting fact, and each winner has gained a Thingie."""

    number: int
    game: InterludeGame
    called_off: bool
    entry: int | None = None
    text: Text | None = None
    winners: list[int] = []
    beaten: list[int] = []

    def sentence(self) -> str:
        return self.text or f"The {CONTESTS[self.game]} is called off, and nothing is settled."
