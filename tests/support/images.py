"""Picture files, and sending them."""

from io import BytesIO

from PIL import Image


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def picture_file(colour="red", size=(12, 8), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def opened(data):
    return Image.open(BytesIO(data))


def send_file(person, path, data):
    return person.api.post(path, data, content_type="application/octet-stream")


def upload(person, name="map.png", data=None):
    path = f"campaigns/{person.member.campaign_id}/images/?name={name}"
    reply = send_file(person, path, data or picture_file())
    assert reply.status_code == 201, reply.content
    return reply.json()
