import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from campaigns.play.adapter import adapters


@pytest.mark.parametrize("game", ["story", "board", "combat", "expedition"])
def test_each_games_pages_name_static_files_that_exist(campaign, ann, game):
    made = ann.api.post(f"campaigns/{campaign.pk}/sessions/", {"game": game, "pace": "live"}).json()
    adapter = adapters()[game]
    for page in ("", "replay/"):
        html = ann.site.get(f"/sessions/{made['id']}/{page}").text
        for path in [*adapter.script.split(), *adapter.stylesheet.split()]:
            assert static(path) in html
            assert finders.find(path)
