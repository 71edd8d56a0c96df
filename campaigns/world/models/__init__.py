from campaigns.world.models.images import Image, ImageFile
from campaigns.world.models.pages import NameRole, Page, PageEmbed, PageKind, PageLink, PageName, PageRevision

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
]
