"""The demo's two stories. Their words are in the files beside this one."""

from pathlib import Path

import msgspec

from campaigns.first_steps import showcase
from campaigns.first_steps.company import Company
from characters.demo.acting import Acting
from characters.demo.screenplay import Screenplay
from characters.services.making import make_character


def _perform(company: Company, file: str) -> None:
    play = msgspec.toml.decode(Path(__file__).with_name(file).read_bytes(), type=Screenplay)
    for name, draft in play.characters.items():
        make_character(company.members[name], draft)
    seats: dict[str, dict[str, str]] = {name: {} for name in showcase.PLAYERS}
    table = company.sit_down("story", play.title, seats, level_down=True, together=True, interludes=True)
    Acting(table).perform(play)


@showcase.evening(days_ago=28)
def the_other_shoe(company: Company) -> None:
    _perform(company, "the-other-shoe.toml")


@showcase.evening(days_ago=7)
def night_falls(company: Company) -> None:
    _perform(company, "night-falls.toml")
