"""The parts, and the addresses at which they are served. No test here needs a database."""

from xml.etree import ElementTree

import msgspec
import pytest

from campaigns.pictures import portraits
from campaigns.pictures.parts import COLOURS, svg
from campaigns.pictures.portraits import Look, draw_portrait, look_of, monster_url, portrait_url
from characters.lore.files import built_in
from decks.expedition.rules.content import bestiary
from decks.rules import library

SETTINGS = [built_in(name) for name in ("very-large-cave", "evil-geniuses")]


def pieces(value):
    if isinstance(value, str):
        yield from [value] if "<" in value else []
    elif value:
        for each in value:
            yield from pieces(each)


def test_every_piece_is_plain_shapes_in_known_colours():
    tints = dict.fromkeys(["skin", "shade", "pale", "cloth", "fold"], COLOURS["ink"])
    parts = [*portraits.bodies().values(), *portraits.outfits().values(), *portraits.features().values()]
    drawn = [svg(piece, tints) for part in parts for piece in pieces(msgspec.structs.astuple(part))]
    tags = {
        each.tag.partition("}")[2] for drawing in drawn for each in ElementTree.fromstring(drawing).iter()
    }
    assert len(drawn) > 200
    assert tags == {"svg", "g", "path", "circle", "ellipse", "rect"}


def test_no_word_calls_for_two_parts():
    for parts in (portraits.bodies(), portraits.outfits()):
        words = [word for part in parts.values() for word in part.words.split()]
        assert sorted(words) == sorted(set(words))


def test_each_built_in_race_and_class_has_a_look_of_its_own():
    bodies = [look_of("k", race=race.name).body for book in SETTINGS for race in book.races]
    outfits = [look_of("k", character_class=each.name).outfit for book in SETTINGS for each in book.classes]
    assert len({*bodies} - {portraits.OTHER}) == len(bodies) == 9
    assert len({*outfits} - {portraits.OTHER}) == len(outfits) == 12


def test_each_built_in_monster_has_a_look_of_its_own():
    looks = [Look.at(monster_url(name)) for name in {*library.ENEMIES, *bestiary.WARNINGS}]
    assert portraits.OTHER not in {each.body for each in looks}
    assert len({(each.body, each.outfit) for each in looks}) == len(looks)


@pytest.mark.parametrize(
    ("name", "body", "outfit"),
    [
        ("Skeleton Archer", "skeleton", "archer"),
        ("GIANT SPIDERS", "spider", "bare"),
        ("Pirate", "other", "pirate"),
        ("Ω", "other", "bare"),
    ],
)
def test_a_groups_own_monster_is_drawn_from_the_words_of_its_name(name, body, outfit):
    look = Look.at(monster_url(name))
    assert (look.body, look.outfit) == (body, outfit)


def test_members_of_a_groups_own_race_share_a_body_and_differ_in_the_face():
    def head(key, race):
        figure = ElementTree.fromstring(draw_portrait(look_of(key, "", race, "Plumber")))[2]
        return [each.attrib for each in figure[:2]]

    assert head("a", "Blorp") == head("b", "blorp") != head("a", "Zog")
    assert len({draw_portrait(look_of(str(key), "", "Blorp", "Plumber")) for key in range(50)}) == 50


def test_a_change_of_class_keeps_the_face():
    before, after = (look_of("k", "Al", "Gnork", trade) for trade in ("Werewolf", "Hypnotist"))
    assert before._replace(outfit="hypnotist", class_seed=after.class_seed) == after


def test_anyone_may_fetch_a_portrait_and_keep_it(client):
    url = portrait_url("secretkey", "Secret <b>", "Secretling", "Secreteer")
    reply = client.get(url)
    assert "secret" not in (url + reply.text).lower()
    assert reply["Content-Type"] == "image/svg+xml"
    assert set(reply["Cache-Control"].split(", ")) == {"public", "max-age=31536000", "immutable"}
    assert "cookie" not in reply.get("Vary", "").lower() and not reply.cookies
    assert len(reply.content) < 4_000
    assert client.get(url.replace(url.split("/")[2], "0000", 1)).content == reply.content


@pytest.mark.parametrize("wrong", [("gnork", "gnonesuch"), ("plain", "fancy"), ("people", "..")])
def test_an_address_of_parts_that_we_lack_is_not_found(client, wrong):
    assert client.get(portrait_url("k", race="Gnork").replace(*wrong)).status_code == 404
