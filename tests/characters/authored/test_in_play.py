from characters.models import Character
from tests.support.tables import Table


def test_a_session_in_the_second_setting_outlives_that_setting(ann, bo, cy, campaign, eugene):
    evil = ann.api.post("settings/copy/", {"campaign": campaign.pk, "built_in": "evil-geniuses"}).json()
    ann.api.post(f"settings/{evil['id']}/use/")
    table = Table.start("story", ann, bo, cy)
    before = table.snapshot(bo)["view"]
    assert "Unhinged" in str(before) and "Eugene Nah" in str(before)

    ann.api.post(f"settings/{eugene.setting_id}/use/")
    assert ann.api.delete(f"settings/{evil['id']}/").status_code == 204
    bo.api.patch(f"characters/{eugene.pk}/", {"name": "Somebody Else"})
    assert table.snapshot(bo)["view"] == before

    table.play(until=lambda snapshot: snapshot["seq"] > 12)
    table.end(ann)
    scores = table.play()["result"]["scores"]
    played = Character.objects.order_by("player__number")
    assert [(each.thingies, each.sessions_played) for each in played] == [(score, 1) for score in scores]
    assert any(scores)
