"""Bot accounts: members that a program plays by a token.

Such an account has no password and no address, and its one token is bound to its campaign and cannot
`manage`. So it has no way to log in, to make another token or to join anything else.
"""

import secrets

from django.conf import settings
from django.db import transaction
from django.utils.text import slugify

from campaigns import access, hooks
from campaigns.access import Actor
from campaigns.broadcast import access_changed
from campaigns.kernel.refusal import Conflict, Unseen
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role, Token, User
from campaigns.people.names import tidy_name
from campaigns.people.services import membership, tokens

MOST_BOTS = 50


@transaction.atomic
def make_bot(by: Member, name: str) -> tuple[Member, str]:
    """The new member and its token, which cannot be read again."""
    access.require(by, Role.OWNER)
    name = tidy_name(name)
    lock_campaign(by.campaign_id)
    bot = Member(campaign=by.campaign, number=membership.next_number(by.campaign), name=name, is_bot=True)
    return bot, _equip(by, bot)


@transaction.atomic
def replace_token(by: Member, number: int) -> tuple[Member, str]:
    """This also brings back a bot that was removed, and gives an imported one an account here."""
    access.require(by, Role.OWNER)
    lock_campaign(by.campaign_id)
    if not (bot := membership.member_numbered(by.campaign, number)).is_bot:
        raise Unseen("This campaign has no such bot.")
    return bot, _equip(by, bot)


def _equip(by: Member, bot: Member) -> str:
    if bot.user is None:
        _join(bot)
    assert bot.user
    bot.keeper = by
    bot.save(update_fields=["keeper"])
    Token.objects.filter(user=bot.user).delete()
    access_changed(bot.user.pk)
    return tokens.mint(Actor(bot.user), "Bot", scopes=("read", "play"), campaign=bot.campaign_id)[1]


def _join(bot: Member) -> None:
    if (
        settings.WICKED_RATE_LIMITS
        and membership.present(bot.campaign).filter(is_bot=True).count() >= MOST_BOTS
    ):
        raise Conflict("too_many_bots", f"A campaign may have {MOST_BOTS} bots at most. Remove one.")
    bot.name, bot.active, bot.removed_at = membership.distinct_name(bot, bot.name), True, None
    username = f"{slugify(bot.name)[:20] or 'bot'}-{secrets.token_hex(4)}"
    bot.user = User.objects.create_user(username, name=bot.name)
    bot.save()
    hooks.member_joined.send(None, member=bot)
