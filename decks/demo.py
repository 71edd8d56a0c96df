"""The demo's fight. A bot chooses the players' cards."""

from campaigns.first_steps import showcase
from campaigns.first_steps.company import Company
from characters.services.sheets import characters_of
from decks.rules.library.places import ROPE_BRIDGE

PARTY = ("Dov", "Cleo", "Ada")


@showcase.evening(days_ago=14)
def fight(company: Company) -> None:
    seats = {name: {"character": characters_of(company.members[name])[0].key} for name in PARTY}
    title = "A Disagreement About a Toll"
    table = company.sit_down("combat", title, seats, encounter=ROPE_BRIDGE.name, tempo="brisk")
    table.play_out(lambda seat: table.advice("steady", seat))
    table.score()
    table.recap(
        table.seat("Cleo"),
        "The toll was one coin. We had one coin. Dov felt that it was the principle of the thing. "
        "Afterwards it turned out that we had been on the right side of the bridge to begin with.",
    )
    table.recap(table.seat("Dov"), "They had stitching. I saw it. Nobody else was close enough.")
