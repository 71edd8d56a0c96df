"""Zips and notes as people really save them."""

import codecs
import random
import unicodedata
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from campaigns.kernel import Refusal
from campaigns.world.services.vault.front_matter import properties_of
from campaigns.world.services.vault.notes import read_note
from campaigns.world.services.vault.reader import VaultZip
from tests.support.archives import zipped
from tests.support.vaults import ALDO, VAULT

FRENCH = VAULT["People/Zoë.md"]
RUSSIAN = "Альдо сторожит мост и берёт с каждого путника сорок монет.\n"


def opened(files):
    return VaultZip(BytesIO(zipped(files) if isinstance(files, dict) else files))


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        (FRENCH, FRENCH.encode("utf-8-sig")),
        (FRENCH, FRENCH.encode("utf-16")),
        (FRENCH, codecs.BOM_UTF16_BE + FRENCH.encode("utf-16-be")),
        (FRENCH, FRENCH.encode("utf-16-le")),
        (FRENCH, FRENCH.replace("\n", "\r\n").encode("cp1252")),
        (FRENCH, unicodedata.normalize("NFD", FRENCH).replace("\n", "\r").encode()),
        (RUSSIAN, RUSSIAN.encode("cp1251")),
    ],
    ids=range(7),
)
def test_a_note_reads_alike_however_it_was_saved(text, saved):
    assert read_note("Note.md", opened({"Note.md": saved}).notes["Note.md"]).body == text


def test_only_a_note_whose_letters_had_to_be_guessed_gets_a_remark():
    saved = {f"{name}.md": "Très naïve".encode(name) for name in ("cp1252", "utf-8", "utf-8-sig", "utf-16")}
    vault = opened(saved | {"Plain.md": "Plain", "Empty.md": ""})
    assert [(each.file, "guessed" in each.message) for each in vault.remarks] == [("cp1252.md", True)]


@pytest.mark.parametrize("top", ["", "My vault/", "Backup/My vault/", "./"])
def test_a_macs_zip_reads_like_any_other(top):
    files = {unicodedata.normalize("NFD", top + name): content for name, content in VAULT.items()}
    vault, clean = opened(files | {f"__MACOSX/{top}People/._Aldo.md": b"\0\5\26\7"}), opened(VAULT)
    assert (vault.notes, list(vault.pictures)) == (clean.notes, list(clean.pictures))
    assert len(vault.notes) + len(vault.pictures) + len(vault.problems) == len(VAULT) + 1


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "utf-8"), ("Zoë", "cp437"), ("Альдо", "cp866"), ("地図", "cp932")]
)
def test_names_that_are_not_flagged_as_utf_8(name, encoding):
    raw = name.encode(encoding)
    data = zipped({f"A\\{'Q' * len(raw)}.md": "", "Index.md": ""}, ZIP_STORED)
    assert f"A/{name}.md" in opened(data.replace(b"Q" * len(raw) + b".md", raw + b".md")).notes


def test_each_file_that_is_left_out_has_its_reason():
    reasons = {
        "../Out.md": "leads out",
        ".trash/Old.md": "hidden",
        "note.MD": "same name",
        "Program.md": "not text",
        "Word.md": "Rich Text",
        "Huge.md": "longer than a page",
        "More.zip": "another zip",
        "Board.canvas": "neither",
    }
    contents = {"Program.md": b"ELF\0\0\0\1", "Word.md": r"{\rtf1 Hello}", "Huge.md": "x" * (2**20 + 1)}
    vault = opened({"Note.md": "Kept"} | {name: contents.get(name, "") for name in reasons})
    assert vault.notes == {"Note.md": "Kept"}
    assert {each.file for each in vault.problems if reasons[each.file] in each.message} == set(reasons)


REFUSED = {
    "is not a zip": b"# A note",
    "zip is empty": zipped({}),
    "cut short": zipped(VAULT)[:-30],
    "Aldo.md” in this zip is damaged": zipped(VAULT, ZIP_STORED).replace(b"Forty", b"Fifty"),
    "unusual compression": zipped({"Note.md": "Words"}, ZIP_BZIP2),
    "whole campaign": zipped({"wicked-table.json": "{}"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_zip_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        opened(REFUSED[cause])


def test_random_damage_is_refused_or_every_note_is_whole():
    chance, whole, refused = random.Random(1), zipped(VAULT), 0
    for _ in range(150):
        data = bytearray(whole)
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            assert set(opened(bytes(data)).notes.values()) <= set(VAULT.values())
        except Refusal:
            refused += 1
    assert 0 < refused < 150


def test_template_marks_spoil_only_their_own_property():
    note = read_note("People/Aldo.md", ALDO)
    assert (note.title, note.kind, note.aliases) == ("Aldo", "person", ["The Toll Keeper", "Al"])
    assert note.front_matter == "".join(ALDO.splitlines(keepends=True)[2:4])
    assert note.body == ALDO.split("---\n")[2]


@pytest.mark.parametrize(
    ("front_matter", "aliases", "kept"),
    [
        ("aliases:\n- No\n- 1.10\n", ["No", "1.10"], False),
        ("Alias: Al, Old Al\n", ["Al", "Old Al"], False),
        ("aliases:\n", [], False),
        ("aliases: null\n", [], False),
        ("aliases:\n  - Al\n  - <% title %>\n", ["Al"], True),
        ("aliases: [{{title}}]\n", [], True),
        ("aliases: [Al]  # and more\n", ["Al"], True),
        ("aliases: !!python/object/apply:os.getcwd {}\n", [], True),
        ("aliases: " + "[" * 1100 + "\n", [], True),
    ],
    ids=range(9),
)
def test_aliases_leave_the_front_matter_only_if_all_were_taken(front_matter, aliases, kept):
    note = read_note("A.md", f"---\n{front_matter}---\n")
    assert (note.aliases, note.front_matter) == (aliases, front_matter * kept)


@pytest.mark.parametrize(
    ("file", "front_matter", "kind"),
    [
        ("World/02 - Locations/Mire.md", "", "place"),
        ("Places/Aldo.md", "type: NPC\n", "person"),
        ("Sword.md", "tags: [loot/magic-items]\n", "thing"),
        ("Misc/Aldo.md", "type: {{type}}\n", "note"),
    ],
)
def test_a_kind_comes_from_a_property_or_a_folder(file, front_matter, kind):
    assert read_note(file, f"---\n{front_matter}---\n").kind == kind


def test_properties_are_shown_as_they_were_written():
    found = properties_of("tags:\n  - a\n  - b\nhp: {{roll}}\nalive: no\n")
    assert [(each.name, each.shown()) for each in found] == [
        ("tags", "a, b"),
        ("hp", "{{roll}}"),
        ("alive", "no"),
    ]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("---\nSecret: 'True'\n---\n", True),
        ("---\nsecret: yes  # for now\n---\n", True),
        ("---\n  hp: 3\n  secret:true\n---\n", True),
        ("---\n{hp: 3, secret: true}\n---\n", True),
        ("---\nsecret: true\n...\n", True),
        ("\n---\nsecret: true\n", True),
        ("secret:: true\n", True),
        ("---\nsecret: false\n---\n", False),
        ("The secret: true love.\n", False),
    ],
    ids=range(9),
)
def test_a_note_is_secret_however_it_says_so(text, secret):
    assert read_note("A.md", text).secret == secret
