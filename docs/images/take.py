"""Takes the README's pictures: `python -m docs.images.take`. It needs Chromium and pngquant.

It plays the demo into a throwaway database, and breaks off one evening of each game at a good moment.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import django
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from playwright.sync_api import sync_playwright

from tests.support.browser import launch

WINDOW = {"width": 1280, "height": 720}
MOMENTS: dict[str, Callable[[Any, Any], bool]] = {
    "story": lambda view, move: "cannot fall in battle" in move.args.get("text", ""),
    "board": lambda view, move: move.offer.type == "move" and len(view.position.notes) >= 3,
    "combat": lambda view, move: (
        view.scene.round >= 2 and view.scene.step == "choose" and "/@" in move.args.get("play", "")
    ),
}
"""By game: whether to stop before this move of a player's."""


class Shot(NamedTuple):
    path: str
    cookie: str


class Cut(Exception):
    pass


def stage() -> dict[str, Shot]:
    from django.test import Client

    from campaigns.first_steps import showcase
    from campaigns.first_steps.company import Company, Performance

    company, make, stopped = Company(timezone.now()), Performance.make, {}

    def make_or_cut(table: Performance, move: Any) -> None:
        game, seat = table.session.game, move.offer.seat
        own_evening = table.session.parent_id is None
        if own_evening and seat < len(table.players) and MOMENTS[game](table.position.view([seat]), move):
            stopped[game] = table.session.pk, table.players[seat].user
            raise Cut
        make(table, move)

    with company.pretending(), patch.object(Performance, "make", make_or_cut):
        showcase.gather(company)
        for days_ago, play in showcase.evenings()[: len(MOMENTS)]:
            company.chance.seed(days_ago)
            with suppress(Cut):
                play(company)
    shots = {}
    for game, (session, user) in stopped.items():
        client = Client()
        client.force_login(user)
        shots[game] = Shot(f"/sessions/{session}/", client.cookies[settings.SESSION_COOKIE_NAME].value)
    return shots


def photograph(url: str, shots: dict[str, Shot]) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for game in MOMENTS:
            window = browser.new_context(viewport=WINDOW, color_scheme="dark", reduced_motion="reduce")
            window.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": shots[game].cookie, "url": url}]
            )
            page = window.new_page()
            page.goto(url + shots[game].path, wait_until="networkidle", timeout=90_000)
            page.wait_for_selector(".prompt[data-awaited=true]", timeout=90_000)
            if game == "story":
                page.fill(".prompt textarea", "You cannot fall in battle without the form.")
            picture, path = page.screenshot(caret="initial"), Path(__file__).with_name(f"{game}.png")
            # A palette makes the file much smaller.
            subprocess.run(
                ["pngquant", "--nofs", "--force", "--output", path, "-"], input=picture, check=True
            )
            window.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(WICKED_DATA_DIR=data, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        shots = stage()
        command = [sys.executable, "-m", "config", "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                addresses = (re.search(r"http://[\w.]+:\d+", line) for line in server.stdout or ())
                photograph(next(found for found in addresses if found)[0], shots)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
