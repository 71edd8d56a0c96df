from characters.models.cast import Character, Drawback, LevelDown, Npc, Source
from characters.models.setting import Setting

__all__ = [
    "Character",
    "Drawback",
    "LevelDown",
    "Npc",
    "Setting",
    "Source",
]
