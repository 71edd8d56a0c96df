"""Which notes can be carried into later matches, whoever sits at the table then."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from boards.rules.hexes import AREAS_USED
from boards.rules.language import MOST_NOTES, AddClause, NoteRule, NoteWho, OnClause, RepealClause
from boards.rules.state import BoardSetup, opening_position
from boards.rules.vetting import enacted
from boards.rules.wording import word_rule
from campaigns.kernel import Refusal

_FULL_TABLE = opening_position(BoardSetup(max(AREAS_USED)))


def _whos(rule: NoteRule) -> Iterator[NoteWho]:
    yield from (effect.who for effect in (rule.punishment.effects if rule.punishment else ()))
    for clause in rule.clauses:
        if not isinstance(clause, AddClause | RepealClause):
            yield from (condition.who for condition in clause.conditions if condition.who)
            yield from (each.who for each in clause.effects) if isinstance(clause, OnClause) else [clause.who]


def vet_for_adoption(rule: NoteRule, adopted: Iterable[NoteRule]) -> None:
    if rule.repeals:
        raise Refusal("not_adoptable", "A repeal belongs to the match in which it passed.")
    if any(whom.kind in ("author", "others", "seats") for whom in _whos(rule)):
        raise Refusal("not_adoptable", "That note names players, and the next match may seat others.")
    position = _FULL_TABLE
    for number, earlier in enumerate(adopted, 1):
        with suppress(Refusal):
            position = enacted(position, earlier, None, number)
    if len(position.notes) >= MOST_NOTES:
        raise Refusal(
            "too_many_notes", f"A match holds {MOST_NOTES} notes at most. Drop an adopted one first."
        )
    try:
        enacted(position, rule, None, 0)
    except Refusal as refusal:
        raise Refusal("not_adoptable", f"A match could not start with that note. {refusal.message}") from None


def adopted_wording(rule: NoteRule) -> tuple[str, ...]:
    """Refuses a rule that makes no sense, rather than word it."""
    vet_for_adoption(rule, ())
    return word_rule(_FULL_TABLE, rule, None)
