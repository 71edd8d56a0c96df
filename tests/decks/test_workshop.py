import msgspec
import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.kernel import Refusal
from characters.services.making import roll_character
from decks.models import Card, Deck, DeckVersion, Encounter
from decks.rules import library
from decks.services import FightChoices, built_ins, combatant_for, encounter_for
from tests.support.cast import Person, make_campaign
from tests.support.workshop import ARENA, Workshop


@pytest.fixture
def shop(bo):
    return Workshop(bo)


def refusal(reply):
    return reply.status_code, reply.json()["code"]


def test_a_new_campaign_can_fight_with_no_rows(campaign):
    assert combatant_for(campaign, "fighter") == library.HEROES["Fighter"]
    assert FightChoices(campaign).deck_options[0].value == "Fighter"
    assert not Card.objects.exists()


def test_the_rows_in_the_box_are_what_the_library_says(campaign, shop):
    for deck in shop.all("decks"):
        assert deck["problems"] == []
        assert combatant_for(campaign, deck["id"]) == (library.HEROES | library.ENEMIES)[deck["name"]]
    assert {
        row["name"]: encounter_for(campaign, row["key"]) for row in shop.all("encounters")
    } == library.ENCOUNTERS
    assert shop.all("cards", name="Toughness")[0]["text"] == ["Reaction: Take 1 less damage."]


def test_a_release_that_changes_the_box_updates_rows_and_keeps_what_a_group_built_on(shop, monkeypatch):
    deck = shop.deck("Brawn", "Shield", "Grit")
    Card.objects.bulk_create(
        Card(campaign_id=shop.campaign, key=f"box-{name}", name=name, builtin=True)
        for name in ("Old", "Older")
    )
    shop.make("tracks", name="Relics", cards=shop.copies({"Old": 5}))
    monkeypatch.setitem(library.CARDS, "Clobber", msgspec.structs.replace(library.CARDS["Clobber"], speed=6))
    monkeypatch.setattr(built_ins, "EDITION", "next")
    cards = {card["name"]: card for card in shop.all("cards")}
    assert (cards["Clobber"]["speed"], cards["Old"]["builtin"], "Older" in cards) == (6, False, False)
    newest = shop.api.get(f"decks/{deck['id']}/versions/").json()["results"][0]
    assert [detail["what"] for detail in newest["changes"]["details"]] == ["Clobber"]


def test_a_card_that_could_loop_for_ever_is_refused_with_the_reason(shop):
    reply = shop.post("cards", name="Greed", effects=[{"type": "draw", "per_round": 0}])
    assert refusal(reply) == (422, "illegal_card")
    assert "loop for ever" in reply.json()["detail"]


def test_the_design_guide_advises_and_does_not_forbid(shop):
    card = {"name": "Titan", "muscle": 7, "speed": 4, "effects": [{"type": "soak", "damage": 2}]}
    review = shop.post("cards/review", **card).json()
    assert (review["card"]["text"], review["problems"]) == (["Reaction: Take 2 less damage."], [])
    assert "stops at +3 muscle" in review["advice"][0]
    assert shop.make("cards", **card)["muscle"] == 7


def test_the_design_describes_fields_that_a_card_accepts(shop):
    for kind in shop.api.get("cards/design/").json()["effect_types"]:
        effect = {"type": kind["type"]} | {field["name"]: field["default"] for field in kind["fields"]}
        assert shop.post("cards/review", effects=[effect]).json()["card"]["effects"] == [effect]


@pytest.mark.parametrize(
    ("kind", "body", "status"),
    [
        ("cards", {"name": "CLOBBER"}, 422),
        ("cards", {"name": "\u200b"}, 422),
        ("cards", {"speed": 10**30}, 400),
        ("cards", {"effects": [{"type": "explode"}]}, 400),
        ("cards", {"effects": [{"type": "attack", "bonus": 10**30}]}, 422),
        ("tracks", {"cards": []}, 422),
        ("tracks", {"cards": [{"card": 2**40, "copies": 5}]}, 400),
        ("decks", {"tracks": "Brawn"}, 400),
        ("decks", {"draft": True, "character": 2**40}, 400),
        ("encounters", {"rows": ["A#.B", "##..", "....", "...."]}, 422),
        ("encounters", {"rows": ARENA, "obstacles": [7]}, 400),
    ],
)
def test_bad_input_is_refused(shop, kind, body, status):
    assert shop.post(kind, **{"name": "New", **body}).status_code == status


def test_half_an_entry_in_a_patch_is_refused(shop):
    deck = shop.deck(draft=True)
    assert shop.api.patch(f"decks/{deck['id']}/", {"loose_cards": [{"copies": 1}]}).status_code == 400


@pytest.mark.parametrize(
    ("tracks", "more", "reason"),
    [
        (["Brawn", "Shield"], {}, "Add 1 track."),
        (["Brawn", "Shield", "Grit", "Wind"], {}, "Remove 1 track."),
        (["Brawn", "Brawn", "Grit"], {}, "each track once"),
        (["Brawn", "Shield", next(iter(library.ENEMY_TRACKS.values()))[0].name], {}, "Only monsters"),
        (["Brawn", "Shield", "Grit"], {"luck": 20}, "come from the fight"),
    ],
)
def test_an_illegal_deck_is_refused_and_as_a_draft_cannot_fight(campaign, shop, tracks, more, reason):
    reply = shop.post("decks", name="Odd", tracks=shop.tracks(*tracks), **more)
    assert refusal(reply) == (422, "illegal_deck")
    assert reason in reply.json()["detail"]
    draft = shop.deck(*tracks, draft=True, **more)
    assert draft["key"] not in [each.value for each in FightChoices(campaign).deck_options]
    with pytest.raises(Refusal, match=reason):
        combatant_for(campaign, draft["key"])


def test_an_owner_may_allow_other_sizes_and_building_card_by_card(campaign, ann, shop):
    def problems(cards):
        return shop.post("decks/review", tracks=shop.tracks("Strike"), loose_cards=shop.copies(cards)).json()[
            "problems"
        ]

    path, rules = (
        f"campaigns/{campaign.pk}/deck-rules/",
        {"least_tracks": 2, "most_tracks": 2, "card_by_card": True},
    )
    assert "whole tracks" in problems({"Hide": 3, "Gust": 2})[1]
    assert shop.api.patch(path, rules).status_code == 403
    assert ann.api.patch(path, {"least_tracks": 4}).status_code == 400
    assert ann.api.patch(path, rules).status_code == 200
    assert problems({"Hide": 3, "Gust": 2}) == []
    assert problems({"Hide": 3, "Dash": 2}) == ["“Dash” has 4 copies, and the most is 3."]
    assert shop.all("decks", name="Fighter")[0]["problems"] == []


def test_a_review_has_exact_odds_charts_and_a_sample_of_the_whole_deck(shop):
    review = shop.api.get(f"decks/{shop.id('decks', 'Fighter')}/review/").json()
    odds = {row["label"]: row["by_round"][0]["fraction"] for row in review["odds"]}
    assert (odds["Shield Block"], odds["Power Attack"]) == ("47/91", "1/5")
    muscle = review["charts"][1]
    assert [bar["cards"] for bar in muscle["bars"]] == [8, 4, 1, 2]
    assert muscle["best_in_a_draw"] == pytest.approx((399 + 235 + 169) / 455)
    assert [len(hand) for hand in review["sample_hands"]] == [3] * 5
    assert sum(hand.count("Shield Block") for hand in review["sample_hands"]) == 3
    chances = shop.api.get("decks/odds/", {"size": 15, "copies": 3, "drawn": 3}).json()["at_least"]
    assert [chance["fraction"] for chance in chances] == ["47/91", "37/455", "1/455"]


def test_a_deck_that_cannot_deal_damage_is_legal_and_warned(shop):
    review = shop.post("decks/review", tracks=shop.tracks("Shield", "Wind", "Stealth")).json()
    assert review["legal"]
    assert "cannot deal damage" in review["warnings"][0]
    assert shop.post("decks/review").json()["size"] == 0


def test_history_shows_differences_and_restores_a_version(shop):
    deck = shop.deck("Brawn", "Shield", "Grit")
    path = f"decks/{deck['id']}/"
    shop.api.patch(path, {"description": "Words alone make no version."})
    shop.api.patch(path, {"tracks": shop.tracks("Brawn", "Wind", "Grit"), "note": "Lighter"})
    [second, _] = shop.api.get(f"{path}versions/").json()["results"]
    assert (second["number"], second["note"], second["author_name"]) == (2, "Lighter", "Bo")
    changes = {each["name"]: each["change"] for each in second["changes"]["cards"]}
    assert changes == {"Gust": 3, "Wind Wall": 2, "Shield Block": -3, "Shield Bash": -2}
    restored = shop.api.post(f"{path}restore/", {"version": 1}).json()
    assert (restored["version"], restored["tracks"]) == (3, deck["tracks"])
    assert shop.api.get(f"{path}compare/?before=1&after=3").json() == {
        "tracks": [],
        "cards": [],
        "details": [],
    }


def test_editing_a_card_reaches_its_decks_and_their_history(campaign, shop):
    card, _, deck = shop.fiery_deck()
    assert shop.api.patch(f"cards/{card['id']}/", {"speed": 2}).status_code == 200
    assert combatant_for(campaign, deck["key"]).cards[0].card.speed == 2
    [detail] = shop.api.get(f"decks/{deck['id']}/versions/").json()["results"][0]["changes"]["details"]
    assert ("speed 5" in detail["before"], "speed 2" in detail["after"]) == (True, True)


def test_what_is_in_use_cannot_be_deleted_until_it_is_freed(shop):
    card, track, deck = shop.fiery_deck()
    lair = shop.make("encounters", name="Lair", rows=ARENA, foes=[{"deck": deck["id"], "x": 2, "y": 2}])
    paths = [
        f"encounters/{lair['id']}/",
        f"decks/{deck['id']}/",
        f"tracks/{track['id']}/",
        f"cards/{card['id']}/",
    ]
    for path, user in zip(paths[1:], ["Lair", "Duelist", "Fire"], strict=True):
        reply = shop.api.delete(path)
        assert refusal(reply) == (409, "in_use")
        assert user in reply.json()["detail"]
    assert [shop.api.delete(path).status_code for path in paths] == [204] * 4


def test_a_version_whose_track_is_gone_says_so(shop):
    _, track, deck = shop.fiery_deck()
    shop.api.patch(f"decks/{deck['id']}/", {"tracks": shop.tracks("Brawn", "Shield", "Grit")})
    shop.api.delete(f"tracks/{track['id']}/")
    assert "“Fire”" in shop.api.post(f"decks/{deck['id']}/restore/", {"version": 1}).json()["detail"]


def test_an_encounter_whose_foe_became_a_draft_is_refused_with_the_reason(campaign, shop):
    imp = shop.deck("Brawn", name="Imp", monster=True, luck=0)
    lair = shop.make("encounters", name="Lair", rows=ARENA, foes=[{"deck": imp["id"], "x": 2, "y": 1}])
    [foe] = encounter_for(campaign, lair["key"]).foes
    assert (foe.at, foe.who.luck, foe.who.draw) == ((2, 1), 0, 1)
    shop.api.patch(f"decks/{imp['id']}/", {"tracks": [], "draft": True})
    with pytest.raises(Refusal, match="Imp: A deck is"):
        encounter_for(campaign, lair["key"])


def test_deleting_a_campaign_takes_everything_with_it(campaign, shop):
    shop.fiery_deck()
    campaign.delete()
    assert not Card.objects.exists()


def test_who_may_see_and_change_a_deck(ann, cy, sam, olga, shop):
    path = f"decks/{shop.deck('Brawn', 'Shield', 'Grit')['id']}/"
    people = [ann, cy, sam, olga]
    assert [each.api.get(f"{path}export/").status_code for each in people] == [200, 200, 200, 404]
    assert [each.api.patch(path, {"name": "Mine"}).status_code for each in people] == [200, 403, 403, 404]
    assert [each.api.post(f"{path}restore/", {"version": 1}).status_code for each in people] == [
        200,
        403,
        403,
        404,
    ]
    assert [each.api.get(path).json()["may_edit"] for each in people[:3]] == [True, False, False]
    assert refusal(ann.api.patch(f"cards/{shop.id('cards', 'Dash')}/", {"speed": 9})) == (403, "builtin")


def test_nothing_is_borrowed_from_another_campaign(campaign, shop):
    other = Workshop(Person("bo", make_campaign("Elsewhere")))
    assert (
        shop.post("decks", name="Stolen", tracks=other.tracks("Brawn", "Shield", "Grit")).status_code == 400
    )
    with pytest.raises(Refusal, match="has no deck"):
        combatant_for(campaign, other.deck("Brawn", "Shield", "Grit")["id"])


def test_a_deck_is_linked_to_ones_own_character(campaign, bo, cy, shop):
    mine, theirs = roll_character(bo.member), roll_character(cy.member)
    deck = shop.deck("Brawn", "Shield", "Grit", character=mine.pk)
    assert FightChoices(campaign).deck_of(mine).key == deck["key"]
    assert shop.api.patch(f"decks/{deck['id']}/", {"character": theirs.pk}).status_code == 403
    mine.delete()
    assert Deck.objects.get(pk=deck["id"]).character is None


def test_parse_needs_only_text(olga):
    found = olga.api.post("decks/parse/", {"text": "2 Clobber\nSheild Block\n10 Dash"}).json()
    assert found["cards"] == [{"name": "Clobber", "copies": 2}, {"name": "Dash", "copies": 10}]
    assert [problem["line"] for problem in found["problems"]] == [2]
    assert refusal(olga.api.post("decks/parse/", {"text": "Dash\n" * 1001})) == (413, "too_large")


@pytest.mark.parametrize("form", ["txt", "csv", "json"])
def test_an_export_uploads_as_the_same_tracks_and_cards(shop, form):
    shop.fiery_deck()
    loose = shop.copies({"Hide": 1})
    deck = shop.deck("Shield", "Fire", name="R&D / #87?", loose_cards=loose, draft=True)
    file = shop.api.get(f"decks/{deck['id']}/export/?form={form}", HTTP_ACCEPT="text/csv")
    assert file["Content-Disposition"] == f'attachment; filename="rd-87.{form}"'
    found = shop.api.post(
        f"decks/upload/?campaign={shop.campaign}", file.content, content_type="text/csv"
    ).json()
    assert (found["deck"], found["problems"]) == ({"tracks": deck["tracks"], "loose_cards": loose}, [])


def test_lists_and_pages_take_as_many_queries_for_many_rows_as_for_few(bo, shop):
    def add(number):
        deck = shop.deck("Brawn", name=f"D{number}", monster=True, loose_cards=shop.copies({"Dash": 5}))
        shop.make("encounters", name=f"E{number}", rows=ARENA, foes=[{"deck": deck["id"], "x": 1, "y": 1}])
        shop.make("cards", name=f"C{number}")
        shop.make("tracks", name=f"T{number}", cards=shop.copies({f"C{number}": 5}))

    def queries():
        with CaptureQueriesContext(connection) as made:
            for kind in ("cards", "tracks", "decks", "encounters"):
                shop.all(kind)
            assert site.get(f"/campaigns/{shop.campaign}/decks/").status_code == 200
        return len(made)

    site = bo.site
    add(0)
    few = queries()
    add(1)
    add(2)
    assert queries() == few


def test_the_pages_are_for_members_and_the_rules_for_owners(ann, sam, olga, shop):
    deck = shop.deck("Brawn", "Shield", "Grit", name="<b>Al</b>")
    home = f"/campaigns/{shop.campaign}/"
    for path in ("decks/", f"decks/{deck['id']}/", f"decks/{deck['id']}/print/"):
        assert "&lt;b&gt;Al" in sam.site.get(home + path).text
        assert olga.site.get(home + path).status_code == 404
    rules = {"least_tracks": 4, "most_tracks": 6, "most_copies": 3}
    assert sam.site.post(f"{home}decks/", rules).status_code == 403
    assert "2 to 6 tracks" in ann.site.post(f"{home}decks/", rules | {"most_tracks": 7}).text
    assert "Add 1 track." in ann.site.post(f"{home}decks/", rules, follow=True).text


def test_the_admin_keeps_the_rules_and_the_history(admin_client, shop):
    card, track, deck = shop.fiery_deck()
    for model, row in {
        "card": card,
        "track": track,
        "deck": deck,
        "encounter": shop.all("encounters")[0],
    }.items():
        for page in ("", "add/", f"{row['id']}/change/"):
            assert admin_client.get(f"/admin/decks/{model}/{page}").status_code == 200
    path, form = (
        f"/admin/decks/card/{card['id']}/change/",
        {"name": "Fireball", "perception": 0, "muscle": 0, "speed": 1},
    )
    assert (
        "loop for ever"
        in admin_client.post(path, form | {"effects": '[{"type": "draw", "per_round": 0}]'}).text
    )
    assert admin_client.post(path, form | {"effects": "[]"}).status_code == 302
    assert shop.api.get(f"decks/{deck['id']}/").json()["version"] == 2
    form = {"campaign": shop.campaign, "name": "Short", "cards-TOTAL_FORMS": 1, "cards-INITIAL_FORMS": 0}
    form |= {"cards-0-card": card["id"], "cards-0-copies": 4}
    assert "this has 4" in admin_client.post("/admin/decks/track/add/", form).text
    assert admin_client.post("/admin/decks/track/add/", form | {"cards-0-copies": 5}).status_code == 302


def test_cleaning_a_row_checks_the_shape_of_its_json(shop):
    shop.fiery_deck()
    for model, column in (
        (Card, "effects"),
        (Encounter, "rows"),
        (DeckVersion, "contents"),
        (DeckVersion, "keys"),
    ):
        row = model.objects.first()
        row.full_clean()
        setattr(row, column, [7])
        with pytest.raises(ValidationError, match="does not fit"):
            row.full_clean()


@pytest.mark.parametrize("form", ["txt", "csv", "json"])
@pytest.mark.parametrize(
    "tracks", [("Muscle", "Shield", "Grit"), ("Brawn", "Muscle", "Grit"), ("Grit", "Brawn")]
)
def test_an_export_brings_back_the_tracks_that_it_names_and_not_their_twins(shop, form, tracks):
    shop.make("tracks", name="Muscle", cards=shop.all("tracks", name="Brawn")[0]["cards"])
    deck = shop.deck(*tracks, draft=True)
    text = shop.api.get(f"decks/{deck['id']}/export/", {"form": form}).content.decode()
    assert shop.post("decks/parse", text=text).json()["deck"] == {"tracks": deck["tracks"], "loose_cards": []}
