"""What becomes of a file that is sent as a picture."""

import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from campaigns.kernel import Refusal
from campaigns.world.services.image_codec import MOST_BYTES, encode
from tests.support.images import opened, picture_file, saved

RED, BLUE = (255, 0, 0), (0, 0, 255)


def sizes_of(data):
    encoded = encode(data)
    return [encoded.full, encoded.medium, encoded.thumbnail]


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "MPO"])
def test_a_phones_photo_comes_out_upright_and_tells_nothing(kind):
    photo = Image.new("RGB", (64, 32), BLUE)
    photo.paste(RED, (0, 0, 32, 32))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "SECRET phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "SECRET place"
    (words := PngImagePlugin.PngInfo()).add_text("Author", "SECRET")
    depth = {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]} if kind == "MPO" else {}
    sent = saved(photo, kind, exif=exif, xmp=b"<SECRET/>", comment=b"SECRET", pnginfo=words, **depth)
    assert b"SECRET place" in sent

    for data in (sizes := sizes_of(sent + b"<script>SECRET</script>" * (kind != "AVIF"))):
        assert b"SECRET" not in data
        assert not opened(data).getexif()
    full = opened(sizes[0])
    assert (full.size, getattr(full, "n_frames", 1)) == ((32, 64), 1)
    assert (full.getpixel((16, 8)), full.getpixel((16, 56))) == (near(RED), near(BLUE))


def test_each_size_keeps_within_its_side():
    assert [opened(each).size for each in sizes_of(picture_file(size=(8192, 2)))] == [
        (4096, 1),
        (1280, 1),
        (1, 1),
    ]
    assert opened(encode(picture_file(size=(400, 330))).thumbnail).size == (320, 320)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "shown"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, RED),
        ("I;16", 0x8080, "PNG", {}, (128, 128, 128)),
        ("1", 1, "BMP", {}, (255, 255, 255)),
        ("RGBA", (*RED, 128), "PNG", {}, (*RED, 128)),
        ("LA", (200, 128), "PNG", {}, (200, 200, 200, 128)),
        ("P", 0, "GIF", {"transparency": 0}, (0, 0, 0, 0)),
        ("RGB", RED, "JPEG", {"icc_profile": b"no profile at all"}, RED),
    ],
)
def test_colours_and_transparency_survive(mode, colour, kind, options, shown):
    for data in sizes_of(saved(Image.new(mode, (8, 8), colour), kind, **options)):
        assert opened(data).getpixel((4, 4)) == near(shown)


def test_a_colour_profile_is_applied_and_then_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    full = opened(encode(saved(Image.new("RGB", (8, 8), RED), icc_profile=swapped)).full)
    assert (full.getpixel((0, 0)), full.info) == (near(BLUE), {})


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_moves_in_all_but_its_thumbnail(kind):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in (RED, BLUE))
    sizes = sizes_of(saved(first, kind, save_all=True, append_images=[second], duration=[50, 300]))
    assert [opened(each).n_frames for each in sizes] == [2, 2, 1]
    (full := opened(sizes[0])).seek(1)
    assert (full.convert("RGB").getpixel((4, 4)), full.info["duration"]) == (near(BLUE), 300)


def claiming(width, height):
    png = picture_file()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


NOISE = Image.frombytes("RGB", (48, 48), random.Random(1).randbytes(48 * 48 * 3))
REFUSED = {
    "is empty": b"",
    "SVG": b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>',
    "HEIC": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(64),
    "TIFF": picture_file(kind="TIFF"),
    "not a JPEG, PNG": b"<html>",
    "cut short": saved(NOISE, "JPEG")[:-400],
    "damaged or cut": saved(NOISE)[:-400],
    "is 8,000 by 6,251": claiming(8000, 6251),
    "50 megapixels": claiming(90_000, 90_000),
    "20 MB": picture_file().ljust(MOST_BYTES + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        encode(REFUSED[cause])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "BMP"])
def test_random_damage_is_refused_or_read(kind):
    chance, whole, refused = random.Random(kind), saved(NOISE.resize((6, 6)), kind), 0
    for _ in range(20):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        data[chance.randrange(len(data))] ^= 1
        try:
            assert opened(encode(bytes(data)).full).mode in ("RGB", "RGBA")
        except Refusal:
            refused += 1
    assert 0 < refused < 20
