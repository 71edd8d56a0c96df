"""The arguments of each type of offer."""

from boards.rules.language import DEFAULT_PUNISHMENT, Clause, NoteEffect, NotePunishment, NoteRule
from campaigns.kernel import Command, Prose


class BoardMove(Command, frozen=True):
    step: str
    then: str = ""


class BoardPropose(Command, frozen=True):
    text: Prose
    clauses: tuple[Clause, ...] = ()
    rounds: int | None = None
    punishment: tuple[NoteEffect, ...] = ()
    forfeit: Prose | None = None
    replaces: int | None = None

    def rule(self) -> NoteRule:
        forfeit = self.forfeit.ref if self.forfeit else None
        punishment = NotePunishment(self.punishment, forfeit) if self.punishment else None
        return NoteRule(self.text.ref, self.clauses, self.rounds, punishment, forfeit, self.replaces)


class BoardDecline(Command, frozen=True):
    pass


class BoardPunish(Command, frozen=True):
    preset: str | None = None
    effects: tuple[NoteEffect, ...] = ()
    forfeit: Prose | None = None

    def punishment(self, stored: NotePunishment | None) -> NotePunishment:
        """What was asked for; failing that the stored punishment, and failing that the default."""
        effects = self.effects or PRESETS.get(self.preset or "", ())
        if self.forfeit:
            if all(effect.kind != "forfeit" for effect in effects):
                effects += (NoteEffect("forfeit"),)
            return NotePunishment(effects, self.forfeit.ref)
        if effects:
            return NotePunishment(effects, stored.forfeit if stored else None)
        return stored or DEFAULT_PUNISHMENT


class BoardVote(Command, frozen=True):
    vote: str


class BoardAccuse(Command, frozen=True):
    note: int
    offender: int


class BoardCallClear(Command, frozen=True):
    pass


PRESETS = {
    "fewer_moves": (NoteEffect("fewer_moves", 2),),
    "pieces_home": (NoteEffect("pieces_home"),),
    "skip_turn": (NoteEffect("skip_turn"),),
    "lose_point": (NoteEffect("lose_point"),),
    "lose_proposal": (NoteEffect("lose_proposal"),),
}

COMMANDS: dict[str, type[Command]] = {
    "move": BoardMove,
    "propose": BoardPropose,
    "rewrite": BoardPropose,
    "decline": BoardDecline,
    "punish": BoardPunish,
    "vote": BoardVote,
    "accuse": BoardAccuse,
    "call_clear": BoardCallClear,
}
