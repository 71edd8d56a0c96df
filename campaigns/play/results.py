from collections.abc import Iterable

from campaigns.models import Result
from campaigns.play.wording import read_strings


def read_results(results: Iterable[Result]) -> list[Result]:
    """Put the words into best-loved lines and breakdowns, for showing. Never save them after."""
    rows = list(results)
    cells = [(row.session_id, line, "text") for row in rows for line in row.best_loved]
    cells += [
        (row.session_id, line, "label")
        for row in rows
        for each in row.placings.all()
        for line in each.breakdown
    ]
    read = read_strings([(session, line[name]) for session, line, name in cells])
    for (_, line, name), words in zip(cells, read, strict=True):
        line[name] = words
    return rows
