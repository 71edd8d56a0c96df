"""Ready-made ways to set a game's options, which the start form and the lobby offer as cards."""

from typing import Any

from msgspec import Struct


class Preset(Struct, frozen=True, kw_only=True):
    """Some options under a name. It is the one in use when a session's options include all of its own."""

    group: str
    """The title of the presets among which one is chosen, such as "Tempo"."""
    title: str
    options: dict[str, Any]
    blurb: str = ""
    icon: str = "dice"
    picture: str | None = None
    """The path of a square picture, which is drawn in place of `icon`."""
