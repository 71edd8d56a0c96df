"""Offers fit the menus of a chat program."""

from collections import Counter

import pytest

from campaigns.kernel import Choice, Option
from characters.models import CanonFact
from tests.support.menus import menu_faults
from tests.support.tables import Table


def listed(*options):
    return Choice(title="Pick", options=options).shape()["oneOf"]


@pytest.mark.parametrize(
    ("groups", "split"),
    [
        ([None] * 25, {None: 25}),
        ([None] * 26, {"Part 1 of 2": 13, "Part 2 of 2": 13}),
        (["Ann"] * 31 + ["Bo", None], {"Ann (1 of 2)": 16, "Ann (2 of 2)": 15, "Bo": 1, None: 1}),
        (["Ann", "Bo"] * 25, {"Ann": 25, "Bo": 25}),
    ],
)
def test_only_a_group_of_more_than_25_is_split(groups, split):
    options = listed(*(Option(number, "A goat", group) for number, group in enumerate(groups)))
    assert Counter(each.get("x-group") for each in options) == split


def test_only_a_title_of_more_than_100_characters_gets_a_short_one():
    fits, long, arabic = listed(
        *(Option(0, title) for title in ("a" * 100, "a" * 101, f"\u2068{'ع' * 200}\u2069"))
    )
    assert "x-short-title" not in fits
    assert (long["title"], long["x-short-title"]) == ("a" * 101, "a" * 98 + "…")
    assert arabic["x-short-title"] == f"\u2068{'ع' * 97}…\u2069"


def test_a_story_with_many_long_facts_fits_and_a_challenge_lists_what_it_may_be_against(
    campaign, ann, bo, cy
):
    words = 'The "goat"\nknows \\ all. ' * 20 + "Truly."
    CanonFact.objects.bulk_create(CanonFact(campaign=campaign, text=f"{n}: {words}") for n in range(31))
    table = Table.start("story", ann, bo, cy, together=True)
    table.do(bo, "proclaim", text=words)
    offers = table.do(cy, "proclaim", text="Soup") and table.offers(ann)
    fields = table.offer(ann, "challenge")["schema"]["properties"]
    assert [fault for offer in offers for fault in menu_faults(offer)] == []

    long, short = fields["fact"]["oneOf"]
    assert (long["title"], short["title"]) == (words, "Soup")
    assert long["x-short-title"].startswith('The "goat" knows \\ all.') and "x-short-title" not in short
    groups = Counter(each["x-group"] for each in fields["against"]["oneOf"])
    assert groups == {"Canon (1 of 2)": 16, "Canon (2 of 2)": 15, "Bo": 1}

    offers = table.do(ann, "challenge", fact=long["const"])["offers"]
    assert [fault for offer in offers for fault in menu_faults(offer)] == []
    assert [each["short_label"][:19] for each in offers if "short_label" in each] == ['What does “The "goa']
    table.do(ann, "challenge", fact=short["const"], against=fields["against"]["oneOf"][-1]["const"])
