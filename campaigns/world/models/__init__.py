from campaigns.world.models.images import Image, ImageFile
from campaigns.world.models.pages import NameRole, Page, PageEmbed, PageKind, PageLink, PageName, PageRevision
from campaigns.world.models.pins import Pin
from campaigns.world.models.showings import Showing

__all__ = [
    "Image",
    "ImageFile",
    "NameRole",
    "Page",
    "PageEmbed",
    "PageKind",
    "PageLink",
    "PageName",
    "PageRevision",
    "Pin",
    "Showing",
]
