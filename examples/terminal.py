#!/usr/bin/env python3
"""Play any game in a terminal: terminal.py http://SITE [SESSION_ID]

It logs in by a link, unless WICKED_TOKEN holds a token. It needs only Python 3.11.
"""

import json
import os
import re
import sys
import threading
import time
import uuid
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request, urlopen

LONG_LIST = 40
CORNERS = ["(6,0)", "(0,6)", "(-6,6)", "(-6,0)", "(0,-6)", "(6,-6)"]
HELP = "Type a number. Or: Enter to look again, `view [PART]`, `say WORDS`, `end`, `quit`. `<` leaves a form."


class Problem(Exception):
    """The server's problem details."""

    def __init__(self, body):
        super().__init__(body.get("detail", "Something went wrong."))
        self.code = body.get("code")


class Back(Exception):
    """The player has left a form."""


def show(text=""):
    """Other players write some of this, so control characters must not reach the terminal."""
    print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", str(text)), flush=True)


class Site:
    def __init__(self, address, token):
        self.api, self.token = f"{address.rstrip('/')}/api/v1/", token

    def call(self, path, body=None):
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        request = Request(
            urljoin(self.api, path), None if body is None else json.dumps(body).encode(), headers
        )
        for pause in (1, 2, 4, 8, 0):
            try:
                with urlopen(request, timeout=60) as reply:
                    return json.load(reply)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    is_json = "json" in error.headers.get("Content-Type", "")
                    raise Problem(json.load(error) if is_json else {"detail": str(error)}) from None
                time.sleep(int(error.headers.get("Retry-After", pause)))
            except OSError:
                time.sleep(pause)
        raise Problem({"code": "offline", "detail": "The server cannot be reached."})

    def every(self, path):
        while path:
            page = self.call(path)
            yield from page["results"]
            path = page["next"]

    def log_in(self):
        client = {"client_id": "terminal"}
        asked = self.call("oauth/device/", client | {"client_name": "Terminal", "scope": "read play"})
        show(f"Open {asked['verification_uri_complete']} and approve the code {asked['user_code']}.")
        poll = {
            "grant_type": "urn:ietf:params:oauth:grant-type:device_code",
            "device_code": asked["device_code"],
        }
        while not self.token:
            time.sleep(asked["interval"])
            try:
                self.token = self.call("oauth/token/", client | poll)["access_token"]
            except Problem as problem:
                if problem.code not in ("authorization_pending", "slow_down"):
                    raise
                asked["interval"] += 5 * (problem.code == "slow_down")


def ask(prompt):
    if (typed := input(f"{prompt}> ").strip()) == "<":
        raise Back
    return typed


def pick(prompt, choices, optional=False):
    """`choices` is a schema's `oneOf`. A long list is narrowed by its groups first."""
    groups = list(dict.fromkeys(each.get("x-group", "Other") for each in choices))
    if len(choices) > LONG_LIST and len(groups) > 1:
        if (group := pick(prompt, [{"const": name, "title": name} for name in groups], optional)) is None:
            return None
        choices = [each for each in choices if each.get("x-group", "Other") == group]
    for number, each in enumerate(choices, 1):
        group = f"{each['x-group']}: " if "x-group" in each else ""
        show(f"  {number}. {group}{each['title']}")
    while (typed := ask(prompt)) or not optional:
        if typed.isdecimal() and 1 <= int(typed) <= len(choices):
            return choices[int(typed) - 1]["const"]
        show(f"Type a number from 1 to {len(choices)}.")
    return None


def ask_list(title, field):
    values, item = [], field["items"]
    while len(values) < field["maxItems"]:
        if "oneOf" in item and field["uniqueItems"]:
            item = {"oneOf": [each for each in item["oneOf"] if each["const"] not in values]}
        value = ask_value(f"{title}, item {len(values) + 1}", item, len(values) >= field["minItems"])
        if value is None:
            break
        values.append(value)
    return values


def ask_value(title, field, optional):
    """None stands for a value left out."""
    prompt = f"{title} (Enter to skip)" if optional else title
    if "oneOf" in field and not field.get("x-rich"):
        return pick(prompt, field["oneOf"], optional)
    kind = "json" if field.get("x-rich") else field["type"]
    if kind == "boolean":
        return pick(prompt, [{"const": True, "title": "Yes"}, {"const": False, "title": "No"}], optional)
    if kind == "array":
        if optional and not ask_value(f"{title}: choose some?", {"type": "boolean"}, True):
            return None
        return ask_list(title, field)
    hint = {"integer": f" [{field.get('minimum')} to {field.get('maximum')}]", "json": " [JSON]"}.get(
        kind, ""
    )
    while (typed := ask(prompt + hint)) or not optional:
        try:
            if typed:
                return {"integer": int, "json": json.loads}.get(kind, str)(typed)
        except ValueError:
            show("That cannot be read. Try again.")
    return None


def ask_args(schema):
    args = {}
    for name, field in schema["properties"].items():
        if "description" in field:
            show(field["description"])
        if (value := ask_value(field.get("title", name), field, name not in schema["required"])) is not None:
            args[name] = value
    return args


def outline(value, indent=""):
    """Any game's view as indented lines. Whatever is short stays on one."""
    flat = re.sub(r'["{}]', "", json.dumps(value, ensure_ascii=False))
    if len(indent + flat) < 100 or not isinstance(value, dict | list):
        return f" {flat}"
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    shown = [(name, each) for name, each in parts if each not in (None, "", [], {})]
    return "".join(f"\n{indent}{name}:{outline(each, indent + '  ')}" for name, each in shown)


def draw_board(view, names):
    """A row holds the hexes (q, r) of one r, and is labelled with its first."""
    position = view["position"]
    marks = {at: each["kind"][0] for at, each in position.get("fixtures", {}).items()}
    for seat, player in enumerate(position["players"]):
        marks |= dict.fromkeys(player["pieces"], str(seat + 1))
    marks |= dict.fromkeys(position["assassins"], "X")
    for r in range(-6, 7):
        row = [f"{q},{r}" for q in range(max(-6, -6 - r), min(6, 6 - r) + 1)]
        yield f"({row[0]})".rjust(8) + " " * (abs(r) + 1) + " ".join(marks.get(at, ".") for at in row)
    for seat, player in enumerate(position["players"]):
        flags = CORNERS[(player["area"] + 3) % 6]
        yield f"{seat + 1} {names[seat]}: {player.get('points', 0)} points, racing to {flags}"
    yield "X an assassin"


def draw_fight(view, names):
    scene = view["scene"]
    grid = [list(re.sub("[AB]", ".", row)) for row in scene["map"]["rows"]]
    standing = [each for each in scene["characters"] if not each["out"]]
    for each in standing:
        grid[each["at"][1]][each["at"][0]] = str(each["seat"] + 1)
    yield "   " + " ".join(chr(ord("A") + x) for x in range(len(grid[0])))
    yield from (f"{y:2} {' '.join(row)}" for y, row in enumerate(grid, 1))
    for each in standing:
        yield f"{each['seat'] + 1} {names[each['seat']]}: team {each['team'] + 1}, {each['luck']} luck"
    yield "# a wall, O a pit"


# All that this client knows of any one game. Without a picture, `view` still shows everything.
PICTURES = {"board": draw_board, "combat": draw_fight}


class Table:
    def __init__(self, site, session):
        self.site, self.path = site, f"sessions/{session}/"
        self.printing, self.seen, self.idle, self.open = threading.Lock(), 0, False, True

    def tell(self, query):
        """Prints the events that have not been shown, and says whether there were any."""
        events = self.site.call(f"{self.path}events/?{query}")["results"]
        with self.printing:
            fresh = [event for event in events if event["seq"] > self.seen]
            for event in fresh:
                if event["text"] and not event["withdrawn"]:
                    show(f"| {event['text']}")
                self.seen = event["seq"]
        return bool(fresh)

    def listen(self):
        """Shows what the others do while the player is at the prompt."""
        while self.open:
            try:
                if self.tell(f"after={self.seen}&wait=30") and self.idle:
                    now = self.site.call(self.path)
                    self.idle = not (now["child"] or any(offer["awaited"] for offer in now["offers"]))
                    if not self.idle:
                        show("\nYour turn. Press Enter.")
            except Problem:
                time.sleep(5)

    def play(self):
        """Returns whether the session has reached its result."""
        self.tell(f"before={self.site.call(self.path)['seq'] + 1}&limit=20")
        threading.Thread(target=self.listen, daemon=True).start()
        show(HELP)
        while True:
            snapshot = self.site.call(self.path)
            while self.tell(f"after={self.seen}"):
                pass
            names = [seat["name"] for seat in snapshot["seats"]]
            if result := snapshot["result"]:
                show(f"Winners: {', '.join(names[seat] for seat in result['winners']) or 'nobody'}")
                self.open = False
                return True
            if snapshot["child"]:
                if not Table(self.site, snapshot["child"]).play():
                    return False
                self.tell(f"after={snapshot['seq']}&wait=30")
                continue
            if snapshot["view"] and snapshot["game"] in PICTURES:
                show("\n" + "\n".join(PICTURES[snapshot["game"]](snapshot["view"], names)))
            waiting = ", ".join(names[seat] for seat in snapshot["waiting_for"]) or "nobody"
            show(f"\n{snapshot['title']} ({snapshot['status']}), waiting for {waiting}")
            offers = sorted(snapshot["offers"], key=lambda offer: not offer["awaited"])
            for number, offer in enumerate(offers, 1):
                seat = (
                    f"{names[offer['seat']]}: "
                    if len(snapshot["you"]) > 1 and offer["seat"] is not None
                    else ""
                )
                show(f"{'*' if offer['awaited'] else ' '} {number}. {seat}{offer['label']}")
            self.idle = not any(offer["awaited"] for offer in offers)
            try:
                if (typed := ask("")) == "quit":
                    return False
                self.idle = False
                self.obey(typed, snapshot, offers)
            except Problem as problem:
                show(f"! {problem}")
            except Back:
                pass

    def obey(self, typed, snapshot, offers):
        word, _, rest = typed.partition(" ")
        if word.isdecimal() and 1 <= int(word) <= len(offers):
            offer = offers[int(word) - 1]
            if offer.get("help"):
                show(offer["help"])
            command = {"offer": offer["id"], "args": ask_args(offer["schema"]), "key": uuid.uuid4().hex}
            self.site.call(f"{self.path}commands/", command)
        elif word == "view":
            view = snapshot["view"] or {}
            show(outline(view.get(rest, view)))
        elif word == "say":
            self.site.call(f"{self.path}chat/", {"words": rest, "key": uuid.uuid4().hex})
        elif word == "end":
            if ask_value("End the session for everyone?", {"type": "boolean"}, False):
                self.site.call(f"{self.path}end/", {})
        elif word:
            show(HELP)


def choose_session(site):
    choices = [
        {
            "const": session["id"],
            "title": f"{session['title']} ({session['status']})",
            "x-group": campaign["name"],
        }
        for campaign in site.every("campaigns/")
        for status in ("playing", "paused", "lobby")
        for session in site.every(f"campaigns/{campaign['id']}/sessions/?status={status}")
    ]
    return (
        pick("Session", choices) if choices else sys.exit("You have no open session. Start one on the site.")
    )


def main(address, session=None):
    site = Site(address, os.environ.get("WICKED_TOKEN"))
    try:
        if not site.token:
            site.log_in()
        Table(site, session or choose_session(site)).play()
    except Problem as problem:
        sys.exit(str(problem))
    except (Back, EOFError, KeyboardInterrupt):
        show()


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) and "://" in sys.argv[1] else sys.exit(__doc__)
