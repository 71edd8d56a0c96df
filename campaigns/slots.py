"""The places where an installed app adds itself to the site's pages.

An app declares any of these lists on its `AppConfig`:

    play_links, world_links, party_links, chronicle_links
                     Links under one of a campaign's four tabs. Their URL takes the campaign's id.
    campaign_tabs    Further tabs, after those four. Their URL takes the campaign's id.
    campaign_panels  Panels on a campaign's front page.
    stage_panels     Panels side by side on the dark stage above them. They may hold no form.
    home_panels      Panels on the home page.
    home_foot_panels  Panels on the home page, below the campaigns.
    settings_panels  Panels on a campaign's settings page.
    house_rule_panels  Panels beside a campaign's house rules.
    landing_panels   Panels on the landing page, for someone who is not logged in.
    account_tabs     Links in account settings.
    footer_links     Links at the foot of every page.
    character_panels  Panels on a character's page, in the story game.
    career_parts     CareerParts: what a character did in its games, for the sheet, the API and the book.
    game_cards       GameCards, in place of those that are made from its games' adapters.
"""

from dataclasses import dataclass
from typing import Any

from django.apps import apps


@dataclass(frozen=True)
class Link:
    title: str
    url_name: str
    icon: str = ""
    order: int = 50
    owners_only: bool = False


@dataclass(frozen=True)
class Panel:
    template: str
    context: str = ""
    """The dotted path of a function that returns the template's context, or None to show nothing.

    It is given the `Member` on a campaign's page, and the user on any other."""
    aside: bool = False
    order: int = 50


@dataclass(frozen=True)
class CareerPart:
    outings: str
    """The dotted path of a function from a `Character` to `characters.services.career.Outing`s."""
    order: int = 50
    book: str = ""
    """The dotted path of a function from a `Character` to more blocks for its entry in the book."""


@dataclass(frozen=True)
class GameCard:
    """How a game is introduced on the landing page and listed among the rulebooks."""

    name: str
    title: str
    pitch: str
    players: str
    rules_url_name: str = ""
    icon: str = "dice"
    order: int = 50
    cover: str = ""
    """The static path of a picture, 12 wide by 5 high."""
    rulebook: str = ""
    """A URL, for a card with no `rules_url_name`."""


def declared(slot: str) -> list[Any]:
    found = [each for app in apps.get_app_configs() for each in getattr(app, slot, ())]
    return sorted(found, key=lambda each: each.order)
