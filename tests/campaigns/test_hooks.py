"""Who follows each hook, in a process that has done nothing but set Django up."""

import json
import os
import subprocess
import sys

from tests.support.server import ROOT

RECEIVERS = {
    "steps_made": [
        "campaigns.play.timers.plan_due_work",
        "campaigns.play.child_work.plan_child_work",
        "campaigns.house_rules.services.rules.follow_hidden_lines",
        "campaigns.post.services.waits.watch_waits",
        "characters.services.copies.follow_changed_lines",
    ],
    "deadline_proposed": ["campaigns.post.services.preferences.spare_time_off"],
    "member_joined": ["campaigns.archive.services.imported_sessions.resume_claimed_sessions"],
    "member_departed": ["campaigns.house_rules.services.voting.close_complete_votes"],
    "downtime_found": [
        "campaigns.play.timers.move_clocks",
        "campaigns.house_rules.services.voting.move_deadlines",
    ],
    "house_vote_opened": ["campaigns.post.services.votes.call_voters"],
    "webhook_turned_off": ["campaigns.post.services.delivery.tell_owners"],
    "sweep_started": ["campaigns.webhooks.services.backlog.BacklogWatcher.on_sweep"],
    "messages_published": ["campaigns.webhooks.services.backlog.BacklogWatcher.on_messages"],
    "messages_delivered": [],
}
PROGRAM = """
import json, pkgutil, django
from django.dispatch import Signal
from campaigns import hooks

heard = {name: [] for name, each in vars(hooks).items() if isinstance(each, Signal)}
for name, receivers in heard.items():
    def connect(receiver, receivers=receivers, **options):
        receivers.append(f"{receiver.__module__}.{receiver.__qualname__}")
    getattr(hooks, name).connect = connect

django.setup()
from campaigns.jobs.due import KINDS
print(json.dumps([heard, sorted(KINDS)]))
for package in ("campaigns", "characters", "boards", "decks"):
    for module in pkgutil.walk_packages([package], f"{package}."):
        __import__(module.name)
print(json.dumps([heard, sorted(KINDS)]))
"""


def test_every_receiver_and_kind_of_due_work_is_there_after_setup_and_no_import_adds_one():
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=ROOT, env=environment, text=True)
    after_setup, after_importing_all = map(json.loads, said.splitlines())
    assert after_setup[0] == RECEIVERS
    assert after_importing_all == after_setup
