"""The world's rows in a campaign's archive."""

from campaigns.declarations.archive import AUTHORED, Kept
from campaigns.world import models
from campaigns.world.services import image_access, image_archive
from campaigns.world.services.images import MOST_IMAGES

ARCHIVED = [
    Kept(
        models.Image,
        f"{AUTHORED} name upload_digest",
        left_out="basename content_type width height bytes digest",
        members_get=image_access.shared(),
        vet=image_archive.vet_image,
        order=("created_at", "key"),
        most=MOST_IMAGES,
    ),
    Kept(
        models.ImageFile, "image full", left_out="medium thumbnail", file="full", vet=image_archive.vet_file
    ),
]
AFTER_IMPORT = [image_archive.require_files]
