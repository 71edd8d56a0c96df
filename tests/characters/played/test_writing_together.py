from campaigns.kernel import Dice
from campaigns.models import Campaign
from campaigns.play import world
from characters.models import Character
from characters.services.making import roll_character
from tests.support.evening import Evening
from tests.support.world_pages import write


def test_the_api_keeps_the_printed_order_unless_asked(ann, bo, cy):
    options = Evening.start("story", ann, bo, cy).snapshot(ann)["view"]["options"]
    assert [options[name] for name in ("together", "interludes", "level_down")] == [False] * 3


def test_level_down_is_on_in_a_campaign_made_in_the_pages_and_not_in_one_made_by_a_program(ann):
    ann.site.post("/campaigns/new/", {"name": "By hand"})
    ann.api.post("campaigns/", {"name": "By program"})
    for name, on in (("By hand", True), ("By program", False)):
        games = ann.api.get(f"campaigns/{Campaign.objects.get(name=name).pk}/games/").json()["results"]
        story = next(each for each in games if each["name"] == "story")
        assert (story["options"]["level_down"], story["options"]["together"]) == (on, False)
        assert story["suggested_options"] == {"together": True, "interludes": True}


def test_sealed_words_reach_nobody_else_and_the_script_pairs_questions_with_answers(
    campaign, ann, bo, cy, monkeypatch
):
    monkeypatch.setattr(world, "real_dice", lambda: Dice(lambda sides: min(1, sides - 1)))
    for person in (ann, bo, cy):
        roll_character(person.member)
    Character.objects.update(quirk="")
    evening = Evening.start("story", ann, bo, cy, together=True)
    evening.until("declare")
    worst = max(evening.snapshot(ann)["view"]["players"][0]["ranks"], key=lambda each: each["rank"])
    evening.do(ann, "declare", text="I knock", inability=worst["inability"])
    for person, question in ((bo, "Asked first?"), (cy, "Asked second?")):
        evening.do(person, "hinder")
        evening.do(person, "ask", text=question)
    evening.do(ann, "answer", text="Answered first")
    evening.do(ann, "answer", text="Answered second")
    script = evening.script()
    lines = ["Asked second?", "Answered first", "Asked first?", "Answered second"]
    assert sorted(lines, key=script.rindex) == lines

    evening.do(bo, "proclaim", text="A walrus yodels")
    paths = [evening.path, f"{evening.path}events/", "entries/", f"campaigns/{campaign.pk}/search/?q=walrus"]

    def shown_to(person):
        replies = [person.api.get(path) for path in paths]
        assert {reply.status_code for reply in replies} == {200}
        return [b"yodels" in reply.content for reply in replies]

    assert shown_to(ann) == [False] * 4
    assert shown_to(bo) == [True, False, False, False]
    evening.until("declare")
    assert shown_to(ann) == [True] * 4


def test_a_place_that_the_campaign_has_named_is_suggested_first(ann, bo, cy):
    first = Evening.start("story", ann, bo, cy)
    first.do(ann, "proclaim", text="We are under the retired volcano, again.")
    view = Evening.start("story", ann, bo, cy).snapshot(bo)["view"]
    assert view["openers"][0]["about"] == "The Retired Volcano"
    assert {each["seat"] for each in view["openers"]} == {1}


def test_openers_draw_on_the_worlds_places_people_and_open_threads_and_on_no_secret(ann, bo, cy):
    for kind, title in {"place": "Sallow Ford", "person": "Osk", "thread": "We owe nine eels"}.items():
        write(bo, title, kind=kind)
        write(bo, f"Unmentionable {kind}", kind=kind, secret=True)
    paid = write(bo, "Unmentionable, since it is paid", kind="thread")
    bo.api.post(f"pages/{paid['id']}/settle/", {"line": "Paid"})
    evening = Evening.start("story", ann, bo, cy)
    for person in (ann, bo, cy):
        openers = evening.snapshot(person)["view"]["openers"]
        place, thread, acquaintance = openers[:3]
        assert (place["about"], acquaintance["about"]) == ("Sallow Ford", "Osk")
        assert (thread["kind"], "“We owe nine eels”" in thread["text"]) == ("fact", True)
        assert "Unmentionable" not in str(openers)
