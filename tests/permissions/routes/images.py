from campaigns.world.services import images, pages, pins, showings
from characters.models import Npc
from tests.permissions.declaring import MARKUP, PLAYER, SPECTATOR, Route, authored, read_only, session
from tests.support.images import picture_file


def image(w):
    made = images.upload(w.bo.member, picture_file(), "Aldo.png")
    Npc.objects.create(campaign=w.campaign, name=f"Pictured {MARKUP}", picture=made)
    return made


def place(w):
    fields = {"kind": "place", "picture": w.a(image), "front_matter": f"ruler: {MARKUP}\n"}
    return pages.write_page(w.bo.member, None, title=f"The marsh {MARKUP}", **fields)


def inn(w):
    return pages.write_page(w.bo.member, None, title="The Damp Sock", kind="place")


def pin(w):
    return pins.place_pin(w.bo.member, w.a(place), w.a(inn).pk, 0.25, 0.5)


def showing(w):
    return showings.show(w.a(session), w.bo.member, page=w.a(place).pk)


ROUTES = {
    **read_only("image", image),
    "api:image-detail": Route(GET=SPECTATOR, DELETE=PLAYER, args=lambda w: {"pk": w.a(image).pk}),
    "api:image_file": Route(GET=SPECTATOR, args=lambda w: {"image_id": w.a(image).pk, "size": "full"}),
    "api:upload_image": Route(POST=PLAYER),
    "api:picture_allowance": Route(GET=SPECTATOR),
    **authored("pin", pin, lambda w: {"page": w.a(place).pk, "target": w.a(inn).pk, "x": 0.5, "y": 0.75}),
    **authored("showing", showing, lambda w: {"session": w.a(session).pk, "image": w.a(image).pk}),
    "api:showing-detail": Route(GET=SPECTATOR, DELETE=PLAYER, args=lambda w: {"pk": w.a(showing).pk}),
    "api:import_pages": Route(GET=PLAYER, POST=PLAYER),
    "api:preview_page_import": Route(POST=PLAYER, reads=True),
    "api:export_pages": Route(GET=SPECTATOR),
    "pictures": Route(
        GET=SPECTATOR,
        POST=PLAYER,
        query=lambda w: w.a(place) and {},
        body=lambda w: {"delete": w.a(image).pk},
    ),
    "import_vault": Route(GET=PLAYER),
    "page_picture": Route(POST=PLAYER, args=lambda w: {"page_id": w.a(place).pk}, body={"remove": ""}),
}
