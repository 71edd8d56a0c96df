"""What `refresh` runs. It is written as a test for the sake of the fixtures, and the suite leaves it out."""

import json
import os

from django.conf import settings
from rest_framework.utils.encoders import JSONEncoder

from campaigns.api.openapi.reference import reference
from tests.api.breakage import breaking_changes
from tests.api.contract import COPY, document, faults, written
from tests.api.real_requests import real_requests
from tests.permissions.declaring import MARKUP

SECRETS = ("token", "access_token", "secret", "device_code")


def shortened(value, longest):
    if isinstance(value, list):
        return [shortened(each, longest) for each in value[:longest]]
    if not isinstance(value, dict):
        return value
    return {
        name: "…" if name in SECRETS else shortened(each[:1] if name == "results" else each, longest)
        for name, each in value.items()
    }


def example(value, part):
    """The shortest form of it that still fits its schema."""
    if (media := part.get("content", {}).get("application/json")) is None:
        return None
    text = JSONEncoder().encode(value).replace(f" {MARKUP}", "").replace(f'"{MARKUP}"', '"Goat"')
    # The permission tests take the sample campaign's name in any public reply for a leak.
    text = text.replace("The Secret", "The Tuesday")
    value = json.loads(text.replace(MARKUP, "").replace("http://testserver", "https://table.example"))
    forms = (shortened(value, longest) for longest in (3, 12, None))
    return next((each for each in forms if not faults(each, media["schema"], exact=False)), None)


def as_lines(value, depth):
    """One line for each operation and schema, so that a change shows as what it is."""
    if not isinstance(value, dict) or not depth:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return "{\n" + ",\n".join(f"{json.dumps(k)}: {as_lines(v, depth - 1)}" for k, v in value.items()) + "\n}"


def test_record(world, calls):
    examples = {}
    for call in real_requests(world, calls):
        reply, operation = call.send(), call.operation
        if reply.status_code >= 300:
            print(f"No example for {call.id}: {reply.content[:150]}")
            continue
        status = str(reply.status_code)
        is_json = not reply.streaming and reply.get("Content-Type") == "application/json" and reply.content
        parts = {
            "request": example(call.body, operation.get("requestBody", {})),
            status: example(reply.json(), operation["responses"][status]) if is_json else None,
        }
        examples[call.id] = {name: each for name, each in parts.items() if each}
    path = settings.WICKED_API_REFERENCE / "examples.json"
    path.write_text(as_lines(dict(sorted(examples.items())), 1) + "\n", encoding="utf-8")
    reference.cache_clear()
    written.cache_clear()
    if not os.environ["WICKED_TEST_BREAKING"]:
        assert breaking_changes(json.loads(COPY.read_bytes()), document()) == []
    COPY.write_text(as_lines(document(), 3) + "\n", encoding="utf-8")
