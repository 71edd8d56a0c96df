from campaigns.world.services import images
from characters.models import Npc
from tests.permissions.declaring import MARKUP, PLAYER, SPECTATOR, Route, read_only
from tests.support.images import picture_file


def image(w):
    made = images.upload(w.bo.member, picture_file(), "Aldo.png")
    Npc.objects.create(campaign=w.campaign, name=f"Pictured {MARKUP}", picture=made)
    return made


ROUTES = {
    **read_only("image", image),
    "api:image-detail": Route(GET=SPECTATOR, DELETE=PLAYER, args=lambda w: {"pk": w.a(image).pk}),
    "api:image_file": Route(GET=SPECTATOR, args=lambda w: {"image_id": w.a(image).pk, "size": "full"}),
    "api:upload_image": Route(POST=PLAYER),
    "api:picture_allowance": Route(GET=SPECTATOR),
}
