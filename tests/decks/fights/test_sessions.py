import pytest

from campaigns.models import GameSession
from decks.models import Deck
from decks.services.chapter import chapter_of
from tests.support.tables import Table, run_due
from tests.support.workshop import ARENA, Workshop


def seat(person, **choices):
    return {"user": person.user.username, **choices}


def refusal(person, seats, **options):
    body = {"game": "combat", "seats": seats, "options": options}
    reply = person.api.post(f"campaigns/{person.member.campaign_id}/sessions/", body)
    assert reply.status_code in (400, 422), reply.content
    return reply.json()["detail"]


def line_up(snapshot):
    return [(each["deck"], each["team"]) for each in snapshot["view"]["scene"]["characters"]]


def test_what_seats_leave_out_is_filled_in_with_presets_and_alternate_teams(ann, bo, cy):
    table = Table.start("combat", ann, bo, seat(cy, deck="cleric", team="B"), "steady")
    assert line_up(table.snapshot(ann)) == [("Fighter", 0), ("Rogue", 0), ("Cleric", 1), ("Fighter", 1)]
    assert line_up(Table.start("combat", ann, bo).snapshot(ann)) == [("Fighter", 0), ("Rogue", 1)]


def test_an_encounter_seats_its_foes_as_bots_or_gives_them_to_one_person(ann, bo, cy):
    snapshot = Table.start("combat", ann, bo, encounter="Ambush at the Rope Bridge").snapshot(ann)
    assert [(each["name"], each["bot"]) for each in snapshot["seats"][2:]] == [
        ("Goblin", "steady"),
        ("Goblin 2", "steady"),
        ("Goblin Archer", "steady"),
    ]
    assert [team for _, team in line_up(snapshot)] == [0, 0, 1, 1, 1]
    table = Table.start("combat", ann, bo, encounter="The Rat Cellar", monsters="@cy")
    assert table.snapshot(cy)["you"] == [2, 3, 4, 5]


def test_the_lobby_groups_the_decks_and_words_the_teams_for_the_encounter(ann):
    def fields(**options):
        offers = Table.start("combat", host=ann, lobby=True, **options).snapshot(ann)["offers"]
        return next(each for each in offers if each["type"] == "table.sit")["schema"]["properties"]

    arena, cellar = fields(), fields(encounter="The Rat Cellar")
    assert {each["x-group"] for each in arena["deck"]["oneOf"]} == {"Heroes"}
    assert [each["team"]["oneOf"][1] for each in (arena, cellar)] == [
        {"const": 1, "title": "Team B"},
        {"const": 1, "title": "Team B, with the foes"},
    ]


def test_options_set_the_numbers_and_the_ambush(ann, bo):
    snapshot = Table.start("combat", ann, bo, luck=1, ambush="B").snapshot(ann)
    assert (snapshot["waiting_for"], snapshot["view"]["scene"]["characters"][0]["luck"]) == ([1], 1)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"deck": "Wizard"}, "no deck “Wizard”"),
        ({"deck": ["Fighter"]}, "`deck` is the name of a preset"),
        ({"team": 2}, "two teams"),
        ({"team": {}}, "two teams"),
        ({"character": "nobody"}, "no such character"),
        ({"hat": "tall"}, "not `hat`"),
        ({}, "Team B has nobody on it"),
    ],
)
def test_a_seat_that_cannot_fight_is_refused_with_the_reason(ann, choices, reason):
    assert reason in refusal(ann, [seat(ann, **choices)])


def test_an_illegal_deck_is_refused_with_the_reason(ann, campaign):
    Deck.objects.create(campaign=campaign, name="Empty")
    assert "“Empty” cannot be played" in refusal(ann, [seat(ann, deck="Empty"), {"bot": "steady"}])


def test_a_fight_ends_in_the_standings(ann):
    table = Table.start("combat", ann, {"bot": "random", "deck": "Cave Rat"}, ambush="A")
    table.do(ann, "prepare", card="Clobber")
    table.do(ann, "concede")
    run_due()
    result = table.snapshot(ann)["result"]
    assert (result["winners"], result["scores"]) == ([1], [0, 10])
    assert [(each["game"], each["played"]) for each in ann.api.get("standings/").json()["results"]] == [
        ("combat", 1)
    ]


def test_bots_play_a_fight_out_by_themselves(ann):
    table = Table.start("combat", "steady", "random", host=ann, rounds=2)
    run_due()
    assert table.snapshot(ann)["result"]


def test_a_bot_leaves_its_teams_turn_to_a_person_until_told_to_go_first(ann, bo):
    table = Table.start("combat", ann, bo, "steady", ambush="A")
    table.do(ann, "prepare", card="Clobber")
    run_due()
    assert table.snapshot(ann)["waiting_for"] == [0]
    assert table.do(ann, "give_way")["waiting_for"] == [2]
    run_due()
    assert [event["seat"] for event in table.events(ann) if event["type"] == "card_played"] == [2]


def test_a_standing_order_answers_at_once_and_is_no_step(ann, bo):
    table = Table.start("combat", ann, seat(bo, deck="Fighter"), ambush="A")
    table.do(ann, "prepare", card="Grim Resolve")
    waiting = table.do(ann, "play", play="Grim Resolve/1/")
    assert waiting["waiting_for"] == [1]
    assert ann.api.put(f"{table.path}seats/1/private/", {"pass_round": 1}).status_code == 404
    assert bo.api.put(f"{table.path}seats/1/private/", {"ask": "always"}).status_code == 200
    assert table.snapshot(ann)["seq"] == waiting["seq"]
    bo.api.put(f"{table.path}seats/1/private/", {"pass_round": 1})
    assert table.snapshot(ann)["view"]["scene"]["step"] == "choose"


def test_by_post_nobody_is_ever_waited_for_inside_a_stack(ann, bo):
    steps = set()

    def over(snapshot):
        steps.add(snapshot["view"]["scene"]["step"])
        return snapshot["result"]

    Table.start("combat", ann, bo, pace="post", rounds=2, melee=8, close=8).play(until=over)
    assert steps == {"prepare", "choose", "over"}


def test_a_move_that_nobody_answered_is_undone_freely_and_a_roll_needs_consent(ann, bo):
    table = Table.start("combat", ann, seat(bo, deck="Fighter"), ambush="A", melee=8, pace="post")
    before = table.do(ann, "prepare", card="Clobber")["view"]
    assert table.do(ann, "play", play="Clobber/move/D4")["waiting_for"] == [1]
    assert table.do(ann, "table.undo")["view"] == before
    bo.api.put(f"{table.path}seats/1/private/", {"pass_round": 1})
    rolled = table.do(ann, "play", play="Clobber/1/@1")["view"]
    assert table.do(ann, "table.undo")["view"] == rolled


def test_an_owner_hides_what_a_member_wrote_in_an_encounter_from_the_log_and_the_view(ann, bo):
    obstacles = [{"name": " A rude  door ", "stat": "speed"}]
    Workshop(bo).make(
        "encounters", name="Rude Cave", description="Rude walls.", rows=ARENA, obstacles=obstacles
    )
    [encounter] = Workshop(bo).all("encounters", builtin=False)
    table = Table.start("combat", bo, host=bo, encounter=encounter["key"])
    told = [event for event in table.events(ann) if event["texts"]]
    assert [event["text"].split(".")[0] for event in told] == [
        "Rude Cave: Rude walls",
        "A sudden obstacle: A rude door",
    ]
    assert "A rude door" in table.snapshot(ann)["view"]["situation"]
    for text in (text for event in told for text in event["texts"]):
        assert ann.api.patch(f"{table.path}texts/{text['number']}/", {"hidden": True}).status_code < 300
    assert "rude" not in str([table.events(ann), table.snapshot(ann)["view"]]).lower()


def test_the_book_tells_who_hit_whom_round_by_round(ann):
    table = Table.start(
        "combat", "steady", "steady", host=ann, encounter="The Sunken Forge", melee=16, rounds=3
    )
    run_due()
    place, door, *rest = (block.words for block in chapter_of(GameSession.objects.get()))
    assert place.startswith("The Sunken Forge: Force the door")
    assert door.startswith("An obstacle: A rusted door.")
    hits = [event["text"] for event in table.events(ann) if " hits " in event["text"]]
    rounds = " ".join(words for words in rest if words.startswith("Round "))
    assert hits
    assert [hit for hit in hits if hit not in rounds] == []
    assert "misses" not in rounds
