#!/usr/bin/env python3
"""Plays any game at random, knowing no rules: WICKED_TOKEN=... player.py http://SITE SESSION_ID"""

import json
import os
import random
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen

if len(sys.argv) != 3 or "://" not in sys.argv[1] or "WICKED_TOKEN" not in os.environ:
    sys.exit(__doc__)
SESSIONS = f"{sys.argv[1].rstrip('/')}/api/v1/sessions/"
HEADERS = {"Authorization": f"Bearer {os.environ['WICKED_TOKEN']}", "Content-Type": "application/json"}


def call(session, path="", body=None):
    """Retrying is safe, since a command's key makes it count once."""
    while True:
        request = Request(f"{SESSIONS}{session}/{path}", body and json.dumps(body).encode(), HEADERS)
        try:
            with urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except HTTPError as error:
            if error.code == 409:  # Someone else got there first, so look again.
                return call(session)
            if error.code not in (429, 502, 503, 504):
                sys.exit(error.read().decode())
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except OSError as error:
            print(f"{error}; trying again", file=sys.stderr)
            time.sleep(2)


def fill(schema):
    """Any value that the schema allows."""
    if "oneOf" in schema:
        return random.choice(schema["oneOf"])["const"]
    match schema["type"]:
        case "object":
            return {name: fill(schema["properties"][name]) for name in schema["required"]}
        case "array" if schema["uniqueItems"] and "oneOf" in schema["items"]:
            return [each["const"] for each in random.sample(schema["items"]["oneOf"], schema["minItems"])]
        case "array":
            return [fill(schema["items"]) for _ in range(schema["minItems"])]
        case "integer":
            return random.randint(schema["minimum"], schema["maximum"])
        case "boolean":
            return random.random() < 0.5
    return random.choice(["Goats", "Thunder", "Soup"])[: schema["maxLength"]]


def play(session):
    """Returns the last snapshot. A child, such as a fight inside a story, is played first."""
    snapshot = call(session)
    while snapshot["result"] is None:
        if snapshot["status"] == "finished" and (snapshot["view"] is None or snapshot["table"]["imported"]):
            break
        if awaited := [offer for offer in snapshot["offers"] if offer["awaited"]]:
            offer = random.choice(awaited)
            print(offer["label"], flush=True)
            command = {"offer": offer["id"], "args": fill(offer["schema"]), "key": uuid.uuid4().hex}
            snapshot = call(session, "commands/", command)
            continue
        if snapshot["child"]:
            play(snapshot["child"])
        call(session, f"events/?after={snapshot['seq']}&wait=30")
        snapshot = call(session)
    return snapshot


last = play(sys.argv[2])
if last["result"] is None:
    sys.exit("The session was closed without a result.")
print("Winners:", ", ".join(last["seats"][seat]["name"] for seat in last["result"]["winners"]) or "nobody")
