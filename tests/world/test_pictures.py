"""Pictures, pins and showing the table, through REST."""

from base64 import b64encode

from django.test import Client
from django.utils import timezone

from campaigns.chronicle.services.public_links import publish, revoke
from campaigns.world.models import Image, ImageFile, Page
from characters.models import Scene, Summoning
from tests.support import archives
from tests.support.images import opened, picture_file, send_file, upload
from tests.support.tables import Table, run_due
from tests.support.world_pages import change, read, write


def status(person, url):
    return person.api.get(url).status_code


def ids(person, resource, **filters):
    return [each["id"] for each in person.api.get(f"{resource}/", filters).json()["results"]]


def npc_with(person, picture):
    asked = {"campaign": person.member.campaign_id, "name": "Aldo", "picture": picture["id"]}
    return person.api.post("npcs/", asked)


def test_who_sees_a_picture_follows_from_what_uses_it(ann, bo, olga):
    picture = upload(bo)
    reply = ann.api.get(picture["url"])
    assert (reply["Content-Type"], opened(reply.content).size) == ("image/png", (12, 8))
    assert (ids(ann, "images"), status(olga, picture["url"])) == ([], 404)

    page = write(bo, "The lair", "![[map.png]]", secret=True)
    addresses = [f"images/{picture['id']}/", picture["url"], picture["medium_url"], picture["thumbnail_url"]]
    assert [(status(ann, each), status(bo, each)) for each in addresses] == [(404, 200)] * 4
    assert ann.api.get(f"campaigns/{picture['campaign']}/images/allowance/").json()["used"] == 0
    assert npc_with(ann, picture).status_code == 400
    assert upload(ann)["name"] == "map.png"

    bo.api.post(f"pages/{page['id']}/reveal/")
    assert status(ann, picture["url"]) == 200
    assert upload(ann, "MAP.png")["name"] == "MAP 2.png"


def test_the_allowance_is_freed_by_deleting(ann, bo, cy, settings):
    picture, path = upload(bo), f"campaigns/{bo.member.campaign_id}/images/"
    page = write(bo, "The marsh", picture=picture["id"])
    Image.objects.update(bytes=2**20)
    settings.WICKED_PICTURES_MB = 1
    assert bo.api.get(f"{path}allowance/").json() == {"allowed": 2**20, "used": 2**20}
    assert send_file(bo, path, picture_file()).json()["code"] == "pictures_full"
    assert [each.api.delete(f"images/{picture['id']}/").status_code for each in (cy, ann)] == [403, 204]
    assert (read(bo, page)["picture"], ImageFile.objects.count()) == (None, 0)
    assert send_file(bo, path, picture_file()).status_code == 201


def test_a_portrait_shows_at_the_table_in_the_book_and_under_the_public_link(ann, bo, campaign):
    picture, face = upload(bo), bo.api.post("characters/roll/", {"campaign": campaign.pk}).json()
    url, sheet = picture["thumbnail_url"], f"characters/{face['id']}/"
    assert bo.api.patch(sheet, {"picture": picture["id"]}).json()["portrait"] == url
    table = Table.start("board", {"user": "bo", "character": face["key"]}, ann, "steady", host=bo)
    assert ann.api.get(table.path).json()["seats"][0]["portrait"] == url
    assert b64encode(ann.api.get(url).content) in archives.download(ann, "book/html")

    on_a_page = upload(bo)
    write(bo, "The marsh", picture=on_a_page["id"])
    publish(ann.member)
    asked = [url, picture["url"], on_a_page["thumbnail_url"]]
    assert [Client().get(each).status_code for each in asked] == [200, 401, 401]
    revoke(ann.member)
    assert Client().get(url).status_code == 401
    assert bo.api.post(f"{sheet}roll-portrait/").json()["portrait"].endswith(".svg")


def test_a_summoned_npc_has_its_uploaded_face(ann, bo):
    picture = upload(bo)
    made = {"session_id": Table.start("pebbles", ann, bo).id, "seq": 1, "created_at": timezone.now()}
    scene, key = Scene.objects.create(number=1, **made), npc_with(bo, picture).json()["key"]
    Summoning.objects.create(scene=scene, turn=1, seat=0, npc_key=key, name="Aldo", rank=1, **made)
    assert ann.api.get("summonings/").json()["results"][0]["portrait"] == picture["thumbnail_url"]


def test_an_archives_pictures_are_encoded_again(bo, olga, campaign):
    picture = upload(bo)
    npc_with(bo, picture)
    write(bo, "The marsh", f"![A map]({picture['url']})")
    write(bo, "The lair", picture=upload(bo, "lair.png")["id"], secret=True)
    files, name = archives.unzipped(archives.download(bo)), "files/world.imagefile/1"
    assert [each for each in files if each.startswith("files/")] == [name]
    assert "files/world.imagefile/2" in archives.unzipped(archives.operators(campaign))

    refused = archives.upload(olga, archives.zipped(files | {name: b"<svg/>"}))
    assert (refused.status_code, "SVG" in refused.json()["detail"], Image.objects.count()) == (400, True, 2)
    copy = archives.bring_in(olga, archives.zipped(files | {name: files[name] + b"<script>"}))
    image = Image.objects.get(campaign=copy)
    assert (olga.api.get(image.url).content, image.width) == (files[name], 12)
    page = {"id": Page.objects.get(campaign=copy, title="The marsh").pk}
    assert image.medium_url in change(olga, page, aliases=["Bog"])["html"]


def test_pictures_go_with_their_campaign_and_private_ones_with_their_account(ann, bo, campaign):
    write(bo, "The lair", picture=upload(bo)["id"], secret=True)
    write(bo, "The marsh", picture=upload(bo, "marsh.png")["id"])
    bo.user.delete()
    assert [each.name for each in Image.objects.all()] == ["marsh.png"]
    assert ann.api.delete(f"campaigns/{campaign.pk}/").status_code == 204
    run_due()
    assert not ImageFile.objects.exists()


def test_a_pin_is_as_secret_as_its_map_and_its_target(ann, bo):
    marsh, inn = write(bo, "The marsh", picture=upload(bo)["id"]), write(bo, "The inn")
    lair = write(bo, "The lair", picture=upload(bo)["id"], secret=True)

    def pin(person, page, target, x=0.5):
        return person.api.post("pins/", {"page": page["id"], "target": target["id"], "x": x, "y": 0})

    plain, *hidden = (pin(bo, *ends).json()["id"] for ends in [(marsh, inn), (marsh, lair), (lair, inn)])
    assert ids(ann, "pins") == [plain]
    assert [status(ann, f"pins/{each}/") for each in hidden] == [404, 404]
    assert len(archives.rows_in(archives.download(ann))["world.pin"]) == 1
    refused = [pin(ann, marsh, lair), pin(ann, lair, inn), pin(ann, inn, marsh), pin(ann, marsh, inn, 1.5)]
    assert [each.status_code for each in refused] == [400, 404, 422, 400]
    assert ann.api.patch(f"pins/{plain}/", {"target": lair["id"]}).status_code == 400
    assert ann.api.patch(f"pins/{plain}/", {"x": 0.1}).json()["x"] == 0.1
    bo.api.post(f"pages/{lair['id']}/reveal/")
    assert ids(ann, "pins") == [plain, *hidden]


def test_showing_the_table_shares_a_picture_and_reveals_a_handout(ann, bo, cy):
    session, picture = Table.start("pebbles", ann, bo).id, upload(bo)
    letter = write(bo, "The letter", "![[map.png]]", kind="handout", secret=True)

    def show(person, **what):
        return person.api.post("showings/", {"session": session, **what})

    assert [show(ann, page=letter["id"]).status_code, show(ann, image=picture["id"]).status_code] == [
        404,
        404,
    ]
    shown = show(bo, image=picture["id"]).json()["id"]
    assert status(cy, picture["url"]) == 200
    assert [each.api.delete(f"showings/{shown}/").status_code for each in (cy, bo)] == [403, 204]
    assert status(cy, picture["url"]) == 404

    show(bo, page=letter["id"])
    again = show(cy, page=letter["id"]).json()["id"]
    assert ids(cy, "showings", session=session) == [again]
    change(bo, letter, secret=True)
    assert ids(cy, "showings") == []
