import re
from textwrap import dedent

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support import sample
from tests.support.archives import frozen, rows_in
from tests.support.browser import looks_right, screenshot

pytestmark = pytest.mark.long

WRITING_MEANWHILE = """
    import sys
    from concurrent.futures import ThreadPoolExecutor
    from django.db import connection
    from campaigns.archive.services.exporting import export

    def rename():
        Member.objects.filter(campaign="{campaign}").update(name="Renamed")
        connection.close()

    pieces = export("{campaign}", whole=True)
    first = next(pieces)
    ThreadPoolExecutor().submit(rename).result(timeout=50)
    print(b"".join([first, *pieces]).hex())
"""


@pytest.mark.parametrize("kind", ["server", "scaled_server"])
def test_an_export_is_of_one_moment_and_keeps_no_writer_waiting(kind, request):
    server = request.getfixturevalue(kind)
    group = server.group("ann")
    data = bytes.fromhex(server.shell(dedent(WRITING_MEANWHILE).format(campaign=group.campaign)))
    assert rows_in(data)["campaigns.member"][0]["name"] == group.owner.username
    assert group.owner.every(f"campaigns/{group.campaign}/members/")[0]["name"] == "Renamed"


def test_the_export_command_writes_a_private_file_or_lists_the_campaigns(server, tmp_path):
    group = server.group("ann", "bo")
    group.start("combat")
    server.run("export", group.campaign, tmp_path)
    [file] = tmp_path.iterdir()
    assert rows_in(file.read_bytes())["campaigns.step"][0]["snapshot"]["state"]["hands"]
    assert file.stat().st_mode & 0o077 == 0
    assert f"{group.campaign}  The Tuesday Cave" in server.run("export", "Nowhere", check=False).stderr


def test_moving_a_campaign_by_its_pages(server, pages):
    mo = server.account("mo")
    page = pages(mo, "/")
    pages.allow("status of 400")
    page.get_by_role("link", name="Import a campaign").click()
    for content in (b"not a zip", frozen("member")):
        file = {"name": "cave.zip", "mimeType": "application/zip", "buffer": content}
        page.get_by_label("The archive").set_input_files(file)
        page.get_by_role("button", name="Import it").click()
        if content == b"not a zip":
            expect(page.get_by_role("alert")).to_contain_text("is not a zip")
            looks_right(page, "import")
    page.wait_for_url("**/gather/")
    campaign = re.search("/campaigns/([^/]+)/", page.url)[1]
    looks_right(page, "gather")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=re.compile("This is me.*Bo")).click()
    page.get_by_role("button", name="Make a link for each").click()
    expect(page.get_by_label("Claim link for Cy")).to_have_value(re.compile("/join/"))
    screenshot(page, "links")

    # Each game's own page must draw a seat's table from a spectator's view.
    for session in mo.every(f"campaigns/{campaign}/sessions/"):
        if sample.STORY <= session["number"] <= sample.FIGHT:
            page.goto(f"{server.url}/sessions/{session['id']}/")
            expect(page.get_by_text("This game was left unfinished")).to_be_visible()
            screenshot(page, f"closed-{session['game']}")

    page.goto(f"{server.url}/campaigns/{campaign}/settings/")
    screenshot(page, "settings")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the archive").click()
    assert len(rows_in(started.value.path().read_bytes())["campaigns.member"]) == 5
    page.get_by_role("link", name="Read or print").click()
    expect(page.get_by_text("I pay in laces").first).to_be_visible()
    looks_right(page, "book")


def test_games_under_way_wait_for_their_players_and_go_on_when_the_last_has_come(server, pages):
    mo = server.account("mo")
    campaign = mo.http.post("campaigns/import/", content=frozen()).json()["id"]
    story = next(s for s in mo.every(f"campaigns/{campaign}/sessions/") if s["number"] == sample.STORY)
    page = pages(mo, f"/campaigns/{campaign}/")
    screenshot(page, "arrived")
    page.get_by_role("link", name="Gather the group").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=re.compile("This is me.*Ann")).click()
    page.get_by_role("button", name="Make a link for each").click()
    links = [page.get_by_label(f"Claim link for {name}").input_value() for name in ("Bo", "Cy")]

    page.goto(f"/sessions/{story['id']}/")
    banner = page.locator("[data-banner=paused]")
    for link in links:
        expect(banner).to_be_visible()
        screenshot(page, "waiting", full_page=False)
        friend = pages(server, link, phone=True)
        screenshot(friend, "claim")
        friend.get_by_role("button", name="Join").click()
        friend.wait_for_url(f"**{reverse('story_so_far', args=[campaign])}")
        screenshot(friend, "claimed")
    expect(banner).to_be_hidden()
    expect(page.get_by_text("Every seat has been claimed").first).to_be_visible()
    screenshot(page, "resumed", full_page=False)
