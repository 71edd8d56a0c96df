"""Whatever the API lets anyone save can be exported and imported, and would fit PostgreSQL.

The requests are made from the OpenAPI file and the permission matrix's routes, so a new resource or field
is covered with no edit here.
"""

import json
import random
from io import BytesIO
from itertools import count, islice

import pytest
from django.core.cache import cache
from django.db import connection
from rest_framework.utils.encoders import JSONEncoder

from campaigns.archive.services.exporting import export
from campaigns.archive.services.importing import import_campaign
from campaigns.declarations.archive import plan
from campaigns.house_rules.services import rules, voting
from campaigns.kernel import Refusal
from campaigns.models import Campaign, Text
from decks.models import Trial
from tests.archive.extremes import extremes
from tests.archive.postgresql_fit import too_much_for_postgresql
from tests.permissions.declaring import session
from tests.support.api_calls import ROUTES, every_call, never_call_out, real_world, rolled_back
from tests.support.cast import user_called
from tests.support.contract import resolved
from tests.support.real_requests import real_requests
from tests.support.tables import Table

ARCHIVED = {model._meta.db_table for model in plan()}
NOT_TRIED = {
    "send_command": "What it takes depends on the offer. `test_games_played_at_random.py` covers it.",
    "adopt_note": "It takes only ids.",
    "claim_own_place": "It takes only a member's number.",
    "make_claim": "Likewise.",
    "preview_note": "It saves nothing.",
    "nudge": "It takes only a seat.",
    "add_device": "It needs a push service's keys, and no archive holds a device.",
    "collect_device_token": "It needs an approved request, and no archive holds a token.",
    "revoke_oauth_token": "It saves nothing.",
    "answer_authorization_request": "Its query must be a whole request, and no archive holds a code.",
    "reset_password": "It needs a link, and saves only a hash.",
    "upgrade_guest": "It needs a guest, and takes what `sign_up` does.",
    "go_away": "It takes only days within a year.",
    "make_webhook": "Its address must resolve. `replace_webhook` takes the same fields.",
    "change_webhook": "Likewise.",
}


@pytest.fixture
def world(db, monkeypatch, settings):
    never_call_out(monkeypatch)
    settings.WICKED_RATE_LIMITS = False
    return real_world()


@pytest.fixture
def writes(world):
    """Each operation that saves from JSON, with the schema of its body."""
    calls = {call.id: call for call in real_requests(world, every_call(world))}
    replace_staged_rows(world, calls)
    games = world.ann.api.get(f"campaigns/{world.campaign.pk}/games/").json()["results"]
    options = calls.pop("set_game_options")
    found = []
    for game in games:
        url = options.template.format(**options.path_values | {"game": game["name"]})
        found.append((options._replace(url=url, body={}), game["options_schema"]))
    for call in calls.values():
        body = call.operation.get("requestBody", {}).get("content", {}).get("application/json")
        if body and not ROUTES[call.name].reads and call.id not in NOT_TRIED:
            proper = json.loads(JSONEncoder().encode(call.body))
            found.append((call._replace(body=proper), resolved(body["schema"])))
    return found


def replace_staged_rows(world, calls):
    """The matrix makes its texts and its deck test by hand, as no request could, and uses up its rule."""
    Trial.objects.all().delete()
    story = world.a(session)
    story.texts.filter(number__gte=90).delete()
    written = Text.objects.filter(session=story, author=world.bo.member, public=True)
    Table(story.pk, [world.bo, world.cy, world.di]).play(until=lambda snapshot: written.exists())
    mending = calls["change_text"]
    url = mending.template.format(**mending.path_values | {"number": written.first().number})
    calls["change_text"] = mending._replace(url=url)

    proposal = rules.propose_rule(world.bo.member, "No whistling")
    for member in voting.voters_in(world.campaign):
        voting.vote(member, proposal, "yea")
    body = {"kind": "amend", "rule": proposal.rule_id, "words": "No humming"}
    calls["make_house_proposal"] = calls["make_house_proposal"]._replace(body=body)


def bodies_for(call, schema):
    """A switch such as `draft` may loosen the checks on other fields, so each is also tried with all on."""
    fields = schema.get("properties", {})
    switches = {name: True for name, each in fields.items() if each.get("type") == "boolean"}
    found = [*extremes(schema, call.body), *(extremes(schema, call.body | switches) if switches else ())]
    random.Random(call.id).shuffle(found)
    numbers = count()
    for path, body in [*found, ("", call.body)]:
        # Some rows of a campaign must differ in their names.
        yield path, body | {"name": f"n{next(numbers)}"} if "name" in body and path != ".name" else body


def tables_written(call, body):
    cache.clear()  # A wrong password would count against the next request.
    tables = set()

    def note(execute, sql, *args):
        if sql.startswith(("INSERT", "UPDATE")):
            tables.add(sql.split('"')[1])
        return execute(sql, *args)

    with connection.execute_wrapper(note):
        reply = call.client.generic(call.method, call.url, json.dumps(body), "application/json")
    return tables if reply.status_code < 300 else set()


def pile_up(call, schema):
    if tables := set().union(*(tables_written(call, body) for _, body in bodies_for(call, schema))):
        yield tables


def change(call, schema, writes):
    """Saves the longest value that each field takes. Where a POST has the same fields, two will do."""
    made = any(each.method == "POST" and call.template == f"{each.template}{{id}}/" for each, _ in writes)
    done = set()
    for path, body in sorted(bodies_for(call, schema), key=lambda each: -len(json.dumps(each[1]))):
        if path not in done and (tables := tables_written(call, body)):
            done.add(path)
            yield tables
        if made and len(done) == 2:
            return


def faults(campaigns):
    yield from too_much_for_postgresql()
    for campaign in campaigns:
        for whole in (True, False):
            archive = BytesIO(b"".join(export(campaign.pk, whole=whole)))
            try:
                with rolled_back():
                    import_campaign(archive, user_called("olga"), upload=True)
            except Refusal as refusal:
                yield refusal.message


def test_a_campaign_filled_with_a_sample_of_extremes_can_move(world, writes):
    saved = [
        tables_written(call, body)
        for call, schema in writes
        if call.method == "POST" and "campaign" in call.body
        for _, body in islice(bodies_for(call, schema), 8)
    ]
    assert len(set().union(*saved)) > 12
    assert list(faults([world.campaign])) == []


@pytest.mark.long
@pytest.mark.timeout(1500)
@pytest.mark.parametrize("methods", [["POST"], ["PUT", "PATCH"]], ids=["new rows", "changes"])
def test_every_extreme_that_is_saved_can_move(world, writes, methods):
    assert list(faults([world.campaign])) == [], "A sample in tests/permissions/routes is no real row."
    campaigns = Campaign.objects.exclude(pk=world.elsewhere.pk)
    found = []
    for call, schema in (each for each in writes if each[0].method in methods):
        with rolled_back():
            # New rows pile up and move together, but each change overwrites the one before.
            moves = pile_up(call, schema) if call.method == "POST" else change(call, schema, writes)
            said = [[*faults(campaigns.all() if tables & ARCHIVED else ())] for tables in moves]
        if not said:
            found.append(f"{call.id} saved nothing. Give it a body in tests/support/real_requests.py.")
        found += [f"{call.id}: {fault}" for each in said for fault in each]
    assert not found, "\n".join(sorted(set(found)))
