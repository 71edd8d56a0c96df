"""Drawbacks that are added and removed between sessions."""

from campaigns.kernel import Refusal
from campaigns.models import Member
from characters.models import Character, Drawback, Npc, Source

MOST_OWN = 20


def add_drawback(author: Member, holder: Character | Npc, text: str) -> Drawback:
    """Play may add any number. Only those that are typed in here count towards the limit."""
    if holder.drawbacks.filter(source=Source.OWN, session=None).count() >= MOST_OWN:
        raise Refusal(
            "too_many_drawbacks", f"{MOST_OWN} invented Drawbacks are the most that anyone can bear."
        )
    return holder.drawbacks.create(campaign=holder.campaign, author=author, text=text)


def remove_drawback(drawback: Drawback) -> None:
    own = drawback.character.drawbacks.filter(source=Source.OWN, scar=False) if drawback.character else None
    if own is not None and (drawback.source != Source.OWN or drawback.scar or own.count() == 1):
        raise Refusal(
            "drawback_needed",
            "A character keeps its first three Drawbacks and any gained in play. Reword it instead.",
        )
    drawback.delete()
