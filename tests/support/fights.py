"""Answers to a fight's prompts through the API, for tests that watch only one player's page."""


def blow_or_any(snapshot):
    """An awaited offer and its arguments: a card's effect if one can be used, else a pass, else anything."""
    seat = next(offer["seat"] for offer in snapshot["offers"] if offer["awaited"])
    offers = {each["type"]: each for each in snapshot["offers"] if each["awaited"] and each["seat"] == seat}
    uses = next(hand for hand in snapshot["view"]["hands"] if hand["seat"] == seat)["uses"]
    effects = [use for use in uses if use["aims"] and use["type"] not in ("move", "slide")]
    if effects and "play" in offers:
        return offers["play"], {"play": effects[0]["aims"][0]["value"]}
    return offers.get("reveal") or offers.get("pass") or next(iter(offers.values())), None
