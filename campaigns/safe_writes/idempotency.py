"""A POST that is sent twice is carried out once."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.kernel.refusal import Conflict, Refusal, Unseen
from campaigns.locks import wait_until
from campaigns.models import User
from campaigns.safe_writes.models import StoredReply
from campaigns.safe_writes.submissions import ApiSubmission, FormSubmission, Submission
from campaigns.shown_once import collecting_secrets
from campaigns.web.middleware import refusal_response

KEPT_FOR = timedelta(days=1)
CLAIM = "claimed_submission"


class IdempotencyMiddleware:
    """Claims the key before the view runs, so that not even a crash between the two can double the work."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with collecting_secrets() as secrets:
            response = self.get_response(request)
        if submission := getattr(request, CLAIM, None):
            claimed = StoredReply.objects.filter(digest=submission.digest)
            if (data := submission.keep(response, secrets)) is None:
                claimed.delete()
            else:
                claimed.update(status=response.status_code, data=data)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        """This comes after the CSRF check, so a forged form neither claims a key nor gets a stored reply."""
        if request.method != "POST":
            return None
        try:
            submission = (
                ApiSubmission.of(request, view) if hasattr(view, "cls") else FormSubmission.of(request)
            )
            if submission and (earlier := _claim(submission)):
                return submission.replay(earlier)
        except Refusal as refusal:
            return refusal_response(request, refusal)
        setattr(request, CLAIM, submission)
        return None


def _claim(submission: Submission) -> StoredReply | None:
    """The reply to the first of these requests, or None if this is the first."""
    same_key = StoredReply.objects.filter(digest=submission.digest)
    while not _insert(submission):
        if not wait_until(lambda: not same_key.filter(status=None).exists()):
            raise Conflict(
                "in_progress",
                "This was sent before, and that request is still running or was cut off. "
                "See whether it took effect before you send a new one.",
            )
        if (earlier := same_key.exclude(status=None).first()) is None:
            continue
        if earlier.fingerprint == submission.fingerprint:
            return earlier
        if not submission.reusable:
            raise Conflict("key_reused", "That `Idempotency-Key` went with another request. Make a new one.")
        same_key.filter(pk=earlier.pk).delete()
    return None


def _insert(submission: Submission) -> bool:
    StoredReply.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    try:
        with transaction.atomic():
            StoredReply.objects.create(
                digest=submission.digest, fingerprint=submission.fingerprint, user_id=submission.user_id
            )
    except IntegrityError:
        # The other cause is an account that was deleted a moment ago.
        if submission.user_id and not User.objects.filter(pk=submission.user_id).exists():
            raise Unseen from None
        return False
    return True
