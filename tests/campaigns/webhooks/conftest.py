import json
from datetime import timedelta

import pytest
from django.db.models import Min
from django.utils import timezone

from campaigns.models import Due
from campaigns.webhooks.services import backlog, sending
from tests.support.receiver import receiving
from tests.support.tables import run_due


@pytest.fixture
def receiver(monkeypatch, settings):
    settings.WICKED_RATE_LIMITS = False
    with receiving(monkeypatch, settings) as receiver:
        yield receiver


@pytest.fixture
def add(ann, campaign, receiver):
    def add(path="/hook", **terms):
        reply = ann.api.post("webhooks/", {"campaign": campaign.pk, "url": receiver.url + path} | terms)
        assert reply.status_code == 201, reply.content
        return reply.json()

    return add


class Postman:
    """Does the sweeper's part, on a clock of its own."""

    def __init__(self, receiver, monkeypatch):
        self.receiver, self.ahead, real_now = receiver, timedelta(0), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: real_now() + self.ahead)

    def pause(self):
        """The seconds until the next try, or None."""
        soonest = Due.objects.filter(kind="webhook").aggregate(at=Min("run_at"))["at"]
        return soonest and (soonest - timezone.now()).total_seconds()

    def round(self, seconds=0):
        """Returns the requests that arrived."""
        self.ahead += timedelta(seconds=seconds)
        before = len(self.receiver.received)
        backlog.BacklogWatcher(sending.schedule_sending).on_sweep()
        # The tables keep real time, so their clocks would seem due for ever.
        Due.objects.exclude(kind="webhook").delete()
        run_due()
        return self.receiver.received[before:]

    def everything(self):
        """Returns the JSON of all that there is to send."""
        arrived = self.round()
        for _ in range(100):
            if self.pause() is None:
                return [json.loads(each.body) for each in arrived]
            arrived += self.round(self.pause())
        raise AssertionError("the webhook never caught up")


@pytest.fixture
def postman(receiver, monkeypatch):
    return Postman(receiver, monkeypatch)
