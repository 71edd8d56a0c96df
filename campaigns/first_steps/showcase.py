"""The demo campaign. Each game's app adds its evenings to it, in a module named `demo`."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from campaigns.access import Actor
from campaigns.chronicle.services import public_links, seasons
from campaigns.first_steps.company import Company
from campaigns.first_steps.models import Showcase
from campaigns.models import Due, Member, Role, User
from campaigns.people.services import membership
from campaigns.play import chat

NAME = "Four Imaginary Friends"
ABOUT = (
    "Ada, Bram, Cleo and Dov do not exist, but they have had a wonderful month. "
    "Every move went through the real rules; the dice and the calendar were rigged."
)
PLAYERS = ("Ada", "Bram", "Cleo", "Dov")
TALK = (
    ("Ada", "I have closed the season. The cup is on the shelf, and I would ask you not to drink from it."),
    ("Bram", "Too late."),
    ("Cleo", "Expedition next? I have packed a rope and a grudge."),
    ("Dov", "I can do any evening that does not involve a shoe."),
)

Evening = Callable[[Company], None]
_evenings: list[tuple[int, Evening]] = []


def evening(days_ago: int) -> Callable[[Evening], Evening]:
    def register(play: Evening) -> Evening:
        _evenings.append((days_ago, play))
        return play

    return register


def evenings() -> list[tuple[int, Evening]]:
    """The earliest first."""
    autodiscover_modules("demo")
    return sorted(_evenings, key=lambda each: -each[0])


@transaction.atomic
def load() -> bool:
    """Returns whether there was anything to do."""
    if Showcase.objects.exists():
        return False
    tonight = timezone.now().replace(hour=19, minute=30)
    company = Company(tonight - timedelta(days=max((days for days, _ in evenings()), default=0) + 1))
    with company.pretending():
        owner = gather(company)
        for days_ago, play in evenings():
            company.now = tonight - timedelta(days=days_ago)
            # Each evening has its own seed, so that a change to one game leaves the others' as they were.
            company.chance.seed(days_ago)
            play(company)
    # Scoring and bots' moves were done above, and made-up players need no reminders.
    Due.objects.filter(session__campaign=owner.campaign).delete()
    User.objects.filter(memberships__campaign=owner.campaign).update(is_active=False)
    public_links.publish(owner)
    Showcase.objects.create(campaign=owner.campaign)
    return True


def gather(company: Company) -> Member:
    """The players have no password or mail address, and random usernames that nobody real would want."""
    first, *others = (
        User.objects.create_user(f"demo-{name.lower()}-{secrets.token_hex(3)}", name=name) for name in PLAYERS
    )
    owner = membership.found_campaign(Actor(first), NAME, ABOUT)
    members = [owner, *(membership.admit(owner.campaign, each, Role.PLAYER) for each in others)]
    company.members = {member.name: member for member in members}
    return owner


@evening(days_ago=5)
def a_season_ends(company: Company) -> None:
    owner = company.members["Ada"]
    seasons.close(owner, "The Month of the Shoe")
    for name, words in TALK:
        chat.say(owner.campaign, company.members[name], words)
