from collections.abc import Iterator

from campaigns.chronicle import models
from campaigns.chronicle.services.book.champions import champions
from campaigns.declarations.archive import AUTHORED, Kept, LeftOut
from campaigns.declarations.book import Block, Quotation
from campaigns.models import GameSession


def recaps(session: GameSession) -> Iterator[Block]:
    for recap in session.recaps.select_related("author").order_by("pk"):
        yield Quotation(recap.words, recap.author.name if recap.author else "")


ARCHIVED = [
    Kept(models.Recap, f"{AUTHORED} session words"),
    Kept(models.Cliffhanger, f"{AUTHORED} session words"),
    Kept(models.Season, f"{AUTHORED} name last_result", order=("last_result",)),
    LeftOut(models.PublicLink, "It is a credential, and its link leads to this server."),
]
BOOK_PREFACES = [recaps]
BOOK_PARTS = [(60, "The champions", champions)]
