"""What the pages start with, and what a program gets."""

import pytest

from campaigns.kernel import Scribe
from campaigns.kernel.fields import check_args
from campaigns.play.adapter import adapters
from tests.support.tables import Table
from tests.tinygame.game import PebblesAdapter


@pytest.fixture
def suggesting(monkeypatch):
    monkeypatch.setattr(PebblesAdapter, "suggested_options", {"pile": 5})


def pebbles(person):
    games = person.api.get(f"campaigns/{person.member.campaign_id}/games/").json()["results"]
    return next(each for each in games if each["name"] == "pebbles")


def switch(owner, **options):
    path = f"campaigns/{owner.member.campaign_id}/games/pebbles/options/"
    assert owner.api.put(path, options).status_code == 200


def test_a_suggestion_is_told_to_a_program_and_not_applied_for_it(suggesting, ann, bo):
    assert (pebbles(bo)["options"], pebbles(bo)["suggested_options"]) == ({"pile": 12}, {"pile": 5})
    assert Table.start("pebbles", ann, bo).snapshot(ann)["options"]["pile"] == 12


def test_a_switch_that_the_campaign_has_set_silences_the_suggestion_even_at_its_default(suggesting, ann):
    switch(ann)
    switch(ann, pile=None)
    assert pebbles(ann)["suggested_options"] == {"pile": 5}
    switch(ann, pile=12)
    switch(ann)
    assert pebbles(ann)["suggested_options"] == {}


def test_every_preset_and_suggestion_is_accepted_and_each_group_starts_on_a_card(campaign):
    for adapter in adapters().values():
        fields, presets = adapter.option_fields(campaign), adapter.presets(campaign)
        usual = {name: field.default for name, field in fields.items()}
        start = usual | check_args(fields, dict(adapter.suggested_options), Scribe())
        for preset in presets:
            adapter.check_options(campaign, start | check_args(fields, preset.options, Scribe()))
        lit = [preset.group for preset in presets if preset.options.items() <= start.items()]
        assert sorted(lit) == sorted({preset.group for preset in presets}), adapter.game.name
