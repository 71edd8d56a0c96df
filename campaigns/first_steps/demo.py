"""What the demo's players do between games."""

from campaigns.chronicle.services import seasons
from campaigns.first_steps import showcase
from campaigns.first_steps.company import Company
from campaigns.play import chat

TALK = (
    ("Ada", "I have closed the season. The cup is on the shelf, and I would ask you not to drink from it."),
    ("Bram", "Too late."),
    ("Cleo", "Expedition next? I have packed a rope and a grudge."),
    ("Dov", "I can do any evening that does not involve a shoe."),
)


@showcase.evening(days_ago=5)
def a_season_ends(company: Company) -> None:
    owner = company.members["Ada"]
    seasons.close(owner, "The Month of the Shoe")
    for name, words in TALK:
        chat.say(owner.campaign, company.members[name], words)
