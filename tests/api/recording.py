"""What `refresh` runs. It is written as a test for the sake of the fixtures, and the suite leaves it out."""

import json
import os
from ipaddress import ip_network

from rest_framework.utils.encoders import JSONEncoder

from campaigns.api.openapi.reference import reference
from tests.api.breakage import breaking_changes
from tests.permissions.declaring import MARKUP
from tests.support.contract import COPY, closed_document, document, faults, media_type, resolved, written
from tests.support.real_requests import real_requests

SECRETS = ("token", "access_token", "secret", "device_code")


def shortened(value, longest):
    if isinstance(value, list):
        return [shortened(each, longest) for each in value[:longest]]
    if not isinstance(value, dict):
        return value
    return {
        name: "…"
        if name in SECRETS and isinstance(each, str)
        else shortened(each[:1] if name == "results" else each, longest)
        for name, each in value.items()
    }


def beginning(file):
    try:
        return file.decode()[:300] + "…"
    except UnicodeDecodeError:
        return file[:4].decode("latin-1") + "…"


def example(value, media):
    """The shortest form of it that still fits its schema."""
    value = beginning(value) if isinstance(value, bytes) else value
    if fields := resolved(media["schema"]).get("properties"):
        # The permission matrix sends `campaign` to routes that ignore it.
        value = {name: each for name, each in value.items() if name != "campaign" or name in fields}
    text = JSONEncoder().encode(value).replace(f" {MARKUP}", "").replace(f'"{MARKUP}"', '"Goat"')
    # The permission tests take the sample campaign's name in any public reply for a leak.
    text = text.replace("The Secret", "The Tuesday")
    value = json.loads(text.replace(MARKUP, "").replace("http://testserver", "https://table.example"))
    forms = (shortened(value, longest) for longest in (3, 12, None))
    return next((each for each in forms if fits(each, media)), None)


def fits(value, media):
    return not any(faults(value, media["schema"], file=file) for file in (document, closed_document))


def exchanged(call, reply):
    """What was sent and what came back, each with its name in examples.json and its media in the file."""
    status = str(reply.status_code)
    kind = media_type(reply, call.operation["responses"][status].get("content", {}))
    sent = "application/octet-stream" if isinstance(call.body, bytes) else "application/json"
    content = reply.getvalue()
    for name, part, each, value in (
        ("request", call.operation.get("requestBody", {}), sent, call.body),
        (status, call.operation["responses"][status], kind, content),
    ):
        if media := part.get("content", {}).get(each):
            if each != "application/json":
                yield f"{name} {each}", media, value
            else:
                yield name, media, json.loads(value) if value is content else value


def as_lines(value, depth):
    """One line for each operation and schema, so that a change shows as what it is."""
    if not isinstance(value, dict) or not depth:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return "{\n" + ",\n".join(f"{json.dumps(k)}: {as_lines(v, depth - 1)}" for k, v in value.items()) + "\n}"


def outline(value):
    """The names of its fields, and of a list's rows' fields. What lies deeper depends on the dice."""
    if isinstance(value, list):
        return outline(value[0]) if value else None
    if not isinstance(value, dict):
        return None
    return {name: outline(each) if name == "results" else None for name, each in value.items()}


def still_serves(old, fresh, media):
    """Ids and times differ in every run, so an example stays until its fields change."""
    return old.keys() == fresh.keys() and all(
        outline(old[name]) == outline(fresh[name]) and fits(old[name], media[name]) for name in old
    )


def test_record(world, calls, settings):
    settings.WICKED_OUTBOUND_ALLOW = [ip_network("127.0.0.1")]
    settings.WICKED_MAIL = True
    examples, refused, before = {}, [], reference("examples.json")
    for call in real_requests(world, calls):
        reply = call.send()
        if reply.status_code >= 300:
            if "requestBody" in call.operation or "204" not in call.operation["responses"]:
                refused.append(f"{call.id}: {reply.getvalue()[:300]}")
            continue
        fresh, media = {}, {}
        for name, described, value in exchanged(call, reply):
            if made := example(value, described):
                fresh[name], media[name] = made, described
        old = before.get(call.id, {})
        examples[call.id] = old if still_serves(old, fresh, media) else fresh
    print("Refused, so without an example (real_requests.py can give them a body):", *refused, sep="\n")
    path = settings.WICKED_API_REFERENCE / "examples.json"
    path.write_text(as_lines(dict(sorted(examples.items())), 1) + "\n", encoding="utf-8")
    reference.cache_clear()
    written.cache_clear()
    closed_document.cache_clear()
    if not os.environ["WICKED_TEST_BREAKING"]:
        assert breaking_changes(json.loads(COPY.read_bytes()), document()) == []
    COPY.write_text(as_lines(document(), 3) + "\n", encoding="utf-8")
