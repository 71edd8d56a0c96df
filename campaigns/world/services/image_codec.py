"""Decodes a file that may be anything, and encodes its pixels again. Nothing else of it is kept."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from struct import error as BadHeader
from typing import Any, NamedTuple

from PIL import Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

from campaigns.kernel.refusal import Malformed, Refusal, TooLarge

MOST_BYTES = 20 * 1024 * 1024
TOO_HEAVY = f"A picture may be {MOST_BYTES // 2**20} MB at most."
MOST_PIXELS = 50_000_000
MOST_FRAMES = 500
FULL_SIDE, MEDIUM_SIDE, THUMBNAIL_SIDE = 4096, 1280, 320

STORED_AS = {"JPEG": "JPEG", "PNG": "PNG", "GIF": "PNG", "BMP": "PNG", "WEBP": "WEBP", "AVIF": "WEBP"}
"""For each format that is read. Drawings stay lossless, and photos stay small."""
_OPTIONS: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 90},
    "PNG": {},
    "WEBP": {"quality": 85, "method": 2},
}
_ADVICE = "Save it as a JPEG or PNG, and send that."
_UNREAD = {
    (
        b"ftypheic",
        b"ftypheix",
        b"ftyphevc",
        b"ftypmif1",
        b"ftypmsf1",
    ): "a HEIC photo, which this site cannot read",
    (b"<svg",): "an SVG drawing, which could hold a script",
    (b"%PDF-",): "a PDF, and not a picture",
    (b"II*\0", b"MM\0*"): "a TIFF or a camera's raw file, which this site cannot read",
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, RuntimeError, TypeError, BadHeader)
_decoding = threading.BoundedSemaphore(2)
"""A picture at the limit takes some 400 MB while it is decoded."""


class Encoded(NamedTuple):
    content_type: str
    width: int
    height: int
    full: bytes
    medium: bytes
    thumbnail: bytes


def require_small_file(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(TOO_HEAVY)


def check(data: bytes) -> None:
    """Refuses whatever can be refused without decoding the pixels."""
    with _opened(data) as source:
        source.verify()


def encode(data: bytes) -> Encoded:
    """Upright and in sRGB. An animation goes on moving, in all but its thumbnail."""
    with _decoding:
        frames, durations = [], []
        with _opened(data) as source:
            for frame in ImageSequence.Iterator(source) if _moves(source) else [source]:
                frames.append(_plain(frame))
                durations.append(frame.info.get("duration") or 100)
            # Phones add a second picture to a JPEG, such as a depth map, and Pillow then calls it an MPO.
            kind = "WEBP" if len(frames) > 1 else STORED_AS.get(str(source.format), "JPEG")
        if len(full := _saved(frames, kind, durations)) > MOST_BYTES:
            # It must be small enough to come back from an export.
            require_small_file(len(full := _saved(frames, kind := "WEBP", durations)))
        medium = [_within(frame, MEDIUM_SIDE) for frame in frames]
        side = min(THUMBNAIL_SIDE, *frames[0].size)
        # In a tall picture, the face is usually near the top.
        square = ImageOps.fit(frames[0], (side, side), centering=(0.5, 0.2))
        smaller = _saved(medium, "WEBP", durations), _saved([square], "WEBP", [])
        return Encoded(f"image/{kind.lower()}", *frames[0].size, full, *smaller)


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    require_small_file(len(data))
    too_many = f"A picture may have {MOST_PIXELS // 10**6} megapixels at most"
    try:
        with Image.open(BytesIO(data), formats=list(STORED_AS)) as source:
            frames = getattr(source, "n_frames", 1) if _moves(source) else 1
            if frames > MOST_FRAMES:
                raise TooLarge(f"An animation may have {MOST_FRAMES} frames at most.")
            if source.width * source.height * frames > MOST_PIXELS:
                times = f", in each of {frames} frames" if frames > 1 else ""
                raise TooLarge(f"{too_many}, and this one is {source.width:,} by {source.height:,}{times}.")
            yield source
    except Image.DecompressionBombError:
        raise TooLarge(f"{too_many}.") from None
    except UnidentifiedImageError:
        raise _not_a_picture(data) from None
    except _DAMAGE:
        raise Malformed("This picture is damaged or cut short. Save it again.", "damaged_picture") from None


def _not_a_picture(data: bytes) -> Refusal:
    for marks, what in _UNREAD.items():
        if any(mark in data[:1024] for mark in marks):
            return Malformed(f"This is {what}. {_ADVICE}", "not_a_picture")
    found = "is damaged, or is not a JPEG, PNG, GIF, WebP, AVIF or BMP picture" if data else "is empty"
    return Malformed(f"This file {found}.", "not_a_picture")


def _moves(source: Image.Image) -> bool:
    return source.format != "MPO" and getattr(source, "is_animated", False)


def _plain(frame: Image.Image) -> Image.Image:
    """A copy in RGB or RGBA, which carries no metadata."""
    # A later frame of a GIF may be larger than its header said.
    if frame.width * frame.height * (frame.tell() + 1) > MOST_PIXELS:
        raise Image.DecompressionBombError
    picture = ImageOps.exif_transpose(frame)
    profile, clear = picture.info.get("icc_profile"), picture.has_transparency_data
    if picture.mode.startswith("I"):
        # Converting 16 bits to 8 would clip them, and leave the picture white.
        picture = picture.point(lambda value: value / 257).convert("L")
    if clear or picture.mode not in ("L", "RGB", "CMYK"):
        picture = picture.convert("RGBA" if clear else "RGB")
    picture = _within(picture, FULL_SIDE)
    mode = "RGBA" if clear else "RGB"
    if profile:
        # Browsers, too, ignore a profile that is damaged or does not fit the pixels.
        with suppress(ImageCms.PyCMSError):
            target = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), target, outputMode=mode) or picture
    picture = picture.convert(mode)
    picture.info = {}
    return picture


def _within(picture: Image.Image, side: int) -> Image.Image:
    if (scale := side / max(picture.size)) >= 1:
        return picture
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _saved(frames: list[Image.Image], kind: str, durations: list[float]) -> bytes:
    first, *rest = frames
    # A GIF's canvas can grow from frame to frame, and WebP's cannot.
    rest = [frame.crop((0, 0, *first.size)) for frame in rest]
    moving = {"save_all": True, "append_images": rest, "duration": durations, "loop": 0} if rest else {}
    first.save(file := BytesIO(), kind, **_OPTIONS[kind], **moving)
    return file.getvalue()
