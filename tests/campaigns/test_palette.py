import re
from pathlib import Path

import pytest

import campaigns

SHEET = (Path(campaigns.__file__).parent / "static/campaigns/css/tokens.css").read_text()
COLOURS = {name: (each, each) for name, each in re.findall(r"--([\w-]+): #(\w{6});", SHEET)} | {
    name: pair for name, *pair in re.findall(r"--([\w-]+): light-dark\(#(\w{6}), #(\w{6})\)", SHEET)
}
TONES = ["accent", "good", "warn", "bad", "info"]
SEATS = [f"seat-{n}" for n in range(8)]
GROUNDS = ["bg", "surface", "raised", "sunken"]
TEXT = [
    *((text, ground) for text in ["ink", "muted", *TONES, *SEATS] for ground in GROUNDS),
    *((text, f"{tone}-soft") for tone in TONES for text in ("ink", "muted", tone)),
    *(("on-seat", seat) for seat in SEATS),
    ("on-lamp", "lamp"),
]
EDGES = [(edge, ground) for edge in ("line-strong", "focus") for ground in GROUNDS]


def luminance(colour):
    channels = [each / 255 for each in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(pair, scheme):
    dark, light = sorted(luminance(COLOURS[name][scheme]) + 0.05 for name in pair)
    return light / dark


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_text_and_edges_have_the_contrast_that_wcag_aa_asks_for(scheme):
    assert [pair for pair in TEXT if contrast(pair, scheme) < 4.5] == []
    assert [pair for pair in EDGES if contrast(pair, scheme) < 3] == []
