"""The tables that players roll on when inspiration fails."""

from msgspec import Struct

from campaigns.kernel import Dice
from characters.lore.book import SettingBook
from characters.lore.files import CAVE, built_in

IDEAS = (
    "Evil Geniuses",
    "Students",
    "World leaders",
    "Superheroes",
    "Demons",
    "Doctors",
    "Zombies",
    "Robots",
    "Vampires",
    "Giant mecha",
)


class CharacterDraft(Struct, kw_only=True):
    """The choices that make a character."""

    name: str
    race: str
    character_class: str
    ranks: dict[str, int]
    """By Inability key: 1 to the number of Inabilities, each once."""
    own_drawback: str
    about: str = ""


class SettingIdea(Struct, frozen=True):
    rolls: list[int]
    idea: str


def roll_name(book: SettingBook, dice: Dice) -> str:
    names = book.names or built_in(CAVE).names
    return f"{dice.pick(names)} {dice.pick(names)}"


def roll_own_drawback(book: SettingBook, dice: Dice) -> str:
    return dice.pick(book.own_drawbacks or built_in(CAVE).own_drawbacks)


def roll_draft(book: SettingBook, dice: Dice) -> CharacterDraft:
    ranks = dice.shuffled(range(1, len(book.inabilities) + 1))
    return CharacterDraft(
        name=roll_name(book, dice),
        race=dice.pick(book.races).name,
        character_class=dice.pick(book.classes).name,
        ranks={each.key: rank for each, rank in zip(book.inabilities, ranks, strict=True)},
        own_drawback=roll_own_drawback(book, dice),
    )


def roll_idea(dice: Dice, count: int = 1) -> SettingIdea:
    """A second die that matches the first is rolled again: Zombies who are also Zombies are no new idea."""
    faces = list(range(1, len(IDEAS) + 1))
    rolls = [faces.pop(dice.below(len(faces))) for _ in range(count)]
    return SettingIdea(rolls, " who are also ".join(IDEAS[roll - 1] for roll in rolls))
