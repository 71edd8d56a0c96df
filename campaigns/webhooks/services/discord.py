"""Messages for a Discord channel. Players' words stay words: they format nothing and mention nobody."""

import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec
from django.conf import settings

from campaigns.webhooks.models import Delivery, Mention, Webhook
from campaigns.webhooks.services.content import DeliveryContent

MOST_CHARACTERS = 2000
PIECE = 800
"""Escaping at most doubles a text, so a piece always fits in a message, beside its heading."""
SUPPRESS_EMBEDS = 1 << 2
HOSTS = re.compile(r"((ptb|canary|www)\.)?discord(app)?\.com\.?")
WEBHOOK_PATH = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?")
API = "/api/v10"
"""A URL copied from Discord names no version and so gets 6, whose `retry_after` may be in milliseconds."""
NEEDS_THREAD = 220001
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+]|(?<=[0-9])\.(?= )")


class Paragraph(NamedTuple):
    text: str
    mentions: tuple[str, ...] = ()


def is_discords(url: str) -> bool:
    return bool(HOSTS.fullmatch(urlsplit(url).hostname or ""))


def address(webhook: Webhook) -> str:
    """Without `wait`, Discord says yes even to a message that it drops."""
    parts = urlsplit(webhook.url)
    # Other services take Discord's format too, at paths of their own.
    if is_discords(webhook.url):
        parts = parts._replace(path=re.sub(r"^/api(/v[0-9]+)?", API, parts.path))
    return parts._replace(query=urlencode({**dict(parse_qsl(parts.query)), "wait": "true"})).geturl()


def headers() -> dict[str, str]:
    """Discord may block a client that does not name itself in this form."""
    return {"User-Agent": f"DiscordBot ({settings.WICKED_SITE_URL}, 1.0) Wicked Table"}


def escaped(words: str) -> str:
    """On one line, so that a text cannot pass for a second event."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split())).replace("@", "@\u200b")


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count."""
    return len(text.encode("utf-16-le")) // 2


def bodies(webhook: Webhook, delivery: Delivery) -> list[bytes]:
    if (session := delivery.session) is None:
        return messages(
            [Paragraph(f"The lamp is lit. This channel hears from **{escaped(webhook.campaign.name)}**.")]
        )
    content = DeliveryContent(delivery, session)
    lines = [
        Paragraph(f"~~{escaped(piece)}~~" if event.withdrawn else escaped(piece))
        for event in content.events()
        for piece in textwrap.wrap(" ".join(event.text.split()), PIECE, break_on_hyphens=False)
    ]
    if delivery.awaited:
        lines += _waiting_lines(content)
    heading = Paragraph(f"-# {escaped(str(session))} · [Open the table](<{content.url}>)")
    return messages([heading, *lines]) if lines else []


def _waiting_lines(content: DeliveryContent) -> list[Paragraph]:
    """A line for each player who is still awaited. In a live session, only for those who opted in."""
    now = content.snapshot(content.session.seq)
    by_post = now.pace == "post"
    seats = [now.seats[seat] for seat in content.delivery.awaited if seat in now.waiting_for]
    people = {seat.user: seat.name for seat in reversed(seats) if seat.user and not seat.bot}
    wishes = Mention.objects.filter(campaign=now.campaign, user__username__in=people)
    ids = dict((wishes if by_post else wishes.filter(live=True)).values_list("user__username", "discord_id"))
    until = f" (time runs out <t:{int(now.deadline.timestamp())}:R>)" if now.deadline else ""
    lines = []
    for user, name in reversed(people.items()):
        if user in ids:
            lines.append(Paragraph(f"**Waiting for {escaped(name)}** <@{ids[user]}>{until}", (ids[user],)))
        elif by_post:
            lines.append(Paragraph(f"**Waiting for {escaped(name)}**{until}"))
    return lines


def messages(lines: Iterable[Paragraph]) -> list[bytes]:
    packed: list[Paragraph] = []
    for line in lines:
        if packed and length(joined := f"{packed[-1].text}\n{line.text}") <= MOST_CHARACTERS:
            packed[-1] = Paragraph(joined, packed[-1].mentions + line.mentions)
        else:
            packed.append(line)
    return [
        msgspec.json.encode(
            {
                "content": text,
                "allowed_mentions": {"parse": [], "users": list(dict.fromkeys(mentions))},
                "flags": SUPPRESS_EMBEDS,
            }
        )
        for text, mentions in packed
    ]
