"""A portrait is a body, an outfit and a face. Its address says which, and holds nothing that a user wrote."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from campaigns.kernel.names import name_key
from campaigns.pictures.parts import (
    INK,
    WHITE,
    Layer,
    Part,
    digest,
    edition,
    mixed,
    named_in,
    pick,
    picked,
    placed,
    read_parts,
    svg,
)

SKINS = ("#74bd70", "#b48ae6", "#e5705f", "#6a9fe0", "#e8963e", "#3fb8ae", "#e583b4", "#a9b545")
CLOTHS = ("#b02a22", "#1d5ca8", "#246b2e", "#5d3596", "#08676b", "#a82670", "#3d4654", "#93400a")
GROUNDS = ("#fbd98a", "#f9c9a4", "#cfe5b4", "#bfe0e6", "#e3d2f2", "#f8cfd2", "#b5e3cf")
LAIRS = (("#5e2214", "#a8461c"), ("#4a1836", "#8c2c54"), ("#14363e", "#1f6c76"))
"""A monster's ground, and the glow behind it."""
OTHER = "other"
"""The body for a race, and the outfit for a class, whose name has no word that we know."""
PLAIN = "plain"
BARE = "bare"
PEOPLE = "people"
MONSTERS = "monsters"
ADDRESS = (
    r"pictures/(?P<edition>[0-9a-f]{4})/(?P<side>people|monsters)"
    r"/(?P<body>[a-z]+)-(?P<race_seed>[0-9a-f]{3})/(?P<outfit>[a-z]+)-(?P<class_seed>[0-9a-f]{3})"
    r"/(?P<seed>[0-9a-f]{6})\.svg"
)


class Body(Part, frozen=True, kw_only=True):
    skins: tuple[str, ...] = SKINS
    head: Layer
    eyes: Layer | None = None
    mouth: Layer | None = None
    marks: Layer | None = None
    over: Layer = ()
    """What lies over the face and the clothes, such as a beard."""
    face_at: str = ""
    hat_at: str = ""


class Outfit(Part, frozen=True, kw_only=True):
    clothes: Layer = ()
    hat: Layer = ()
    mask: Layer = ()
    prop: Layer = ()


class Feature(Part, frozen=True, kw_only=True):
    choices: Layer


@cache
def bodies() -> dict[str, Body]:
    return read_parts("people", Body) | read_parts("creatures", Body)


@cache
def outfits() -> dict[str, Outfit]:
    return read_parts("outfits", Outfit)


@cache
def features() -> dict[str, Feature]:
    return read_parts("features", Feature)


class Look(NamedTuple):
    side: str
    """People have a pale ground, and monsters a dark one and a glare."""
    body: str
    race_seed: str
    outfit: str
    class_seed: str
    seed: str

    @property
    def url(self) -> str:
        """The last three segments are the race, the class and the face. A page may swap any one of them."""
        race, trade = f"{self.body}-{self.race_seed}", f"{self.outfit}-{self.class_seed}"
        return f"/pictures/{edition()}/{self.side}/{race}/{trade}/{self.seed}.svg"

    @classmethod
    def at(cls, url: str) -> "Look | None":
        """None if this is not the path of a portrait that we can draw."""
        found = re.fullmatch(f"/{ADDRESS}", url)
        look = cls(*found.groups()[1:]) if found else None
        return look if look and look.body in bodies() and look.outfit in outfits() else None


@lru_cache(maxsize=2048)
def look_of(key: str, name: str = "", race: str = "", character_class: str = "", seed: str = "") -> Look:
    """A change of class changes only the outfit. For somebody with no class, the name's words count too."""
    seed, hint = seed or digest(key)[:6], "" if character_class else name
    return Look(
        PEOPLE,
        named_in(race, bodies()) or named_in(hint, bodies()) or OTHER,
        digest(name_key(race) or seed)[:3],
        named_in(character_class or hint, outfits()) or (OTHER if character_class else PLAIN),
        digest(name_key(character_class))[:3],
        seed,
    )


def portrait_url(key: str, name: str = "", race: str = "", character_class: str = "", seed: str = "") -> str:
    return look_of(key, name, race, character_class, seed).url


def monster_url(name: str, number: int = 0) -> str:
    """A Skeleton Archer gets bones and a bow. Two of one name look alike, with a face for each number."""
    look = look_of(f"{name} {number}", name, name)
    return look._replace(side=MONSTERS, outfit=BARE if look.outfit == PLAIN else look.outfit).url


def draw_portrait(look: Look) -> str:
    body, outfit, seed = bodies()[look.body], outfits()[look.outfit], look.seed
    # What tells one of a group's own races or classes from the next is the same for all who belong to it.
    race_seed = look.race_seed if look.body == OTHER or look.side == MONSTERS else seed
    class_seed = look.class_seed if look.outfit == OTHER else seed

    def feature(name: str, own: Layer | None = None) -> str:
        return picked(features()[name].choices if own is None else own, seed, name)

    monster = look.side == MONSTERS
    mouth, eyes = ("snarl", "glare") if monster else ("mouth", "eyes")
    face = feature("marks", body.marks) + feature(mouth, body.mouth) + feature(eyes, body.eyes)
    figure = (
        picked(body.head, race_seed, "head")
        + picked(outfit.clothes, class_seed, "clothes")
        + placed(face, body.face_at)
        + picked(body.over, race_seed, "over")
        + placed(picked(outfit.mask, class_seed, "mask"), body.face_at)
        + placed(picked(outfit.hat, class_seed, "hat"), body.hat_at)
    )
    skin, cloth = pick(body.skins, race_seed, "skin"), pick(CLOTHS, seed, "cloth")
    pale = pick(GROUNDS, seed, "ground")
    ground, glow = pick(LAIRS, look.race_seed, "ground") if monster else (pale, mixed(pale, WHITE, 0.4))
    return svg(
        f'<path d="M0 0h100v100H0z" fill="{ground}"/>'
        f'<circle cx="50" cy="50" r="43" fill="{glow}"/>'
        + placed(figure, f"rotate({pick((-5, -2, 0, 3, 5), seed, 'tilt')} 50 80)")
        + placed(picked(outfit.prop, class_seed, "prop"), "translate(19 76)"),
        {
            "skin": skin,
            "shade": mixed(skin, INK, 0.24),
            "pale": mixed(skin, WHITE, 0.5),
            "cloth": cloth,
            "fold": mixed(cloth, INK, 0.35),
        },
    )
