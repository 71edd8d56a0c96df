"""A deck as a file. Each form reads back as the same cards."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from decks.lists.names import FORMULA, tidy
from decks.rules.cards import CardCopies, CombatTrack, merged
from decks.rules.wording import rules_text


def as_text(name: str, tracks: Sequence[CombatTrack], loose: Sequence[CardCopies]) -> str:
    def listed(entries: Sequence[CardCopies]) -> list[str]:
        return [f"{entry.copies}x {entry.card.name}" for entry in entries]

    blocks = [
        [f"Deck: {name}"],
        *([f"[{track.name}]", *listed(track.cards)] for track in tracks),
        listed(loose),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def as_csv(name: str, tracks: Sequence[CombatTrack], loose: Sequence[CardCopies]) -> str:
    def inert(text: str) -> str:
        return f"'{text}" if FORMULA.match(tidy(text)) else text

    out = io.StringIO()
    # Quoting every text keeps it in one cell where the spreadsheet splits on semicolons as well.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["copies", "name", "track", "perception", "muscle", "speed", "jump", "text"])
    for track in (*tracks, CombatTrack("", tuple(loose))):
        for entry in track.cards:
            card = entry.card
            stats = [card.perception, card.muscle, card.speed, "yes" if card.jump else ""]
            writer.writerow(
                [entry.copies, inert(card.name), inert(track.name), *stats, " ".join(rules_text(card))]
            )
    # Without the byte order mark, Excel reads UTF-8 in the local code page.
    return "\ufeff" + out.getvalue()


def as_json(name: str, tracks: Sequence[CombatTrack], loose: Sequence[CardCopies]) -> str:
    entries = merged([*(entry for track in tracks for entry in track.cards), *loose])
    cards = [{"name": entry.card.name, "copies": entry.copies} for entry in entries]
    document = {"name": name, "tracks": [track.name for track in tracks], "cards": cards}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


class Form(NamedTuple):
    media_type: str
    write: Callable[[str, Sequence[CombatTrack], Sequence[CardCopies]], str]


FORMS = {
    "txt": Form("text/plain; charset=utf-8", as_text),
    "csv": Form("text/csv; charset=utf-8", as_csv),
    "json": Form("application/json", as_json),
}
