from characters.lore.files import CAVE, built_in
from characters.models import Npc
from characters.services.drawbacks import add_drawback
from characters.services.making import roll_character
from characters.services.settings import copy_setting, current_setting
from tests.permissions.declaring import ACCOUNT, MARKUP, OWNER, PLAYER, SPECTATOR, Route, authored

RANKS = {"flabby": 1, "clumsy": 2, "yucky": 3, "silly": 4, "squeamish": 5}
CHARACTER = {"name": "Al", "race": "Gnork", "character_class": "Werewolf", "own_drawback": "Hums"}
ORIGINS = [{"name": "Any", "drawback": "Hums"}]
SETTING = {"name": "Small", "inabilities": ["A", "B", "C"], "races": ORIGINS, "classes": ORIGINS}


def cave(w):
    """A campaign's first look at its cast makes this, which would count as a write."""
    current_setting(w.campaign)
    return {}


def setting(w):
    return copy_setting(w.bo.member, built_in(CAVE), MARKUP)


def character(w):
    row = roll_character(w.bo.member)
    row.name = row.about = MARKUP
    row.save()
    return row


def npc(w):
    w.a(cave)
    return Npc.objects.create(campaign=w.campaign, author=w.bo.member, name=MARKUP, home=MARKUP)


def drawback(w):
    return add_drawback(w.bo.member, w.a(npc), MARKUP)


def one(sample, name="pk"):
    return lambda w: {name: w.a(sample).pk}


def campaign(w):
    return {"campaign": w.campaign.pk, **w.a(cave)}


def whole_cast(w):
    for sample in (setting, character, drawback):
        w.a(sample)


def pages_of(name, sample, key, do):
    return {
        name: Route(GET=SPECTATOR, POST=PLAYER, args=one(sample, key), body={"do": do}),
        f"edit_{name}": Route(GET=PLAYER, POST=PLAYER, args=one(sample, key)),
        f"new_{name}": Route(GET=PLAYER, POST=PLAYER, args=whole_cast),
    }


ROUTES = {
    **{name: Route(GET=SPECTATOR, args=whole_cast) for name in ("cast", "npcs", "retired_cast")},
    "story_settings": Route(GET=SPECTATOR, POST=PLAYER, args=whole_cast, body={"built_in": CAVE}),
    **pages_of("character", character, "character_id", "retire"),
    **pages_of("npc", npc, "npc_id", "retire"),
    **pages_of("story_setting", setting, "setting_id", "delete"),
    **authored("setting", setting, SETTING),
    **authored("character", character, CHARACTER | {"ranks": RANKS}),
    **authored("npc", npc, {"name": "Al"}),
    **authored("drawback", drawback, lambda w: {"npc": w.a(npc).pk, "text": "Hums"}),
    "api:character-roll": Route(POST=PLAYER, body=campaign),
    "api:character-roll-portrait": Route(POST=PLAYER, args=one(character)),
    "api:npc-roll-portrait": Route(POST=PLAYER, args=one(npc)),
    "api:character-career": Route(GET=SPECTATOR, args=one(character)),
    "api:character-ring": Route(GET=SPECTATOR, query=campaign),
    "api:setting-copy": Route(POST=PLAYER, body=lambda w: campaign(w) | {"built_in": CAVE}),
    "api:setting-import": Route(POST=PLAYER, query=campaign),
    "api:setting-use": Route(POST=OWNER, args=one(setting)),
    "api:setting-download": Route(GET=SPECTATOR, args=one(setting)),
    "api:setting-roll-name": Route(GET=SPECTATOR, args=one(setting)),
    "api:setting-roll-character": Route(GET=SPECTATOR, args=one(setting)),
    "api:setting-roll-idea": Route(GET=ACCOUNT),
    "api:setting-built-in": Route(GET=ACCOUNT),
}
