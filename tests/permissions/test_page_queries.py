"""No page makes more queries for more rows. The pages come from the URL list, as the browser's do."""

import re
from collections import Counter
from typing import NamedTuple

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns import models
from campaigns.chronicle.services.recaps import write_recap
from campaigns.people.services import membership
from campaigns.webhooks.models import Delivery
from characters.models import Character, Entry, Summoning
from characters.services.drawbacks import add_drawback
from characters.services.making import roll_character
from tests.permissions.declaring import World, session
from tests.permissions.routes import cast, story
from tests.permissions.routes.webhooks import webhook
from tests.support.cast import user_called
from tests.support.itinerary import other_faces, routed_pages, stop
from tests.support.rows import away, twin_of
from tests.support.server import PACKAGES
from tests.support.tables import Table

UNBOUNDED = {"book": "It prints every session in full, a few steps at a time."}
MOST_REPEATS = 3
"""Of one statement. A list that fills its page from the start cannot grow, so this finds its faults."""
MADE_BY_PLAY = (
    *(models.User, models.Campaign, models.Member, models.Standing, models.Due),
    *(models.GameSession, models.Step, models.Seat, models.Text, models.Result, models.Placing),
)
LISTS = """home-logged-in campaign members gather tokens time_off evenings webhooks webhook
    chronicle chronicle_standings chronicle_search public_chronicle house_rules house_rule house_rule_history
    board_notes cast retired_cast character npcs npc canon scenes scene decks story_so_far"""
"""These must be seen to grow, or the test would prove nothing."""


class Cost(NamedTuple):
    statements: Counter
    size: int


def cost_of(page):
    client, statements = Client(), Counter()
    client.cookies.load(page["cookies"])

    def count(execute, sql, params, many, context):
        statements[re.sub(r"(%s, )+", "", sql)] += 1
        return execute(sql, params, many, context)

    client.get(page["path"], follow=True)
    with connection.execute_wrapper(count):
        reply = client.get(page["path"], follow=True)
    return Cost(statements, len(reply.getvalue()))


def admin_lists():
    client = Client()
    client.force_login(models.User.objects.create_superuser("root"))
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        yield stop(name, reverse(name), client)


def fill_what_the_samples_leave_empty(world):
    hero, troll = world.a(cast.character), world.a(cast.npc)
    Entry.objects.update(character=hero)
    Summoning.objects.filter(pk=story.summoning(world).pk).update(npc_key=troll.key)
    add_drawback(world.bo.member, hero, "Hums")
    Character.objects.filter(pk=roll_character(world.di.member).pk).update(retired=True)
    Delivery.objects.create(webhook=world.a(webhook), session=world.a(session), type="table.opened")
    away(world.ann)


def grow(world, name):
    """People, campaigns and sessions come as they really do. Of all else, the newest rows are copied."""
    membership.admit(world.campaign, user_called(name), "player")
    models.Member.objects.create(
        campaign=world.campaign, number=50 + world.campaign.members.count(), name=name
    )
    for person in (world.ann, world.bo):
        person.api.post("campaigns/", {"name": name})
    for game in ("story", "board", "combat"):
        world.start(game, seats=[{"user": each} for each in ("ann", "bo", name)])
        ended = world.start(game, seats=[{"user": each} for each in ("bo", "cy", "ann")])
        table = Table(ended.pk, [world.bo, world.cy, world.ann])
        table.play(until=lambda snapshot: snapshot["seq"] > 3)
        table.end(world.bo)
        table.play()
        write_recap(world.cy.member, ended, name)
    for model in apps.get_models():
        one_each = any(field.one_to_one for field in model._meta.concrete_fields)
        if model.__module__.partition(".")[0] in PACKAGES and model not in MADE_BY_PLAY and not one_each:
            for row in reversed(model._base_manager.order_by("-pk")[:12]):
                twin_of(row)


@pytest.mark.long
@pytest.mark.timeout(600)
def test_every_page_takes_as_many_queries_for_more_rows(db, settings, monkeypatch):
    settings.WICKED_RATE_LIMITS = False
    # The samples fill its first page, which then could not be seen to grow.
    monkeypatch.setattr("campaigns.chronicle.pages.members.CHAPTERS_ON_A_PAGE", 100)
    world = World()
    stops = {each["name"]: each for each in (*routed_pages(world), *other_faces(world), *admin_lists())}
    fill_what_the_samples_leave_empty(world)
    rounds = []
    # The first rows of a kind may bring a query that an empty list is spared.
    for name in ("eve", "fay"):
        grow(world, name)
        rounds.append({name: cost_of(each) for name, each in stops.items() if name not in UNBOUNDED})
    before, after = rounds
    faults = [
        f"{name}: {before[name].statements[sql]} and then {times} of {sql[sql.find('FROM') :][:160]}"
        for name, cost in after.items()
        for sql, times in cost.statements.items()
        if times > min(max(before[name].statements[sql], 1), MOST_REPEATS)
    ]
    assert not faults, "\n".join(faults)
    assert {name for name in LISTS.split() if after[name].size <= before[name].size} == set()
