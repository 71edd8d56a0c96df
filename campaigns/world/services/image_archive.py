"""Pictures that arrive in a campaign's archive are trusted no more than an upload is."""

from campaigns.declarations.archive import BadArchive, require
from campaigns.kernel import Refusal
from campaigns.models import Campaign
from campaigns.world.models.images import Image, ImageFile
from campaigns.world.services import image_codec, images


def vet_image(image: Image) -> None:
    image.basename = images.basename_of(image.name)
    images.add_id(image, str(image.pk))


def vet_file(file: ImageFile) -> None:
    encoded = image_codec.encode(bytes(file.full))
    file.full, file.medium, file.thumbnail = encoded.full, encoded.medium, encoded.thumbnail
    facts = images.facts_of(encoded)
    try:
        images.require_room(file.image.campaign_id, facts["bytes"], 0)
    except Refusal as refusal:
        raise BadArchive(refusal.message, refusal.code) from None
    Image.objects.filter(pk=file.image_id).update(**facts)


def require_files(campaign: Campaign) -> None:
    require(not Image.objects.filter(campaign=campaign, file=None).exists(), "a picture has no file")
