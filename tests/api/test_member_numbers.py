"""Wherever a reply names a member by a row id, it gives their number too."""

from importlib import import_module

import pytest
from django.db.models.signals import pre_save
from rest_framework.serializers import ModelSerializer

from campaigns.models import Member
from campaigns.web.openapi import objects_in
from tests.permissions.declaring import session
from tests.support.contract import document
from tests.support.tables import Table

FAR = 7_000_000


@pytest.fixture(autouse=True)
def ids_that_nothing_else_has(monkeypatch):
    """In a first campaign a member's id is also their number, which would hide the fault."""
    ids, create = iter(range(FAR, 2 * FAR)), Member.objects.bulk_create

    def give_id(instance, **kwargs):
        instance.pk = instance.pk or next(ids)
        return instance

    monkeypatch.setattr(Member.objects, "bulk_create", lambda rows: create(map(give_id, rows)))
    pre_save.connect(give_id, Member)
    yield
    pre_save.disconnect(give_id, Member)


@pytest.mark.long
def test_every_row_id_of_a_member_has_its_number_beside_it_and_both_filter_alike(world, calls):
    Table(world.a(session).pk, [world.bo, world.cy, world.di]).play(lambda snapshot: snapshot["seq"] > 3)
    numbers, found, twins = dict(Member.objects.values_list("pk", "number")), [], set()
    for call in calls:
        if call.method != "GET" or (reply := call.send()).get("Content-Type") != "application/json":
            continue
        filters = {each["name"] for each in call.operation.get("parameters", ())}
        for row in objects_in(None if reply.streaming else reply.json()):
            for name in [name for name, value in row.items() if type(value) is int and value in numbers]:
                twin = "number" if name == "id" else f"{name}_number"
                if row.get(twin) != numbers[row[name]]:
                    found.append(f"{call.id}: {name} has no {twin}")
                elif name in filters - {"id"} and (call.id, name) not in twins:
                    by_id, by_number, by_nobody = (
                        call.client.get(f"{call.url.partition('?')[0]}?{query}").json()["results"]
                        for query in (f"{name}={row[name]}", f"{twin}={row[twin]}", f"{twin}=99")
                    )
                    assert by_id and by_id == by_number and not by_nobody, (call.id, twin)
                twins.add((call.id, name))
    assert found == []
    assert twins >= {("list_entries", "member"), ("list_characters", "player"), ("list_members", "id")}


def serializers_under(kind):
    for each in kind.__subclasses__():
        yield from [each] if hasattr(getattr(each, "Meta", None), "model") else []
        yield from serializers_under(each)


def test_no_serializer_shows_a_members_column_without_its_twin(settings):
    import_module(settings.ROOT_URLCONF)
    twinned = {}
    for kind in serializers_under(ModelSerializer):
        fields = kind().fields
        for column in (each for each in kind.Meta.model._meta.fields if each.related_model is Member):
            for name in (name for name in fields if fields[name].source in (column.name, column.attname)):
                twinned[f"{kind.__name__}.{name}"] = f"{name.removesuffix('_number')}_number" in fields
    assert twinned["EntrySerializer.member"]
    assert [name for name, has_twin in twinned.items() if not has_twin] == [], "Use `source='….number'`."


def test_the_file_says_which_twin_to_prefer():
    for name, schema in document()["components"]["schemas"].items():
        fields = schema.get("properties", {})
        for field in (
            each
            for each in fields
            if f"{each}_number" in fields and "integer" in fields[each].get("type", ())
        ):
            assert f"Prefer `{field}_number`" in fields[field].get("description", ""), f"{name}.{field}"


def test_a_character_is_handed_over_by_whichever_field_was_changed(campaign, ann, bo, cy, sam):
    def sent_back(row, **changes):
        return ann.api.patch(f"characters/{row['id']}/", {name: row[name] for name in both} | changes)

    both = ("player", "player_number")
    row = ann.api.post("characters/roll/", {"campaign": campaign.pk, "player_number": 2}).json()
    assert [row[name] for name in both] == [bo.member.pk, 2]
    row = sent_back(row, player=cy.member.pk).json()
    assert [row[name] for name in both] == [cy.member.pk, 3]
    row = sent_back(row, player_number=1).json()
    assert [row[name] for name in both] == [ann.member.pk, 1]
    assert "player_number" in sent_back(row, player_number=sam.member.number).json()["errors"]
