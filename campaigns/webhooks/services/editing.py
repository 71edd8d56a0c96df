"""What owners do with webhooks, and players with their mentions. Pages, REST and admin all come here."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from campaigns import access, outbound
from campaigns.kernel import Refusal
from campaigns.kernel.refusal import or_404
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role
from campaigns.people.names import tidy_name
from campaigns.rate_limits import RateLimit
from campaigns.webhooks.models import Delivery, Format, Mention, State, Webhook
from campaigns.webhooks.services import collecting, discord, event_types, posting, sending, standard

MOST_WEBHOOKS = 10
OLD_SECRET_LASTS = timedelta(days=1)
CALLS = RateLimit("webhook-calls", 20, 60, "You may try 20 addresses and tests a minute.")


def add(
    owner: Member,
    url: str,
    *,
    name: str = "",
    format: str = "",
    events: list[str] | None = None,
    games: list[str] | None = None,
) -> Webhook:
    """Without a format, the address decides."""
    access.require(owner, Role.OWNER)
    webhook = Webhook(
        campaign=owner.campaign,
        keeper=owner,
        events=event_types.checked_events(events or []),
        games=event_types.checked_games(games or []),
    )
    webhook.format = _format_for(owner, url, format)
    webhook.url = url
    webhook.name = tidy_name(name or ("Discord" if webhook.is_discord else str(urlsplit(url).hostname)[:100]))
    webhook.secret = "" if webhook.is_discord else standard.new_secret()
    with transaction.atomic():
        lock_campaign(owner.campaign_id)
        if owner.campaign.webhooks.count() >= MOST_WEBHOOKS:
            raise Refusal("too_many_webhooks", f"A campaign may have {MOST_WEBHOOKS} webhooks at most.")
        webhook.save()
        collecting.start_from_now(webhook)
    return webhook


def _format_for(owner: Member, url: str, format: str) -> str:
    CALLS.spend(owner.user_id)
    outbound.check(url)
    if not discord.is_discords(url):
        return format or Format.STANDARD
    if not (url.lower().startswith("https:") and discord.WEBHOOK_PATH.fullmatch(urlsplit(url).path)):
        raise outbound.BadAddress(
            "That is not a webhook's address. In the channel's settings, open Integrations, then Webhooks, "
            "and copy the webhook's URL."
        )
    if format == Format.STANDARD:
        raise outbound.BadAddress("Discord takes only its own format. Add this address as a Discord webhook.")
    return Format.DISCORD


def change(
    owner: Member,
    webhook: Webhook,
    *,
    url: str | None = None,
    name: str = "",
    format: str = "",
    events: list[str] | None = None,
    games: list[str] | None = None,
    active: bool | None = None,
) -> Webhook:
    """What is left out stays as it is, and so does an address that is sent back as it was shown."""
    access.require(owner, Role.OWNER)
    if format not in ("", webhook.format):
        raise ValidationError({"format": "The format cannot be changed. Add another webhook."})
    if new_url := None if url in (webhook.url, webhook.shown_url) else url:
        _format_for(owner, new_url, webhook.format)
    with transaction.atomic():
        webhook = _locked(webhook)
        webhook.name = tidy_name(name or webhook.name)
        webhook.events = webhook.events if events is None else event_types.checked_events(events)
        webhook.games = webhook.games if games is None else event_types.checked_games(games)
        if new_url:
            webhook.url, webhook.keeper = new_url, owner
            webhook.failures, webhook.failing_since, webhook.retry_at = 0, None, None
            sending.send_all.plan(webhook.pk)
        if active and not webhook.active:
            webhook.active, webhook.off_reason, webhook.keeper = True, "", owner
            collecting.start_from_now(webhook)
            sending.send_all.cancel(webhook.pk)
        webhook.save()
        if active is False and webhook.active:
            sending.turn_off(webhook)
            webhook.refresh_from_db()
    return webhook


def _locked(webhook: Webhook) -> Webhook:
    return or_404(Webhook.objects.select_for_update().filter(pk=webhook.pk).first())


def remove(owner: Member, webhook: Webhook) -> None:
    access.require(owner, Role.OWNER)
    with transaction.atomic():
        sending.send_all.cancel(webhook.pk)
        _locked(webhook).delete()


@transaction.atomic
def rotate_secret(owner: Member, webhook: Webhook) -> Webhook:
    access.require(owner, Role.OWNER)
    if webhook.is_discord:
        raise Refusal("no_secret", "A Discord webhook's only secret is its address. Give it a new one.")
    webhook = _locked(webhook)
    webhook.old_secret, webhook.old_secret_until = webhook.secret, timezone.now() + OLD_SECRET_LASTS
    webhook.secret = standard.new_secret()
    webhook.save()
    return webhook


def send_test(owner: Member, webhook: Webhook) -> Delivery:
    """One attempt, now. If it gets through, whatever was waiting to be tried again follows at once."""
    access.require(owner, Role.OWNER)
    CALLS.spend(owner.user_id)
    delivery = Delivery(webhook=webhook, type=event_types.TEST, created_at=timezone.now(), attempts=1)
    outcome = posting.post(webhook, delivery, *posting.bodies(webhook, delivery))
    taken = outcome.verdict is posting.Verdict.TAKEN
    delivery.state = State.DELIVERED if taken else State.FAILED
    delivery.status, delivery.problem, delivery.attempted_at = outcome.status, outcome.problem, timezone.now()
    with transaction.atomic():
        webhook = _locked(webhook)
        delivery.save()
        collecting.trim_log(webhook)
        if taken and webhook.failures:
            sending.recover(webhook)
            sending.send_all.plan(webhook.pk)
    return delivery


def mention_of(member: Member) -> Mention:
    """With no id, if the member has not opted in."""
    mine: dict[str, Any] = {"campaign_id": member.campaign_id, "user_id": member.user_id}
    return Mention.objects.filter(**mine).first() or Mention(**mine)


def set_mention(member: Member, discord_id: str, live: bool = False) -> Mention:
    """An empty id opts out."""
    mine: dict[str, Any] = {"campaign_id": member.campaign_id, "user_id": member.user_id}
    if not discord_id:
        Mention.objects.filter(**mine).delete()
        return Mention(**mine)
    Mention(discord_id=discord_id).clean_fields(exclude=["campaign", "user"])
    return Mention.objects.update_or_create({"discord_id": discord_id, "live": live}, **mine)[0]
