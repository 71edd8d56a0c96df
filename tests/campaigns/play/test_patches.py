import json
import random

import jsonpatch
import msgspec
from msgspec import Raw

from campaigns.play.patches import patch_between

KEYS = ["id", "a/b", "~1", "", "0", "-", "é"]
LEAVES = [None, True, False, 0, 1, 1.5, "", 'a,"b"', "long " * 20]


def anything(rng, depth):
    kind = rng.randrange(4) if depth else 0
    if kind == 0:
        return rng.choice(LEAVES)
    if kind == 1:
        return [anything(rng, depth - 1) for _ in range(rng.randrange(6))]
    return {key: anything(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(6))}


def changed(rng, value):
    if rng.random() < 0.1:
        return anything(rng, 2)
    if not isinstance(value, list | dict):
        return value
    items = list(value.items() if isinstance(value, dict) else enumerate(value))
    items = [(key, changed(rng, each)) for key, each in items if rng.random() < 0.9]
    if rng.random() < 0.3:
        items.insert(rng.randint(0, len(items)), (rng.choice(KEYS), anything(rng, 1)))
    if rng.random() < 0.1:
        rng.shuffle(items)
    return dict(items) if isinstance(value, dict) else [each for _, each in items]


def patch_of(old, new):
    return json.loads(msgspec.json.encode(patch_between(*(Raw(msgspec.json.encode(x)) for x in (old, new)))))


def test_a_patch_makes_the_new_document_with_its_keys_in_order():
    rng = random.Random(0)
    for _ in range(500):
        old = {"it": anything(rng, 4)}
        new = {"it": changed(rng, old["it"])}
        assert json.dumps(jsonpatch.apply_patch(old, patch_of(old, new))) == json.dumps(new)


def test_a_list_that_loses_its_oldest_and_gains_a_newest_is_not_sent_again():
    facts = [{"entry": entry, "text": "A goat appears " * 5, "void": False} for entry in range(60)]
    after = [*facts[1:30], facts[30] | {"void": True}, *facts[31:]]
    assert patch_of(facts[:-1], after) == [
        {"op": "remove", "path": "/0"},
        {"op": "replace", "path": "/29/void", "value": True},
        {"op": "add", "path": "/58", "value": facts[-1]},
    ]
