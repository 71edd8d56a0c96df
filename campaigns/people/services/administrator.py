"""The one-time link that makes a new site's administrator."""

from django.db import transaction
from django.urls import reverse

from campaigns.kernel.refusal import Unseen
from campaigns.models import Purpose, SecretLink, User
from campaigns.people.services import accounts, links

_LINK_USED = "This link has been used, or a later start of the server has printed a newer one."


@transaction.atomic
def administrator_link() -> str | None:
    """A fresh link for the server to print as it starts, or None once the site has an administrator."""
    SecretLink.objects.filter(purpose=Purpose.ADMINISTRATOR).delete()
    if _has_one():
        return None
    return links.absolute(reverse("first_administrator", args=[links.issue(Purpose.ADMINISTRATOR)]))


def check(code: str) -> None:
    if _has_one() or not links.matching(Purpose.ADMINISTRATOR, code).exists():
        raise Unseen(_LINK_USED)


@transaction.atomic
def appoint(code: str, user: User) -> None:
    """The account may be new and unsaved."""
    if _has_one() or not links.spend(Purpose.ADMINISTRATOR, code):
        raise Unseen(_LINK_USED)
    user.is_staff = user.is_superuser = True
    accounts.save_account(user)


def _has_one() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()
