"""The demo's fight. A bot chooses the players' cards."""

from campaigns.first_steps import showcase
from campaigns.first_steps.company import Company
from decks.rules.library.places import ROPE_BRIDGE

PARTY = {"Dov": {"deck": "Fighter"}, "Cleo": {"deck": "Rogue"}, "Ada": {"deck": "Cleric"}}


@showcase.evening(days_ago=14)
def fight(company: Company) -> None:
    table = company.sit_down("combat", "A Disagreement About a Toll", PARTY, encounter=ROPE_BRIDGE.name)
    table.play_out(lambda seat: table.advice("steady", seat))
    table.score()
    table.recap(
        table.seat("Cleo"),
        "The toll was one coin. We had one coin. Dov felt that it was the principle of the thing. "
        "Afterwards it turned out that we had been on the right side of the bridge to begin with.",
    )
    table.recap(table.seat("Dov"), "They had stitching. I saw it. Nobody else was close enough.")
