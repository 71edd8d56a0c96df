"""A character sits down at a fight or a race, and the outcome is kept."""

import pytest

from characters.lore.files import BUILT_IN, CAVE, built_in, read_setting, write_setting
from characters.models import Character, Setting
from characters.services.making import roll_character
from decks.rules import checks
from decks.services.starting_decks import starting_deck, tracks_named
from tests.support.archives import bring_in, download
from tests.support.board_staging import passed
from tests.support.tables import Table, run_due
from tests.support.workshop import Workshop

SURE_BLOW = {"type": "attack", "reach": "ranged", "bonus": 9, "damage": 2, "priority": "ultra_fast"}


def hero(person, name="Grub", trade="Werewolf"):
    row = roll_character(person.member)
    row.name, row.character_class = name, trade
    row.save()
    return row


def seat(person, character, **choices):
    return {"user": person.user.username, "character": character.key, **choices}


def cards(table, person):
    return set(table.snapshot(person)["view"]["scene"]["characters"][0]["cards"])


def tracks(deck):
    return [track.name for track in deck.tracks]


def listed(person, resource, *columns):
    return [tuple(row[each] for each in columns) for row in person.api.get(f"{resource}/").json()["results"]]


def career(person, character):
    outings = person.api.get(f"characters/{character.pk}/career/").json()["results"]
    return [(each["outcome"], each["summary"], each["spoils"]) for each in outings]


def sure_deck(person):
    shop = Workshop(person)
    card = shop.make("cards", name="Zap", effects=[SURE_BLOW])
    track = shop.make("tracks", name="Zaps", cards=[{"card": card["id"], "copies": 5}])
    return shop.make("decks", name="Zapper", tracks=[track["id"]], monster=True)["key"]


@pytest.mark.parametrize("slug", BUILT_IN)
def test_each_built_in_class_has_a_legal_deck_of_its_own_that_survives_the_file(slug):
    book = read_setting(write_setting(built_in(slug)).encode())
    assert len({tracks_named(each.deck) for each in book.classes} - {()}) == len(book.classes)
    for each in book.classes:
        assert checks.combatant_problems(starting_deck(each.name, [book]).combatant) == []


def test_a_class_with_no_deck_gets_the_one_that_it_is_named_after_or_else_always_the_same():
    assert tracks(starting_deck("rogue", [])) == ["Wind", "Strike", "Stealth"]
    assert tracks(starting_deck("Barista", [])) == ["Wind", "Radiance", "Strike"]
    assert starting_deck("", []).name == "Adventurer"


@pytest.mark.parametrize("deck", ["Brawn", "Brawn + Vermin", "Brawn + brawn", "Goblin", "+", ""])
def test_a_starting_deck_is_two_or_more_tracks_for_heroes(deck):
    assert tracks_named(deck) == ()


def test_a_seat_takes_its_characters_name_face_and_class_deck(ann):
    grub = hero(ann)
    table = Table.start("combat", seat(ann, grub), "steady", host=ann)
    mine = table.snapshot(ann)["seats"][0]
    assert (mine["name"], mine["player"], mine["portrait"]) == ("Grub", "Ann", grub.portrait)
    assert {"Clobber", "Backstab", "Gust"} < cards(table, ann)


def test_through_the_api_a_seat_is_a_character_only_when_asked(ann):
    hero(ann)
    for game, bots in (("combat", ["steady"]), ("board", ["steady", "steady"])):
        mine = Table.start(game, ann, *bots).snapshot(ann)["seats"][0]
        assert (mine["name"], mine["character"]) == ("Ann", None)


def test_a_characters_own_deck_comes_before_its_classs_and_a_chosen_one_before_both(ann):
    grub, shop = hero(ann), Workshop(ann)
    shop.make("decks", name="Prayers", tracks=shop.tracks("Mercy", "Ward", "Grit"), character=grub.pk)
    assert "Mend" in cards(Table.start("combat", seat(ann, grub), "steady", host=ann), ann)
    assert "Hide" in cards(Table.start("combat", seat(ann, grub, deck="Rogue"), "steady", host=ann), ann)


def test_a_settings_own_deck_counts_and_a_copy_from_before_starting_decks_follows_the_original(ann):
    grub = hero(ann)
    older = [{"name": each.name, "about": "", "drawback": each.drawback} for each in built_in(CAVE).classes]
    Setting.objects.update(classes=older)
    assert "Backstab" in cards(Table.start("combat", seat(ann, grub), "steady", host=ann), ann)
    changed = [{**each, "deck": "mercy, WARD + grit"} for each in older]
    assert ann.api.patch(f"settings/{grub.setting_id}/", {"classes": changed}).status_code == 200
    assert "Mend" in cards(Table.start("combat", seat(ann, grub), "steady", host=ann), ann)
    assert "<b>Mercy</b>" in ann.site.get(grub.get_absolute_url()).text.replace(' dir="auto"', "")
    ann.api.patch(f"settings/{grub.setting_id}/", {"classes": [{**each, "deck": "Rouge"} for each in older]})
    assert "Rouge" in ann.site.get(grub.get_absolute_url()).text


@pytest.mark.parametrize("game", ["combat", "board"])
def test_the_lobby_starts_on_my_latest_character_and_lets_me_do_without(ann, bo, game):
    older, latest, _ = hero(ann, "Older"), hero(ann, "Latest"), hero(bo, "Not mine")
    table = Table.start(game, host=ann, lobby=True)
    field = table.offer(ann, "table.sit")["schema"]["properties"]["character"]
    assert [each["const"] for each in field["oneOf"]] == [latest.key, older.key, "none"]
    assert field["default"] == latest.key
    assert table.do(ann, "table.sit", character=latest.key)["seats"][0]["character"]["name"] == "Latest"
    table.do(ann, "table.choose", character="none")
    table.do(ann, "table.add_bot", bot="steady", character=older.key)
    table.do(ann, "table.add_bot", bot="steady", character=latest.key)
    latest.delete()
    seats = table.do(ann, "table.start")["seats"]
    assert [each["character"] and each["character"]["name"] for each in seats] == [None, "Older", None]
    assert [each["name"] for each in seats[:2]] == ["Ann", "Older"]


@pytest.mark.parametrize("game", ["combat", "board", "expedition"])
def test_a_character_may_meet_themselves_but_not_bring_home_two_shares(ann, game):
    grub = hero(ann)
    seats = [seat(ann, grub), {"bot": "steady", "character": grub.pk}, {"bot": "steady"}]
    reply = ann.api.post(f"campaigns/{grub.campaign_id}/sessions/", {"game": game, "seats": seats})
    expected = (422, "character_seated") if game == "expedition" else (201, None)
    assert (reply.status_code, reply.json().get("code")) == expected


def test_a_character_who_is_in_a_story_can_fight_and_race(ann, bo, cy):
    grub = hero(ann)
    Table.start("story", seat(ann, grub), bo, cy, host=ann)
    for game in ("combat", "board"):
        table = Table.start(game, seat(ann, grub), "steady", "steady", host=ann)
        assert table.snapshot(ann)["seats"][0]["character"]["key"] == grub.key


def test_a_hero_is_not_offered_a_monsters_deck_but_may_still_name_one(ann):
    table = Table.start("combat", host=ann, lobby=True)

    def offered(type):
        return "Goblin" in [
            each["const"] for each in table.offer(ann, type)["schema"]["properties"]["deck"]["oneOf"]
        ]

    assert (offered("table.sit"), offered("table.add_bot")) == (False, True)
    table.do(ann, "table.sit", deck="Goblin")
    assert offered("table.choose")


def test_a_fight_leaves_its_hits_and_bouts_and_an_undone_hit_is_withdrawn(ann, bo):
    grub = hero(ann)
    seats = seat(ann, grub, deck=sure_deck(ann)), {"user": "bo", "deck": "Cleric"}
    table = Table.start("combat", *seats, host=ann, pace="post", ambush="A")
    table.do(ann, "play", play="Zap/1/@1")
    table.do(ann, "table.undo")
    table.do(bo, "table.consent", agree=True)
    table.do(ann, "play", play="Zap/1/@1")
    table.do(bo, "concede")
    assert listed(ann, "bouts") == []
    run_due()
    assert sorted(listed(ann, "hits", "name", "target_name", "card", "damage", "round", "withdrawn")) == [
        ("Grub", "Bo", "Zap", 2, 1, False),
        ("Grub", "Bo", "Zap", 2, 1, True),
    ]
    assert sorted(listed(ann, "bouts", "seat", "character", "outcome", "damage_dealt", "put_out")) == [
        (0, grub.pk, "won", 2, False),
        (1, None, "lost", 0, True),
    ]
    assert Character.objects.get(pk=grub.pk).updated_at > grub.updated_at
    assert career(ann, grub) == [("won", "Beat Bo in 1 round, dealing 2 damage.", [])]
    bring_in(ann, download(ann))
    assert len({character for (character,) in listed(ann, "bouts", "character")} - {None}) == 2


def test_a_race_leaves_a_finish_for_each_seat(ann):
    grub = hero(ann)
    table = Table.start(
        "board", {"bot": "steady", "character": grub.key}, "steady", "steady", host=ann, points_to_win=1
    )
    run_due()
    [winner] = table.snapshot(ann)["result"]["winners"]
    finishes = sorted(listed(ann, "finishes", "seat", "place", "won", "character"))
    assert finishes == [(n, 1 if n == winner else 2, n == winner, None if n else grub.pk) for n in range(3)]
    told = ("lost", "Came 2nd of 3, with 0 points.") if winner else ("won", "Came 1st of 3, with 1 point.")
    assert career(ann, grub) == [(*told, [])]


def test_the_sheet_counts_the_monsters_that_a_character_put_out(ann):
    grub = hero(ann)
    witch = {"bot": "steady", "deck": "Bog Witch", "team": 1}
    zapper = {"bot": "steady", "character": grub.key, "deck": sure_deck(ann), "team": 0}
    Table.start("combat", zapper, witch, witch, host=ann, tempo="brisk", luck=20)
    run_due()
    [(outcome, summary, spoils)] = career(ann, grub)
    assert (outcome, spoils) == ("won", ["Put out 2 Bog Witches"])
    assert summary.startswith("Beat 2 Bog Witches in ")


def test_the_sheet_quotes_the_rules_that_a_character_made(ann, bo, cy):
    grub = hero(ann)
    table = Table.start("board", seat(ann, grub), bo, cy, host=ann)
    passed(ann, bo, cy, table=table, text="No humming").end(ann)
    run_due()
    assert career(ann, grub)[0][2] == ["Made a rule: No humming"]


@pytest.mark.parametrize(("game", "records"), [("combat", "bouts"), ("board", "finishes")])
def test_a_session_that_is_called_off_leaves_no_outcome(ann, bo, cy, game, records):
    Table.start(game, seat(ann, hero(ann)), bo, cy, host=ann).end(ann)
    run_due()
    assert listed(ann, records) == []
