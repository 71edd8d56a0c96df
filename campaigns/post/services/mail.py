"""Sending mail, confirming that an address is its owner's, and unsubscribing."""

import logging
import smtplib
import time
from contextlib import suppress
from datetime import timedelta
from email.header import Header
from email.policy import Compat32, compat32
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.urls import reverse

from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import Refusal, Unseen
from campaigns.models import User
from campaigns.people.services.links import absolute
from campaigns.post.services.messages import Message
from campaigns.post.services.preferences import locked_preferences
from campaigns.rate_limits import RateLimit

logger = logging.getLogger(__name__)
CONFIRMATION_LASTS = timedelta(days=3)
_TOO_MANY = "You can ask for 5 links a day. Look in your spam folder."
CONFIRMATIONS = RateLimit("confirmations", 5, 24 * 3600, _TOO_MANY)
CONFIRM, UNSUBSCRIBE = "post.confirm", "post.unsubscribe"


class NotSent(Exception):
    """The mail server certainly has not got the message, so sending it again cannot double it."""


class _UnfoldedLinkPolicy(Compat32):
    def fold_binary(self, name: str, value: str) -> bytes:
        """A long link has no space to fold at but the one after the colon, and that breaks DKIM signers."""
        width = None if name == "List-Unsubscribe" else self.max_line_length
        return compat32.clone(linesep=self.linesep, max_line_length=width).fold_binary(name, value)


class _Email(EmailMessage):
    def message(self) -> Any:
        message = super().message()
        message.policy = _UnfoldedLinkPolicy()
        return message


def _transmit(message: EmailMessage) -> None:
    connection = get_connection()
    try:
        try:
            connection.open()
        except OSError as error:
            raise NotSent(f"No connection to the mail server: {error}") from error
        connection.send_messages([message])
    except (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused) as error:
        raise NotSent(f"The mail server refused a message: {type(error).__name__}") from None
    finally:
        with suppress(OSError):
            connection.close()


def _send(address: str, subject: str, body: str, headers: dict[str, str], calendar: bytes = b"") -> None:
    subject = one_line(subject)
    # Django would pass on a name that looks like an encoded word, and a mail program would then decode it.
    if "=?" in subject or not subject.isascii():
        subject = " ".join(Header(subject, "utf-8", header_name="Subject").encode().split())
    message = _Email(subject, body, to=[address], headers={"Auto-Submitted": "auto-generated", **headers})
    if calendar:
        message.attach("evening.ics", calendar.decode(), "text/calendar")
    _transmit(message)


def send_notice(user: User, message: Message) -> None:
    leave = absolute(reverse("unsubscribe", args=[signing.dumps(user.pk, salt=UNSUBSCRIBE)]))
    footer = f"-- \nChoose what you hear of: {absolute(reverse('notices'))}\nStop all such mail: {leave}\n"
    body = "\n\n".join(filter(None, [message.summary, message.url, message.detail, footer]))
    headers = {"List-Unsubscribe": f"<{leave}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    _send(user.email, message.subject, body, headers, message.calendar)


def ask_to_confirm(user: User) -> None:
    """The message holds nothing that the user wrote, since it may be going to a stranger."""
    if not settings.WICKED_MAIL:
        raise Refusal("no_mail", "This server sends no mail. Its operator can set WICKED_MAIL_URL.")
    if not user.email:
        raise Refusal("no_address", "Add an email address to your profile first.")
    _count_confirmation(user)
    link = absolute(reverse("confirm_address", args=[signing.dumps([user.pk, user.email], salt=CONFIRM)]))
    body = (
        f"Someone asked for notices from {absolute('/')} to come to this address.\n\n"
        f"If it was you, confirm it within {CONFIRMATION_LASTS.days} days:\n{link}\n\n"
        "If it was not, do nothing, and no notices will come.\n"
    )
    try:
        _send(user.email, "Confirm your address", body, {})
    except (NotSent, OSError, ValueError) as error:
        logger.warning("A confirmation was not sent: %s", error)
        raise Refusal("mail_failed", "The mail server did not take it. Check the address.") from None


@transaction.atomic
def _count_confirmation(user: User) -> None:
    mine = locked_preferences(user)
    if mine.address_confirmed:
        raise Refusal("already_confirmed", "Your address is confirmed already.")
    mine.confirmations_sent = CONFIRMATIONS.spend_from(mine.confirmations_sent, time.time())
    mine.save()


def confirming(code: str) -> User:
    with suppress(signing.BadSignature, User.DoesNotExist):
        pk, address = signing.loads(code, salt=CONFIRM, max_age=CONFIRMATION_LASTS)
        return User.objects.get(pk=pk, email=address)
    raise Unseen("This link has run out, or the address has changed. Ask for a new one under Notices.")


@transaction.atomic
def confirm(user: User) -> None:
    mine = locked_preferences(user)
    mine.confirmed_address, mine.by_mail = user.email, True
    mine.save()


def unsubscribing(code: str) -> User:
    with suppress(signing.BadSignature, User.DoesNotExist):
        return User.objects.get(pk=signing.loads(code, salt=UNSUBSCRIBE))
    raise Unseen("This link is not whole, or its account is gone. You can stop mail under Notices.")
