from django import template
from django.contrib.auth.models import AnonymousUser

from campaigns.first_steps.pages import may_enter_as_guest
from campaigns.first_steps.practice import TASTERS
from campaigns.first_steps.services.guest_cleanup import days_kept
from campaigns.models import User

register = template.Library()
register.filter(days_kept)


@register.filter
def may_try(user: User | AnonymousUser, game: str) -> bool:
    return game in TASTERS and may_enter_as_guest(user)
