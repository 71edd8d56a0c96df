"""The book's part on the seasons that have been closed."""

from collections.abc import Iterator

from campaigns.chronicle.services.champions import Champion, honours_of
from campaigns.declarations.book import Block, Heading, Paragraph, Portrait, Portraits, Scores
from campaigns.kernel.grammar import listed
from campaigns.models import Campaign
from campaigns.play.game_cards import game_card


def champions(campaign: Campaign) -> Iterator[Block]:
    for honours in honours_of(campaign.pk):
        yield Heading(3, honours.season.name, over=f"Season {honours.number}")
        if not honours.champions:
            yield Paragraph("Nobody won a thing.")
            continue
        if faces := [Portrait(each.portrait, each.name) for each in honours.champions if each.portrait]:
            yield Portraits(faces)
        rows = [_row(game_card(each.game).title, each.champions) for each in honours.games]
        yield Scores(("Game", "Champion", "Wins"), [_row("All games", honours.champions), *rows])


def _row(title: str, group: list[Champion]) -> tuple[str, str, str]:
    return title, listed(each.name for each in group), str(group[0].wins)
