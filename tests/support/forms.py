"""Fill in an offer from its JSON Schema alone, as a client that knows no rules would."""

TEXTS = [
    "A goat appears",
    "K",
    "R&D / #87?",
    "Пещера",
    "<b>Al</b>",
    "=1+1",
    "🐐",
    "two\nlines",
    'it\'s \\ "so"',
]


def fill(schema, rng, optional=0.0):
    """The required fields, and each plain optional one with the chance given."""
    return {
        name: value_for(field, rng)
        for name, field in schema["properties"].items()
        if name in schema["required"] or (not field.get("x-rich") and rng.random() < optional)
    }


def value_for(field, rng):
    if "oneOf" in field:
        return rng.choice(field["oneOf"])["const"]
    match field["type"]:
        case "integer":
            return rng.randint(field["minimum"], field["maximum"])
        case "boolean":
            return rng.random() < 0.5
        case "string":
            return rng.choice(TEXTS)[: field["maxLength"]]
        case "array":
            count = rng.randint(field["minItems"], field["maxItems"])
            if field["uniqueItems"] and "oneOf" in field["items"]:
                choices = [each["const"] for each in field["items"]["oneOf"]]
                return rng.sample(choices, max(field["minItems"], min(count, len(choices))))
            return [value_for(field["items"], rng) for _ in range(count)]
    raise AssertionError(f"no client could fill in {field}")
