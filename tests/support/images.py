"""Picture files, and sending them."""

import random
from io import BytesIO

from PIL import Image, ImageDraw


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


def painted(size=(900, 560), seed=1):
    """Lakes and woods on parchment, so that a screenshot has something to look at."""
    chance, picture = random.Random(seed), Image.new("RGB", size, "#e3cf9f")
    for _ in range(40):
        centre, colour = (
            [chance.randrange(side) for side in size],
            chance.choice(["#7fa8b5", "#6f8f55", "#b59a62"]),
        )
        ImageDraw.Draw(picture).circle(centre, chance.randrange(10, 70), colour)
    return saved(picture, "JPEG")
