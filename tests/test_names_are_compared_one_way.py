"""Names are compared by `campaigns.kernel.names`. Any other way disagrees with it in some script."""

import ast
import re
from pathlib import Path

import pytest

from tests.support.server import SOURCE

ROOT = Path(__file__).parent.parent
CASE_METHODS = {"casefold", "lower", "upper"}
IN_THE_DATABASE = re.compile(r"\w*__(iexact|lower|upper)(__\w+)?|Lower|Upper")
EXCUSED = {
    "boards/rules/paths.py": ("unicodedata.normalize(", "a typed path"),
    "campaigns/archive/services/zip_reader.py": ("name", "a file's extension"),
    "campaigns/grants/services/codes.py": ("unicodedata.normalize(", "a code of ASCII letters"),
    "campaigns/grants/services/destinations.py": (("redirect_uri", "urlsplit("), "a URL's scheme and host"),
    "campaigns/kernel/grammar.py": ("sentence", "a capital for showing"),
    "campaigns/kernel/names.py": (
        ("unicodedata.normalize(", "each"),
        "the one way itself, and an emblem's letter",
    ),
    "campaigns/kernel/search_terms.py": ("written", "a word of prose"),
    "campaigns/outbound.py": ("name", "an HTTP header"),
    "campaigns/people/services/accounts.py": ("email", "a mail address"),
    "campaigns/people/api/accounts.py": ("form.cleaned_data['email']", "a mail address"),
    "campaigns/sockets/consumer.py": ("scheme", "an HTTP header"),
    "campaigns/webhooks/pages.py": ("str(self.cleaned_data['events'])", "event types"),
    "campaigns/webhooks/services/editing.py": ("url", "a URL's scheme"),
    "characters/lore/book.py": (
        "unicodedata.normalize(",
        "stored keys, which must not change",
    ),
    "characters/rules/quirks.py": (("sheet.letter", "prose.words"), "a letter in prose"),
    "config/cli/__init__.py": ("flag", "a variable's name"),
    "config/environment.py": (("text(", "host"), "an operator's setting"),
    "config/logs.py": (("environment.choice(", "record.levelname"), "a log level"),
    "decks/rules/checks.py": ("entry.card.name", "a check that saved decks must still pass"),
}
"""For each file, how the expressions that may change case begin, and what they are."""


def changes_of_case(source):
    """Each line and expression that folds case. One that only fills an f-string is for showing."""
    nodes = list(ast.walk(ast.parse(source)))
    shown = {getattr(each.value, "func", None) for each in nodes if isinstance(each, ast.FormattedValue)}
    for node in nodes:
        match node:
            case ast.Attribute(attr=word) if word in CASE_METHODS and node not in shown:
                yield node.lineno, ast.unparse(node)
            case ast.keyword(arg=word) | ast.Constant(word) | ast.Name(word) | ast.Attribute(attr=word):
                if isinstance(word, str) and IN_THE_DATABASE.fullmatch(word):
                    yield node.lineno, word


def test_no_code_compares_names_another_way():
    strays, excused = [], set()
    for path in (each for package in SOURCE for each in (ROOT / package).rglob("*.py")):
        file, source = path.relative_to(ROOT).as_posix(), path.read_text()
        if not re.search("(?i)casefold|lower|upper|iexact", source):
            continue
        for line, code in changes_of_case(source):
            if file in EXCUSED and code.startswith(EXCUSED[file][0]):
                excused.add(file)
            else:
                strays.append(f"{file}:{line}: {code}")
    assert not strays, "Use name_key or find_named. If it is not a name, say in EXCUSED what it is."
    assert excused == EXCUSED.keys()


@pytest.mark.parametrize(
    "code",
    [
        "a.name.lower() == b",
        "{each.casefold() for each in names}",
        "map(str.upper, names)",
        "rows.filter(user__username__iexact=typed)",
        "rows.filter(**{f'{column}__iexact': typed})",
        "rows.annotate(key=functions.Lower('name'))",
    ],
)
def test_the_check_sees_each_other_way(code):
    assert list(changes_of_case(code))
