import email
import email.policy
import re
import time
from datetime import datetime

import pytest
from aiosmtpd.controller import Controller

from campaigns.post.models import Preferences
from tests.campaigns.play.conftest import clock  # noqa: F401
from tests.support.processes import free_port
from tests.support.receiver import receiving
from tests.support.tables import Table


class Postbox:
    """A real mail server. `replies` are what it says to the next messages, before it takes any."""

    def __init__(self):
        self.letters, self.replies, self.port = [], [], free_port()

    async def handle_DATA(self, server, session, envelope):
        if self.replies:
            return self.replies.pop(0)
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.letters[-1].raw = envelope.content
        return "250 OK"

    def subjects(self, to="ann"):
        return [str(each["Subject"]).split(":")[0] for each in self.letters if each["To"].startswith(to)]

    def text(self):
        return self.letters[-1].get_body().get_content()

    def link(self, holding):
        return re.search(rf"http\S*{holding}\S*", self.text())[0]


@pytest.fixture
def postbox(settings):
    box = Postbox()
    server = Controller(box, "127.0.0.1", box.port, ready_timeout=60, server_hostname="localhost")
    settings.WICKED_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    server.start()
    yield box
    server.stop()


@pytest.fixture
def mailed(postbox, ann, bo):
    """Ann and Bo have confirmed their addresses."""
    for user in (ann.user, bo.user):
        user.email = f"{user.username}@example.org"
        user.save()
        Preferences.objects.create(user=user, confirmed_address=user.email)
    return postbox


@pytest.fixture
def push_service(monkeypatch, settings, tmp_path):
    with receiving(monkeypatch, settings, tmp_path) as server:
        yield server


@pytest.fixture
def at(clock, db):  # noqa: F811
    """`at("2041-03-04 12:00")` moves the server's time there, in UTC, and runs what falls due."""
    return lambda moment: clock(datetime.fromisoformat(f"{moment}Z").timestamp() - time.time())


@pytest.fixture
def anns_turn(ann, bo, at):
    """Starts pebbles at noon on Monday, with Ann to take."""
    at("2041-03-04 12:00")

    def start(pace="post", **options):
        table = Table.start("pebbles", ann, bo, pace=pace, **options)
        for person in (ann, bo):
            table.do(person, "choose", count=2)
        return table

    return start
