"""A player at the story table, who does everything by what the page shows."""

from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS
from tests.support.one_screen import open_panel
from tests.support.processes import wait_for

expect.set_options(timeout=PATIENCE_MS)


class Player:
    def __init__(self, page):
        self.page = page
        self.prompt = page.get_by_role("region", name="Prompt")
        self.stage = page.get_by_role("region", name="The stage")
        self.script = page.get_by_role("log", name="Log", include_hidden=True)

    def press(self, name, within=None):
        (within or self.prompt).get_by_role("button", name=name).first.click()

    def write(self, type, words, *, inability=None, drawback=False, lasting=False):
        form = self.prompt.locator(f'form[data-offer="{type}"]').first
        form.get_by_role("textbox").fill(words)
        if inability:
            form.get_by_role("radio", name=inability).check()
        if drawback:
            form.get_by_role("group", name="Plays to a Drawback").get_by_role("button").last.click()
        if lasting:
            form.get_by_role("checkbox", name="Lasting").check()
        form.get_by_role("textbox").press("Control+Enter")
        self.reads(words)

    def opens(self, title):
        """A panel, which may be behind a tab."""
        open_panel(self.page, title)
        return self.page.locator(f"#panel-{title.lower()}")

    def reads(self, words):
        expect(self.script).to_contain_text(words)

    def awards(self, words=""):
        self.stage.locator('[data-offer="award"]', has_text=words).first.click()
        expect(self.stage.locator('[data-offer="award"][aria-disabled="true"]')).to_have_count(0)


def play_out_the_consequences(players, snapshot):
    """However many the server's dice call for."""
    while (now := snapshot())["view"]["turn"]:
        wait = now["view"]["waits"][0]
        expect(players[wait["seat"]].page.locator("#table")).to_have_attribute("data-seq", str(now["seq"]))
        if wait["type"] == "proclaim":
            players[wait["seat"]].write("proclaim", f"Shelf {now['seq']} falls over, and smells of regret.")
        else:
            players[wait["seat"]].awards()
        wait_for(lambda seq=now["seq"]: snapshot()["seq"] > seq)
