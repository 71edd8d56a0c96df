from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Text
from characters.models import Award, CanonFact, Character, Entry, Npc, Scene, Summoning
from characters.services.making import roll_character
from tests.support.evening import Evening

TROLL = {"name": "Troll", "goal": "Collect a toll", "rank": 2, "drawback": "Cannot count"}


@pytest.fixture
def evening(ann, bo, cy):
    """By post, with seven credit each, and the scene set."""
    for person in (ann, bo, cy):
        roll_character(person.member)
    Character.objects.update(credit=7, quirk="")
    evening = Evening.start("story", ann, bo, cy, pace="post", level_down=True)
    for person, fact in (
        (ann, "We are in a shoe"),
        (bo, "It is laced shut"),
        (cy, "The shoe is <b>open</b>"),
    ):
        evening.do(person, "proclaim", text=fact, lasting=True)
    for person in (ann, bo):
        evening.do(person, "ready", ready=True)
    return evening


def test_a_star_stays_with_its_answer_when_that_is_undone(evening, ann, bo, cy):
    for giver in (bo, cy):
        evening.do(giver, "award", to=0)
    evening.do(ann, "declare", text="I untie it", inability="clumsy")
    evening.until("answer")
    evening.do(ann, "answer", text="I pay in laces")
    [starred] = evening.records("entries", kind="answer")
    assert bo.api.put(f"{evening.path}seats/1/private/", {"stars": [starred["number"]]}).status_code == 200
    if evening.do(ann, "table.undo")["table"]["undo"]:
        for person in (bo, cy):
            evening.do(person, "table.consent", agree=True)
    evening.do(ann, "answer", text="I pay in buttons")
    [standing] = evening.records("entries", kind="answer")
    assert standing["text"] == "I pay in buttons"
    assert standing["number"] not in bo.api.get(f"{evening.path}seats/1/private/").json()["stars"]


def test_a_scored_story_leaves_its_records_and_its_marks_on_the_campaign(evening, ann, bo, cy, admin_client):
    for giver in (bo, cy):
        evening.do(giver, "award", to=0)
    evening.do(cy, "pin_canon", fact=1)
    evening.do(cy, "level_down", inability="silly", drawback="Hums")
    flaw = evening.snapshot(ann)["view"]["players"][0]["drawbacks"][0]["key"]
    evening.do(ann, "declare", text="I untie it", inability="clumsy", drawback=flaw)
    evening.say(bo, "summon", "new", **TROLL)
    evening.until("answer")
    evening.do(ann, "answer", text="I pay in laces", npc_drawback=True)
    evening.say(cy, "challenge", "claim", claim=evening.snapshot(cy)["view"]["claims"][-1]["number"])
    evening.do(bo, "judge", uphold=True)
    evening.until("declare")
    [summoned] = evening.records("summonings")
    assert summoned["npc"] is None
    assert not Character.objects.filter(thingies__gt=0).exists()
    evening.end(ann)
    for person in (bo, cy):
        evening.do(person, "pass")
    result = evening.play()["result"]

    awards = evening.records("awards")
    assert [sum(each["thingies"] for each in awards if each["seat"] == seat) for seat in range(3)] == result[
        "scores"
    ]
    assert [each["seat"] for each in awards if each["kind"] == "taken_back"] == [0, 1]
    assert {"text": "We are in a shoe", "seat": 0, "points": 2} in result["best_loved"]
    heroes = list(Character.objects.order_by("pk"))
    assert [hero.thingies for hero in heroes] == result["scores"]
    assert [hero.credit for hero in heroes] == [7, *(min(7, score) for score in result["scores"][1:])]
    assert heroes[2].level_downs.get().drawback.text == "Hums"

    troll = Npc.objects.get(name="Troll")
    assert (troll.ranks, troll.drawbacks.get().text) == ({"clumsy": 2}, "Cannot count")
    assert [each["goal"] for each in evening.records("summonings", npc=troll.pk)] == ["Collect a toll"]
    assert summoned["portrait"] == troll.portrait
    rolled = bo.api.post(f"npcs/{troll.pk}/roll-portrait/").json()["portrait"]
    assert evening.records("summonings")[0]["portrait"] == rolled != troll.portrait
    assert "Collect a toll" in ann.site.get(troll.get_absolute_url()).text
    assert "I untie it" in ann.site.get(heroes[0].get_absolute_url()).text

    again = Evening.start("story", ann, bo, cy).snapshot(ann)["view"]
    assert [fact["text"] for fact in again["facts"]] == ["We are in a shoe"]
    assert troll.key in [npc["key"] for npc in again["cast"]]

    for model, words in {
        Entry: "laces",
        Summoning: "toll",
        Award: "Ann",
        Scene: "Tuesday",
        CanonFact: "shoe",
    }.items():
        path = f"/admin/characters/{model._meta.model_name}/"
        found = admin_client.get(path, {"q": words}).context["cl"].result_list
        assert "\ufdd0" not in admin_client.get(f"{path}{found[0].pk}/change/").text


def test_the_script_puts_each_answer_under_its_question_and_strikes_what_was_overruled(evening, ann, bo, cy):
    evening.say(ann, "challenge", "fact", fact=3, against=2)
    evening.do(bo, "judge", uphold=True)
    evening.do(cy, "rewrite", text="The shoe is ajar")
    evening.do(ann, "declare", text="I knock", inability="clumsy")
    for person, question in ((bo, "On what?"), (cy, "With what?")):
        evening.do(person, "hinder")
        evening.do(person, "ask", text=question)
    first, second = evening.offers(ann, "answer")
    evening.do(ann, second, text="A herring")
    evening.do(ann, first, text="The heel")

    script = evening.script()
    places = [script.index(words) for words in ("ajar", "With what?", "A herring", "On what?", "The heel")]
    assert places == sorted(places)
    assert '<s class="written">The shoe is &lt;b&gt;open&lt;/b&gt;</s>' in script


def test_an_undone_line_leaves_the_script_and_its_number_is_used_again(evening, ann):
    flaw = evening.snapshot(ann)["view"]["players"][0]["drawbacks"][0]["key"]
    evening.do(ann, "declare", text="I blunder", inability="clumsy")
    evening.do(ann, "table.undo")
    evening.do(ann, "declare", text="I mean it", inability="clumsy", drawback=flaw)
    [action] = evening.records("entries", kind="action")
    assert (action["text"], evening.records("awards")[0]["entry"]) == ("I mean it", action["id"])
    assert "I blunder" not in evening.script()


def test_a_hidden_line_is_hidden_in_the_records_and_never_becomes_canon(evening, ann, cy):
    evening.do(cy, "pin_canon", fact=2)
    assert ann.api.patch(f"{evening.path}texts/2/", {"hidden": True}).status_code in (200, 204)
    evening.finish()
    assert "laced" not in evening.script() + str(evening.records("entries"))
    assert not CanonFact.objects.exists()


def test_hiding_or_mending_a_line_reaches_what_scoring_copied_from_it(evening, campaign, ann, bo, cy):
    def change(person, words, /, **how):
        number = Text.objects.get(session=evening.id, words=words).number
        assert person.api.patch(f"{evening.path}texts/{number}/", how).status_code in (200, 204)

    def all_that_is_shown():
        paths = [f"{each}/" for each in ("canon", "npcs", "characters", "summonings", "awards", "entries")]
        replies = [cy.api.get(path).text for path in (*paths, evening.path, f"{evening.path}events/")]
        with ZipFile(BytesIO(cy.api.get(f"campaigns/{campaign.pk}/export/").getvalue())) as archive:
            return str(replies) + str([archive.read(name) for name in archive.namelist()])

    for fact in (1, 2):
        evening.do(cy, "pin_canon", fact=fact)
    evening.do(cy, "level_down", inability="silly", drawback="Hums rudely")
    evening.do(ann, "declare", text="I untie it", inability="clumsy")
    evening.say(bo, "summon", "new", **TROLL)
    evening.until("answer")
    evening.do(ann, "answer", text="I pay", npc_drawback=True)
    evening.finish()

    typed = ["It is laced shut", "Hums rudely", "Troll", "Cannot count"]
    shown = all_that_is_shown()
    assert [words for words in typed if words in shown] == typed
    for words in typed:
        change(ann, words, hidden=True)
    shown = all_that_is_shown()
    assert [words for words in typed if words in shown] == []
    later = Evening.start("story", ann, bo, cy).snapshot(ann)["view"]
    assert [fact["text"] for fact in later["facts"]] == ["We are in a shoe"]

    change(ann, "Troll", hidden=False)
    change(bo, "Troll", words="A very\nlong troll " * 20)
    assert len(Npc.objects.get(name__startswith="A very long troll").name) <= 100
    CanonFact.objects.filter(text="We are in a shoe").update(text="We are in a boot")
    change(ann, "We are in a shoe", words="We are in a clog")
    assert CanonFact.objects.earliest("pk").text == "We are in a boot"


def test_a_drawback_that_is_reworded_during_play_does_not_come_back_at_scoring(evening, ann, bo):
    keeton = Npc.objects.get(name="Keeton")
    evening.do(ann, "declare", text="I look round", inability="clumsy")
    evening.say(bo, "summon", "cast", npc=keeton.key, goal="Be seen")
    keeton.drawbacks.update(text="Glows")
    evening.finish()
    assert "Glows" in (drawbacks := [each.text for each in keeton.drawbacks.all()])
    assert not [each for each in drawbacks if "nvisible" in each]


def test_pages_and_lists_take_no_more_queries_as_the_story_grows(evening, ann):
    def queries():
        counts = []
        for read in (
            evening.script,
            lambda: evening.records("entries"),
            lambda: evening.records("awards"),
            lambda: ann.site.get(Character.objects.earliest("pk").get_absolute_url()),
        ):
            read()
            with CaptureQueriesContext(connection) as captured:
                read()
            counts.append(len(captured))
        return counts

    evening.do(ann, "declare", text="I knock", inability="clumsy")
    evening.until("declare")
    short = queries()
    evening.play(lambda snapshot: snapshot["view"]["turns"] == 3)
    assert queries() == short


def test_players_write_change_and_retract_the_canon(campaign, bo, cy):
    page = f"/campaigns/{campaign.pk}/cast/canon/"
    assert bo.site.post(page, {"text": " "}).status_code == 400
    bo.site.post(page, {"text": "Geese are currency"})
    fact = f"{page}{CanonFact.objects.get().pk}/"
    assert cy.site.post(fact, {"text": "No"}).status_code == 403
    bo.site.post(fact, {"text": "Geese are small change"})
    assert "Geese are small change" in cy.site.get(page).text
    bo.site.post(fact, {"do": "delete"})
    assert "Geese" not in cy.site.get(page).text
