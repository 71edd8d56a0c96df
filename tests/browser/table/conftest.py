from pathlib import Path

import pytest
from playwright.sync_api import expect

HERE = Path(__file__).parent


class Evening:
    """A session of Pebbles, and pages open on it."""

    def __init__(self, group, pages):
        self.group, self.pages = group, pages
        self.ann, self.bo, self.cy = group.people
        self.id = None

    def start(self, *people, game="pebbles", hidden=True, **options):
        """With `hidden`, everyone has hidden a number, and the first seat is to take."""
        people = people or (self.ann, self.bo)
        self.id = self.group.start(game, seats=[{"user": each.username} for each in people], **options)
        for each in people if hidden else ():
            each.answer(self.id, "choose", {"count": 1})
        return self

    def open(self, who, **options):
        page = self.pages(who, **{"reduced_motion": "reduce"} | options)
        page.add_init_script(path=HERE / "wire.js")
        page.goto(f"/sessions/{self.id}/")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        return page

    def events(self, kind):
        return [each for each in self.ann.every(f"sessions/{self.id}/events/") if each["type"] == kind]


@pytest.fixture(scope="session")
def three_friends(server):
    return server.group("ann", "bo", "cy")


@pytest.fixture
def evening(three_friends, pages):
    return Evening(three_friends, pages)
