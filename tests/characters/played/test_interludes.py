"""A story's fights and races, as real sessions."""

import io
from datetime import timedelta

import pytest

from campaigns.archive.services.exporting import export
from campaigns.archive.services.importing import import_campaign
from campaigns.chronicle.services import public_links
from campaigns.chronicle.services.book import markdown
from campaigns.people.services.invitations import offer_claim
from characters.models import CanonFact, Character, Npc
from characters.services.making import roll_character
from decks.models import Deck
from tests.support.board_staging import LAST_STEPS, RUN_UP, mark_time
from tests.support.evening import Evening
from tests.support.expeditions import decide_fight
from tests.support.newcomer import Newcomer
from tests.support.tables import Table, run_due
from tests.support.workshop import ARENA, Workshop

STAKES = "Who keeps the <hat>"


@pytest.fixture
def heroes(ann, bo, cy):
    made = [roll_character(person.member) for person in (ann, bo, cy)]
    Character.objects.update(quirk="")
    return made


def between_turns(*people):
    """By post, where a scene is set in the fewest moves."""
    evening = Evening.start("story", *people, pace="post", interludes=True)
    for person in people:
        evening.do(person, "proclaim", text="It drips")
    for person in people[: len(people) // 2 + 1]:
        evening.do(person, "ready")
    return evening


@pytest.fixture
def evening(heroes, ann, bo, cy):
    return between_turns(ann, bo, cy)


def agree_to(evening, game, **foes):
    """Returns the story's snapshot."""
    caller, *others = evening.people.values()
    evening.do(caller, "interlude", game=game, stakes=STAKES, **foes)
    for person in others[: (len(others) + 1) // 2]:
        snapshot = evening.do(person, "agree", agree=True)
    return snapshot


def child_of(evening, game, **foes):
    return Table(agree_to(evening, game, **foes)["child"], evening.people.values())


def left_to_bots(child):
    for person in child.people.values():
        child.do(person, "table.hand_over", to="bot:steady")
    while run_due(timedelta(seconds=5)):
        pass
    return child.snapshot(person)


def test_a_fight_with_an_npc_comes_back_and_is_told_in_its_place(evening, heroes, campaign, ann, bo, client):
    king = Npc.objects.get(name="King")
    child = child_of(evening, "combat", npcs=[king.key], decks=["Cave Rat"])
    fight = child.snapshot(ann)
    assert (fight["status"], fight["pace"], fight["options"]["tempo"]) == ("playing", "post", "brisk")
    assert [seat["character"]["key"] for seat in fight["seats"]] == [each.key for each in (*heroes, king)]
    assert [seat["user"] for seat in fight["seats"]] == ["ann", "bo", "cy", None]
    assert f"/sessions/{child.id}/" in evening.script()

    winners = [seat for seat in left_to_bots(child)["result"]["winners"] if seat < 3]
    story = evening.snapshot(ann)
    fact = story["view"]["facts"][-1]
    assert (story["child"], fact["lasting"], fact["seat"]) == (None, True, None)
    assert fact["text"].endswith(f"{'won' if winners else 'lost'} a fight with King. At stake: {STAKES}")
    assert [each["seat"] for each in evening.records("awards")] == winners
    assert not evening.offers(bo, "table.undo")
    told = [each for each in evening.records("entries") if each["interlude"]]
    assert [(each["kind"], each["child"]) for each in told] == [
        (kind, child.id) for kind in ("aside", "aside", "proclamation")
    ]

    root = public_links.publish(ann.member).get_absolute_url()
    assert f'href="/sessions/{child.id}/replay/"' in evening.script()
    public = client.get(f"{root}1/log/").text
    assert f'href="{root}2/replay/"' in public and "keeps the &lt;hat&gt;" in public
    timeline = client.get(root).text
    assert timeline.count("<article") == 1 and f'href="{root}2/replay/"' in timeline
    listed = ann.api.get(f"campaigns/{campaign.pk}/chronicle/").json()["results"]
    assert [(each["parent"], [part["session"] for part in each["parts"]]) for each in listed] == [
        (evening.id, []),
        (None, [child.id]),
    ]
    book = b"".join(markdown.edition(campaign)).decode()
    assert book.index("a fight with King") < book.rindex("(#session-2)") < book.index('id="session-2"')

    evening.do(ann, "pin_canon", fact=fact["entry"])
    evening.finish()
    assert CanonFact.objects.get().text == fact["text"]


def test_a_race_is_to_one_point_and_whoever_had_furthest_to_go_brings_a_wicked_die(
    evening, heroes, ann, bo, cy
):
    race, people = child_of(evening, "board"), (ann, bo, cy)
    # Ann runs for the goal, Bo keeps returning to where he began, and Cy gets two steps further than Bo.
    # Anyone may start, and Cy's two steps would be in the way of Ann's run-up.
    while first := race.snapshot(ann)["waiting_for"][0]:
        race.do(people[first], "move", step=mark_time(first))
    race.do(ann, "move", step=RUN_UP)
    race.do(bo, "move", step=mark_time(1))
    race.do(cy, "move", step="-1,-4" + " -1,-3 -1,-2" * 4)
    race.do(ann, "move", step=LAST_STEPS)
    run_due()
    assert race.snapshot(ann)["result"]["scores"] == [1, 0, 0]
    story = evening.snapshot(ann)
    told = f"{heroes[0].name} won a race, and {heroes[1].name} came last. At stake: {STAKES}"
    assert (story["view"]["facts"][-1]["text"], story["waiting_for"]) == (told, [2])


@pytest.mark.long
def test_with_only_the_required_fields_a_table_of_eight_can_play_either_game(campaign, ann):
    seats = [{"user": "ann", "character": roll_character(ann.member).key} for _ in range(8)]
    evening = Evening.start("story", *seats, host=ann, pace="post", interludes=True)
    evening.until("declare")
    for game, heroes in (("board", 6), ("combat", 8), ("combat", 8), ("combat", 8)):
        snapshot = evening.do(ann, "interlude", game=game, stakes=STAKES)
        while not snapshot["child"]:
            snapshot = evening.do(ann, "agree", agree=True)
        child = Table(snapshot["child"])
        opened = child.snapshot(ann)
        assert (opened["status"], len(opened["you"])) == ("playing", heroes)
        child.end(ann)
        run_due()
    assert evening.snapshot(ann)["view"]["interlude"] is None
    assert "The fight is called off, and nothing is settled." in evening.script()


def test_players_take_sides_and_a_deleted_character_still_fights(evening, heroes, ann):
    heroes[1].delete()
    fight = child_of(evening, "combat", against=[2]).snapshot(ann)
    assert [seat["choices"]["team"] for seat in fight["seats"]] == [0, 0, 1]
    assert (fight["seats"][1]["name"], fight["seats"][1]["character"]) == (heroes[1].name, None)


def test_an_owner_can_hide_the_name_of_the_groups_own_encounter(heroes, campaign, ann, bo, cy):
    shop = Workshop(bo)
    foes = [{"deck": shop.id("decks", "Goblin"), "x": 3, "y": 3}]
    shed = shop.make("encounters", name="Rude Shed", rows=ARENA, foes=foes)
    evening = between_turns(ann, bo, cy)
    assert "Rude Shed" in str(evening.offer(ann, "interlude")["schema"])
    decide_fight(child_of(evening, "combat", encounter=shed["key"]).id)
    ended = evening.events(ann)[-1]
    assert "won the fight known as Rude Shed" in ended["text"]
    [name] = [each["number"] for each in ended["texts"] if each["words"] == "Rude Shed"]
    assert ann.api.patch(f"{evening.path}texts/{name}/", {"hidden": True}).status_code == 200
    told = [evening.snapshot(bo), evening.events(bo), evening.records("entries"), evening.script()]
    assert "Rude Shed" not in str(told)


def test_a_deleted_npc_still_turns_up(evening, ann):
    key = Npc.objects.get(name="King").key
    Npc.objects.all().delete()
    for game in ("board", "combat"):
        child = child_of(evening, game, npcs=[key])
        assert child.snapshot(ann)["seats"][-1]["name"] == "King"
        child.end(ann)
        run_due()


def test_a_deleted_monster_calls_the_fight_off_and_says_why(heroes, ann, bo, cy):
    made = Workshop(ann).deck("Scrapper", "Skulker", name="Bailiff", monster=True)
    evening = between_turns(ann, bo, cy)
    key = Deck.objects.get(name="Bailiff").key
    assert ann.api.delete(f"decks/{made['id']}/").status_code == 204
    story = agree_to(evening, "combat", npcs=[Npc.objects.get(name="King").key], decks=[key])
    assert (story["child"], story["waiting_for"]) == (None, [0, 1, 2])
    assert "It may have been deleted" in evening.events(ann)[-2]["text"]


@pytest.mark.long
def test_a_member_who_leaves_in_the_middle_holds_up_neither_table(heroes, campaign, ann, bo, cy, di):
    evening = between_turns(ann, bo, cy, di)
    child = child_of(evening, "combat", against=[3])
    assert di.api.delete(f"campaigns/{campaign.pk}/members/di/").status_code == 204
    del child.people["di"]
    assert not left_to_bots(child)["result"]["called_off"]
    assert any(each["type"] == "interlude_ended" for each in evening.events(ann))
    assert 3 not in evening.snapshot(ann)["waiting_for"] != []


@pytest.mark.long
def test_an_export_made_in_the_middle_imports_and_plays_on(evening, campaign, ann, bo, cy, olga):
    child_of(evening, "combat", npcs=[Npc.objects.get(name="King").key])
    moved = import_campaign(io.BytesIO(b"".join(export(campaign.pk, whole=True))), olga.user)
    for person in (ann, bo, cy):
        code = offer_claim(moved.owner, moved.campaign.members.get(number=person.member.number)).code
        assert person.api.post(f"invites/{code}/accept/").status_code < 300
    story, fight = (Evening(each.pk, [ann, bo, cy]) for each in moved.campaign.sessions.order_by("number"))
    assert story.snapshot(ann)["child"] == fight.id
    left_to_bots(fight)
    assert story.snapshot(ann)["view"]["facts"][-1]["text"].endswith(STAKES)
    assert [each["child"] for each in story.records("entries") if each["interlude"]] == [fight.id] * 3


@pytest.mark.long
def test_the_understudies_agree_and_race(hasty, db):
    me = Newcomer("story")
    me.table.do(me, "interlude", game="board", stakes="The cheese")
    run_due(timedelta(seconds=5))
    race = Table(me.table.snapshot(me)["child"])
    assert [seat["bot"] for seat in race.snapshot(me)["seats"]] == [None, "steady", "steady"]
    race.do(me, "table.hand_over", to="bot:steady")
    while run_due(timedelta(seconds=5)):
        pass
    facts = me.table.snapshot(me)["view"]["facts"]
    assert any(each["text"].endswith("At stake: The cheese") for each in facts)
