"""The world's rows in a campaign's archive."""

from django.db.models import Exists, OuterRef, Q

from campaigns.declarations.archive import AUTHORED, Kept
from campaigns.world import models
from campaigns.world.services import book, image_access, image_archive, images, names, page_archive
from campaigns.world.services.images import MOST_IMAGES

ALIASES = {"aliases": list[str]}
_LINKED = models.PageLink.objects.filter(
    campaign=OuterRef("campaign"), key=OuterRef("key"), page__secret=False
)

ARCHIVED = [
    Kept(
        models.Image,
        f"{AUTHORED} name upload_digest ids",
        left_out="basename content_type width height bytes digest",
        members_get=image_access.shared(),
        vet=image_archive.vet_image,
        order=("created_at", "key"),
        most=MOST_IMAGES,
    ),
    Kept(
        models.ImageFile, "image full", left_out="medium thumbnail", file="full", vet=image_archive.vet_file
    ),
    Kept(
        models.Page,
        f"{AUTHORED} title kind aliases secret picture settled_at settled_by settlement figure summary path "
        "imported front_matter body",
        left_out="sheet_url looks portrait excerpt words search_terms",
        members_get=Q(secret=False),
        shapes=ALIASES,
        vet=page_archive.vet_page,
    ),
    Kept(
        models.PageRevision,
        "page author created_at secret title aliases body",
        members_get=Q(secret=False),
        shapes=ALIASES,
        vet=page_archive.vet_wording,
    ),
    # A former name may date from when its page was secret, or come from a line that has since been hidden.
    Kept(
        models.PageName,
        "campaign page words role until",
        left_out="key opening",
        members_get=Q(until=None) | Q(Exists(_LINKED)),
        vet=names.fill_keys,
    ),
    Kept(models.PageLink, "campaign page name created_at", left_out="key", vet=page_archive.vet_link),
    Kept(models.PageEmbed, "page image"),
    Kept(models.Pin, "page target x y updated_at"),
    Kept(models.Showing, "session member image page created_at", members_get=~Q(page__secret=True)),
]
BOOK_PARTS = [(22, "The world", book.pages), (24, "Threads", book.threads)]
BOOK_PICTURES = [images.carry_in_book]
AFTER_IMPORT = [image_archive.require_files]
