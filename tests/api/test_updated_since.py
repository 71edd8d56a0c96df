"""Rows that only refer to a line or a name come back when that changes."""

from django.utils import timezone

from tests.support.evening import Evening


def test_hiding_mending_and_renaming_bring_back_just_the_entries_that_show_them(campaign, ann, bo, cy):
    story = Evening.start("story", ann, bo, cy, pace="post")
    for person, fact in ((ann, "We are in a shoe"), (bo, "It is lacde")):
        story.do(person, "proclaim", text=fact)
    anns, bos = (each["texts"][0]["number"] for each in story.events(ann) if each["type"] == "proclaimed")

    def after(person, path, **change):
        since = timezone.now().isoformat()
        assert person.api.patch(path, change).status_code == 200
        return [(each["speaker"], each["text"]) for each in story.records("entries", updated_since=since)]

    assert after(bo, f"{story.path}texts/{bos}/", words="It is laced") == [("Bo", "It is laced")]
    assert after(ann, f"{story.path}texts/{anns}/", hidden=True) == [("Ann", "(hidden by an owner)")]
    assert after(bo, f"campaigns/{campaign.pk}/members/bo/", name="Boris") == [("Boris", "It is laced")]
    assert after(ann, f"campaigns/{campaign.pk}/members/bo/", role="owner") == []
    said = [each["data"]["names"] for each in story.events(cy) if each["type"] == "proclaimed"]
    assert said == [{"0": "Ann"}, {"1": "Boris"}]
