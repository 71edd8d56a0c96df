"""Reads a QR code from its pixels, with none of the code that drew it.

It knows only what an invite needs: bytes in one block, as in versions 2 to 5 at the lowest error level.
"""

from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageOps

MASKS = [
    lambda y, x: (y + x) % 2,
    lambda y, x: y % 2,
    lambda y, x: x % 3,
    lambda y, x: (y + x) % 3,
    lambda y, x: (y // 2 + x // 3) % 2,
    lambda y, x: y * x % 2 + y * x % 3,
    lambda y, x: (y * x % 2 + y * x % 3) % 2,
    lambda y, x: ((y + x) % 2 + y * x % 3) % 2,
]


def read_qr_code(data_url):
    picture = ImageOps.invert(Image.open(BytesIO(b64decode(data_url.split(",")[1]))).convert("L"))
    picture = picture.crop(picture.getbbox())
    # The finder in the corner is seven squares wide.
    scale = next(x for x in range(picture.width) if not picture.getpixel((x, 0))) // 7
    size = picture.width // scale

    def dark(y, x):
        return picture.getpixel((x * scale, y * scale)) > 0

    def holds_data(y, x):
        finder = (y < 9 and (x < 9 or x >= size - 8)) or (y >= size - 8 and x < 9)
        return not (finder or y == 6 or max(abs(y - size + 7), abs(x - size + 7)) <= 2)

    mask = MASKS[(4 * dark(8, 2) + 2 * dark(8, 3) + dark(8, 4)) ^ 0b101]
    bits = ""
    for turn, right in enumerate([*range(size - 1, 6, -2), 5, 3, 1]):
        for y in range(size) if turn % 2 else reversed(range(size)):
            bits += "".join(
                "01"[dark(y, x) != (mask(y, x) == 0)] for x in (right, right - 1) if holds_data(y, x)
            )
    assert bits[:4] == "0100"
    return bytes(int(bits[at : at + 8], 2) for at in range(12, 12 + 8 * int(bits[4:12], 2), 8)).decode()
