"""The starts of sentences that are suggested while a scene is being set."""

from msgspec.structs import replace

from characters.rules.setup import StoryLandmark, StoryNpc
from tests.support.story_table import Story, scene

PLACES = (StoryLandmark("The Drip", "A clock."), StoryLandmark("The Queue", own=True))


def offered(story, seat):
    return story.view(seat).openers


def test_the_campaigns_own_come_first_and_the_settings_after():
    story = Story(landmarks=PLACES, canon=("Night cannot fall.",))
    story.state.cast.append(StoryNpc(key="troll", name="Troll", drawbacks=("Cannot count",), own=True))
    for seat in range(4):
        place, person, fact, hero = offered(story, seat)[:4]
        assert (place.about, person.about, person.note) == ("The Queue", "Troll", "Cannot count")
        assert "The Queue" in place.text and "Troll" in person.text
        assert "“Night cannot fall.”" in fact.text
        assert hero.about in hero.text and hero.about != story.view().players[seat].name
    everyones = {each.about for seat in range(4) for each in offered(story, seat)}
    assert everyones >= {"The Drip", "Keeton"}


def test_no_two_players_are_offered_the_same_even_at_a_full_table_with_little_to_draw_on():
    story = Story(8, landmarks=PLACES[:1], canon=("Night cannot fall.",))
    texts = [each.text for seat in range(8) for each in offered(story, seat)]
    assert len(texts) == len(set(texts)) == 8 * 6


def test_a_setting_with_no_places_or_people_still_has_the_heroes():
    story = Story()
    story.state.cast = []
    assert [each.kind for each in offered(story, 0)] == ["hero", "hero"]


def test_once_somebody_has_said_where_we_are_no_suggestion_puts_us_elsewhere():
    story = Story(landmarks=PLACES)
    before = offered(story, 1)
    story.ann.proclaim(text="We are in a boat", lasting=True)
    after = offered(story, 1)
    assert [each.kind for each in after].count("place") == 1 and after[0].text != before[0].text
    assert [each for each in after if each.kind != "place"] == [
        each for each in before if each.kind != "place"
    ]
    assert offered(story, 0) == story.view().openers == []


def test_the_next_scene_picks_up_a_lasting_fact_and_the_next_evening_has_other_suggestions():
    story = scene(3)
    assert offered(story, 0) == []
    story.bo.make_lasting(fact=story.fact("Bo's proclaim"))
    story.ann.end_scene()
    story.bo.end_scene()
    tonight = [story.read(each.text) for each in offered(story, 0)]
    assert sum("“Bo's proclaim”" in text for text in tonight) == 2
    story.state = replace(story.state, evening=1)
    assert not set(tonight) & {story.read(each.text) for each in offered(story, 0)}
