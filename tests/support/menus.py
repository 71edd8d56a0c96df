"""Whether a chat program could show an offer, with menus of 25 choices and titles of 100 characters."""

from collections import Counter

# The numbers that count something. Any other stands for something, and must list its choices.
QUANTITIES = {
    *("clock", "points_to_win", "rounds", "exploding_faces", "faces", "rank", "stops"),
    *("luck", "armor", "melee", "close", "ranged"),
}


def menu_faults(offer):
    if len(offer.get("short_label", offer["label"])) > 100:
        yield f"{offer['type']} has a long label"
    for name, field in offer["schema"]["properties"].items():
        shape, where = field.get("items", field), f"{offer['type']}.{name}"
        if len(field["title"]) > 100:
            yield f"{where} has a long title"
        if field.get("x-rich"):
            continue
        choices = shape.get("oneOf", ())
        if shape.get("type") == "integer" and not choices and name not in QUANTITIES:
            yield f"{where} is a bare number"
        groups = Counter(each.get("x-group") for each in choices)
        if max([len(groups), *groups.values()]) > 25:
            yield f"{where} overfills a menu: {groups}"
        if any(len(each.get("x-short-title", each["title"])) > 100 for each in choices):
            yield f"{where} has a choice with a long title"
