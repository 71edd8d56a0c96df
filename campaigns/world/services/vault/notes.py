"""What a note says of the page that it will be."""

import re
import unicodedata
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple
from urllib.parse import quote, unquote

import msgspec
from msgspec import Meta, Struct

from campaigns.kernel import limits
from campaigns.kernel.names import name_key
from campaigns.kernel.refusal import Malformed
from campaigns.world.models import Page, PageKind
from campaigns.world.models.pages import LONGEST_FRONT_MATTER, LONGEST_PATH, LONGEST_TITLE
from campaigns.world.models.pins import MOST_PINS
from campaigns.world.services import drafts
from campaigns.world.services.images import URL, digest_of
from campaigns.world.services.vault.front_matter import Property, properties_of, split_note

STAMP = "wicked-table"
ALIASES = ("aliases", "alias")
PICTURES = ("picture", "portrait", "image", "cover", "banner")
KIND_WORDS = {
    PageKind.PERSON: "person people npc pc character cast player deity deitie god",
    PageKind.PLACE: "place location region settlement city citie town map atlas",
    PageKind.FACTION: "faction organization organisation group guild",
    PageKind.THING: "thing item object artifact artefact loot treasure",
    PageKind.HANDOUT: "handout",
    PageKind.THREAD: "thread",
    PageKind.NOTE: "note session template",
}
"""What vaults call each kind, in a property, a tag or a folder's name, without any final s."""
_KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}
_BY_URL = re.compile(rf"(?<=\]\()(?:(?P<file>[\w%./~-]+)#)?(?P<url>{URL.pattern})")
_SECRET = r"""["']?secret["']?[ \t]*::?[ \t]*["']?(?:true|yes|y|on|1)["']?[ \t]*"""
_SAYS_SECRET = re.compile(rf"(?:^|[{{,])[ \t]*{_SECRET}(?:[,}}#]|$)", re.IGNORECASE | re.MULTILINE)
"""It is sought in the text itself, so that a slip in the YAML cannot show everyone a secret note."""
_ONLY_SECRET = re.compile(rf"{_SECRET}\s*", re.IGNORECASE)
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_TEMPLATE_MARK = re.compile(r"<%|\{\{")

Share = Annotated[float, Meta(ge=0, le=1)]
Title = Annotated[str, Meta(max_length=LONGEST_TITLE)]


class StampedPin(Struct):
    to: str
    x: Share
    y: Share


class Stamp(Struct, omit_defaults=True):
    """The property in which an export writes down all that Markdown has no place for."""

    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,60}\Z")]
    digest: str
    """Of the page as it was exported, by which an import tells who has changed it since."""
    file: str
    kind: PageKind
    title: Title | None = None
    path: Annotated[str, Meta(max_length=LONGEST_PATH)] | None = None
    secret: bool = False
    picture: str = ""
    aliases: list[str] | None = None
    """Only if the front matter has an `aliases` of its own that could not be taken over."""
    former_names: Annotated[list[Title], Meta(max_length=100)] = []
    settlement: Annotated[str, Meta(max_length=limits.TEXT)] = ""
    pins: Annotated[list[StampedPin], Meta(max_length=MOST_PINS)] = []

    def is_of(self, file: str) -> bool:
        """Whether the note is still where the export put it."""
        path = file.rpartition(".")[0]
        return f"/{path}".endswith(f"/{self.file}") or self.file.endswith(f"/{path}")


class Note(NamedTuple):
    file: str
    title: str
    path: str
    kind: str
    aliases: list[str]
    front_matter: str
    body: str
    secret: bool
    pictures: list[str]
    """The names of those that its properties choose for it."""
    stamp: Stamp | None
    files_by_id: dict[str, str]
    """For the pictures that its body shows by their address on a site."""


def text_digest(each: Note | Page) -> str:
    """Of all that importing a changed note replaces."""
    return digest_of(msgspec.json.encode([each.aliases, each.front_matter, each.body]))


def with_files(body: str, files_by_id: dict[str, str]) -> str:
    """Obsidian cannot fetch a picture by its address here, so the file's path goes in front of that."""

    def named(found: re.Match[str]) -> str:
        file = files_by_id.get(found["image_id"])
        return f"{quote(file)}#{found['url']}" if file else found[0]

    return _BY_URL.sub(named, body)


def read_note(file: str, text: str) -> Note:
    """The front matter loses only what the page holds instead: the stamp, its secrecy, and its aliases."""
    front_matter, body = split_note(text)
    # An export adds to the front matter, and the rest is checked below.
    properties = properties_of(
        drafts.checked_text(front_matter, 2 * LONGEST_FRONT_MATTER, "Its front matter")
    )
    named = {name_key(each.name): each for each in properties}

    def words(*names: str) -> list[str]:
        return [word for name in names if name in named for word in named[name].words() or ()]

    stamp = _stamp(named[STAMP]) if STAMP in named else None
    if stamp is None:
        # Text that was copied from a Mac's file names has its accents apart from its letters.
        body = unicodedata.normalize("NFC", body)
    aliases, taken = _aliases([named[name] for name in ALIASES if name in named])
    own = [each.text for each in properties if each not in taken and name_key(each.name) != STAMP]
    rest = "".join(each for each in own if not _ONLY_SECRET.fullmatch(each))
    says_secret = _SAYS_SECRET.search("".join(own) if stamp else text)
    path = file.rpartition(".")[0]
    title = _NOTION_ID.sub("", PurePosixPath(path).name)
    if stamp and stamp.is_of(file):
        title, path = stamp.title or title, stamp.file if stamp.path is None else stamp.path
    folders = reversed(PurePosixPath(file).parts[:-1])
    hints = [*words("kind", "type", "category", "tags"), *folders]
    return Note(
        file=file,
        title=drafts.checked_name(title, "Its name"),
        path=path,
        kind=stamp.kind if stamp else next(filter(None, map(_kind, hints)), PageKind.NOTE),
        aliases=drafts.checked_aliases(aliases if not stamp or stamp.aliases is None else stamp.aliases),
        front_matter=drafts.checked_text(rest, LONGEST_FRONT_MATTER, "Its front matter"),
        body=drafts.checked_text(_BY_URL.sub(r"\g<url>", body), what="It"),
        secret=bool(says_secret or (stamp and stamp.secret)),
        pictures=[stamp.picture] if stamp else [_file_in(named[name]) for name in PICTURES if name in named],
        stamp=stamp,
        files_by_id={
            each["image_id"]: unquote(each["file"]) for each in _BY_URL.finditer(body) if each["file"]
        },
    )


def _stamp(found: Property) -> Stamp:
    try:
        return msgspec.convert(found.value(), Stamp, strict=False)
    except msgspec.ValidationError:
        # To go on without it could show everyone a secret page.
        raise Malformed(
            f"Its “{STAMP}” property is damaged. Delete that to import it as a new page."
        ) from None


def _aliases(properties: list[Property]) -> tuple[list[str], list[Property]]:
    """With the properties of which nothing else is left to keep."""
    aliases: list[str] = []
    taken = []
    for each in properties:
        words = each.words()
        # Before lists, Obsidian took names with commas between them.
        listed = words[0].split(",") if words and isinstance(each.value(), str) else words or []
        usable = [word for word in listed if not _TEMPLATE_MARK.search(word)]
        with suppress(Malformed):
            aliases = drafts.checked_aliases([*aliases, *usable])
            if words is not None and usable == listed and " #" not in each.text:
                taken.append(each)
    return aliases, taken


def names_a_kind(folder: str) -> bool:
    return len(_words_in(folder)) == 1 and _kind(folder) is not None


def _words_in(hint: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name_key(hint))


def _kind(hint: str) -> str | None:
    kinds = (_KINDS.get(word.removesuffix("s")) for word in reversed(_words_in(hint)))
    return next(filter(None, kinds), None)


def _file_in(found: Property) -> str:
    """People write `[[map.png]]` with no quotation marks, which to YAML is no text at all."""
    return found.shown().strip("![]").partition("|")[0]
