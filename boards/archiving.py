"""The board game's rows in a campaign's archive, and its adopted notes in the book."""

from collections.abc import Iterator

from boards import models
from boards.rules.hexes import Hex
from boards.rules.language import Clause, NoteEffect
from boards.services import adopting
from campaigns.declarations.archive import AUTHORED, PLAY_RECORD, Kept
from campaigns.declarations.book import Block, Item, Items
from campaigns.models import Campaign

MOTION = f"{PLAY_RECORD} motion rewrites seat author author_name"
NOTE = {"clauses": list[Clause], "punishment": list[NoteEffect]}


def adopted_notes(campaign: Campaign) -> Iterator[Block]:
    if notes := models.AdoptedNote.objects.filter(campaign=campaign):
        yield Items([Item(" ".join(adopting.wording_of(note)), term=note.text) for note in notes])


ARCHIVED = [
    Kept(models.Proposal, f"{MOTION} text wording clauses rounds punishment forfeit", shapes=NOTE),
    Kept(
        models.Violation,
        f"{PLAY_RECORD} motion note text offender_seat offender offender_name accuser_seat accuser",
    ),
    Kept(
        models.Punishment,
        f"{MOTION} note text offender_seat offender wording effects forfeit",
        shapes={"effects": list[NoteEffect]},
    ),
    Kept(models.Clear, MOTION),
    Kept(models.Verdict, f"{PLAY_RECORD} proposal punishment clear passed die note"),
    Kept(models.Vote, f"{PLAY_RECORD} verdict seat member name choice cost", shapes={"cost": list[Hex]}),
    Kept(models.Finish, f"{PLAY_RECORD} seat member character name points place won"),
    Kept(
        models.AdoptedNote,
        f"{AUTHORED} proposal text clauses rounds punishment forfeit punishment_forfeit",
        shapes=NOTE,
    ),
]
BOOK_PARTS = [(40, "Notes on the board", adopted_notes)]
