"""A character's fights, for its sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import cast

from campaigns.kernel.grammar import counted, listed
from characters.models import Character
from characters.services.career import Outcome, Outing
from decks.models import Bout, Hit

_VERBS = {"won": "Beat", "lost": "Lost to", "drawn": "Drew with"}
_OBSTACLES_ALONE = {"won": "Got past", "lost": "Came to grief among", "drawn": "Turned back from"}


def fights(character: Character) -> Iterator[Outing]:
    """An expedition tells of its own fights."""
    own = Bout.objects.filter(character=character).exclude(session__parent__game="expedition")
    sessions = own.values("session")
    others, knockouts = defaultdict(list), defaultdict(list)
    for bout in Bout.objects.filter(session__in=sessions).select_related("member").order_by("seat"):
        others[bout.session_id].append(bout)
    for hit in Hit.objects.filter(session__in=sessions, knockout=True, withdrawn=False).order_by("pk"):
        knockouts[hit.session_id, hit.seat].append(hit.target_seat)
    for bout in {each.session_id: each for each in own.select_related("session")}.values():
        everyone = others[bout.session_id]
        felled = [each for each in everyone if each.seat in knockouts[bout.session_id, bout.seat]]
        yield Outing(
            bout.session,
            cast(Outcome, bout.outcome),
            _summary(bout, [each for each in everyone if each.team != bout.team]),
            (f"Put out {_names(felled)}",) if felled else (),
        )


def _summary(bout: Bout, enemies: list[Bout]) -> str:
    fate = ", and was put out" if bout.put_out else ""
    if not enemies:
        return f"{_OBSTACLES_ALONE[bout.outcome]} the obstacles{fate}."
    rounds = f" in {counted(bout.rounds, 'round')}" if bout.rounds else ""
    return (
        f"{_VERBS[bout.outcome]} {_names(enemies)}{rounds}, dealing {bout.damage_dealt or 'no'} damage{fate}."
    )


def _names(bouts: list[Bout]) -> str:
    """A monster's seat is named after its deck, so those of one kind are counted."""
    return listed(
        name
        if count == 1
        else counted(count, name, f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else "")
        for name, count in Counter(each.shown_name for each in bouts).items()
    )
