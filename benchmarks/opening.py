"""Opening a table on a phone's link, against the released commit.  python -m benchmarks.opening

Each side is a real server. Chromium slows its own link, and the sides take turns.
"""

import argparse
import statistics
import sys
from contextlib import ExitStack
from typing import Any, NamedTuple

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.released import RELEASED, server_of
from tests.support.browser import PHONE, launch
from tests.support.server import Server

BYTES_A_SECOND = 1_600_000 / 8
LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
MOST_RATIO = {"first": 0.6, "again": 1 / 3}
MOST_REQUESTS_AGAIN = 6
STEPS_PLAYED = 20
DRAWN_AT = """() => new Promise(function look(done) {
    if (document.getElementById("table").dataset.seq) done(performance.now());
    else requestAnimationFrame(() => look(done));
})"""
LOADED_AT = "() => Math.max(...performance.getEntriesByType('resource').map((each) => each.responseEnd))"


class Opening(NamedTuple):
    requests: float
    kilobytes: float
    seconds: float


def requests_to(server: Server) -> int:
    return server.log.count(" GET ") + server.log.count(" POST ")


def open_table(phone: BrowserContext, server: Server, session: str) -> Opening:
    """In a new tab. The time runs until the table is drawn and all that it asked for has come."""
    page = phone.new_page()
    sizes: list[int] = []
    sockets: list[Any] = []
    tools = phone.new_cdp_session(page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.on("Network.webSocketCreated", lambda event: sockets.append(event))
    tools.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]))
    )
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", LINK)
    before = requests_to(server)
    page.goto(f"{server.url}/sessions/{session}/", wait_until="domcontentloaded")
    drawn = page.evaluate(DRAWN_AT)
    page.wait_for_load_state("networkidle")
    seconds = max(drawn, page.evaluate(LOADED_AT)) / 1000
    page.close()
    return Opening(requests_to(server) - before + len(sockets), sum(sizes) / 1000, seconds)


def measure(browser: Browser, servers: list[Server], game: str, rounds: int) -> dict[str, list[Opening]]:
    """For the first opening and for the next, the medians of each server."""
    tables = []
    for server in servers:
        group = server.group("ann", "bo", "cy")
        session = group.start(game, seats=[{"user": each.username} for each in group.people])
        group.play(session, until=lambda snapshot: snapshot["seq"] > STEPS_PLAYED)
        cookies = [{"name": k, "value": v, "url": server.url} for k, v in group.owner.cookies().items()]
        tables.append((server, session, cookies))
    taken: dict[str, list[list[Opening]]] = {visit: [[] for _ in servers] for visit in MOST_RATIO}
    for _ in range(rounds):
        for side, (server, session, cookies) in enumerate(tables):
            with browser.new_context(viewport=PHONE, has_touch=True) as phone:
                phone.add_cookies(cookies)
                for sides in taken.values():
                    sides[side].append(open_table(phone, server, session))
    return {
        visit: [Opening(*map(statistics.median, zip(*openings, strict=True))) for openings in sides]
        for visit, sides in taken.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["story", "board", "combat"])
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    missed = False
    with ExitStack() as stack:
        servers = [stack.enter_context(server_of(commit, "info")) for commit in (RELEASED, None)]
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        print("| table | opening | released: requests | kB | s | now: requests | kB | s | ratio of times |")
        print("|---" * 9 + "|")
        for game in arguments.games:
            for visit, (then, now) in measure(browser, servers, game, arguments.rounds).items():
                ratio = now.seconds / then.seconds
                missed |= ratio > MOST_RATIO[visit] or (
                    visit == "again" and now.requests > MOST_REQUESTS_AGAIN
                )
                cells = [
                    f"{each.requests:.0f} | {each.kilobytes:.0f} | {each.seconds:.2f}" for each in (then, now)
                ]
                print(f"| {game} | {visit} | {' | '.join(cells)} | {ratio:.2f} |", flush=True)
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
