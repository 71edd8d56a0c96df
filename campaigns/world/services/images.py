"""Adding a campaign's pictures, and finding them by name."""

import re
from base64 import b64encode
from collections.abc import Collection, Iterable
from functools import lru_cache
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, Sum

from campaigns import access
from campaigns.kernel import Refusal, limits
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import or_404
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role, User
from campaigns.world.models.images import MOST_IDS, PATH, Image, ImageFile, Size
from campaigns.world.services import image_codec
from campaigns.world.services.image_access import shared, unused, visible_images
from campaigns.world.services.image_codec import Encoded

MOST_IMAGES = 20_000
ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".gif", ".webp", ".avif", ".bmp")
URL = re.compile(f"/api/v1/{PATH}")
_NOT_IN_NAMES = str.maketrans(dict.fromkeys('[]|#^/\\:*?"<>', " "))
"""What would end an embed early, or what some file system refuses."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def basename_of(name: str) -> str:
    return digest_of(name_key(name.rpartition("/")[2]).encode())


def safe_name(name: str) -> str:
    return " ".join(one_line(name.translate(_NOT_IN_NAMES)).split())[: limits.NAME].strip(" .")


def allowance() -> int:
    return int(settings.WICKED_PICTURES_MB) * 2**20


def bytes_in(images: QuerySet[Image]) -> int:
    return images.aggregate(total=Sum("bytes"))["total"] or 0


def require_room(campaign_id: UUID, more_bytes: int, more_images: int = 1) -> None:
    held = Image.objects.filter(campaign=campaign_id)
    if held.count() + more_images > MOST_IMAGES:
        raise Refusal("pictures_full", f"A campaign may have {MOST_IMAGES:,} pictures at most.", status=413)
    if bytes_in(held) + more_bytes > allowance():
        raise Refusal(
            "pictures_full",
            f"A campaign's pictures may take {allowance() // 2**20:,} MB, and there is no room for "
            "more. Delete some, or ask whoever runs this server to raise the allowance.",
            status=413,
        )


def upload(member: Member, data: bytes, name: str = "") -> Image:
    """It gets a name that none of the member's other pictures has, since phones call them all alike."""
    access.require(member, Role.PLAYER)
    encoded = image_codec.encode(data)
    given = PurePosixPath(safe_name(name) or "Picture")
    stem = given.stem if name_key(given.suffix) in ENDINGS else given.name
    ending = given.name.removeprefix(stem) or f".{encoded.content_type.removeprefix('image/')}"
    with transaction.atomic():
        lock_campaign(member.campaign_id)
        taken = set(visible_images(member).values_list("basename", flat=True))
        names = (f"{stem}{f' {number}' if number > 1 else ''}{ending}" for number in range(1, len(taken) + 2))
        return store(member, next(each for each in names if basename_of(each) not in taken), data, encoded)


@transaction.atomic
def store(member: Member, name: str, sent: bytes, encoded: Encoded) -> Image:
    lock_campaign(member.campaign_id)
    facts = facts_of(encoded)
    require_room(member.campaign_id, facts["bytes"])
    image = Image.objects.create(
        campaign=member.campaign,
        author=member,
        name=name,
        basename=basename_of(name),
        id=(pk := uuid4()),
        ids=str(pk),
        upload_digest=digest_of(sent),
        **facts,
    )
    ImageFile.objects.create(
        image=image, full=encoded.full, medium=encoded.medium, thumbnail=encoded.thumbnail
    )
    return image


def facts_of(encoded: Encoded) -> dict[str, Any]:
    return {
        "content_type": encoded.content_type,
        "width": encoded.width,
        "height": encoded.height,
        "bytes": len(encoded.full) + len(encoded.medium) + len(encoded.thumbnail),
        "digest": digest_of(encoded.full),
    }


def delete(member: Member, image: Image) -> None:
    access.require_author(member, image)
    image.delete()


def delete_private_of(user: User) -> None:
    """When the account goes, after its secret pages. An owner may give its place to anyone."""
    Image.objects.filter(unused(), author__user=user).delete()


def add_id(image: Image, another: str) -> None:
    if another not in image.ids:
        image.ids = " ".join([*image.ids.split(), another][-MOST_IDS:])


def file_of(image: Image, size: Size) -> tuple[str, bytes]:
    """Its content type, and its bytes."""
    data = or_404(ImageFile.objects.filter(image=image).values_list(size, flat=True).first())
    return image.content_type if size == "full" else "image/webp", bytes(data)


def data_url(image: Image, size: Size) -> str:
    content_type, data = file_of(image, size)
    return f"data:{content_type};base64,{b64encode(data).decode()}"


def carry_in_book(url: str) -> str | None:
    """A saved book needs no site, so its pictures are inside it."""
    found: Any = URL.fullmatch(url)
    image = found and Image.objects.filter(shared(), pk=found["image_id"]).first()
    return data_url(image, found["size"]) if image else None


def match(name: str, images: Iterable[Image], near: str = "") -> Image | None:
    """The picture that an embed means. `near` is the path of the note that it is in."""
    if found := URL.fullmatch(name):
        return next((each for each in images if found["image_id"] in each.ids), None)
    basename = basename_of(name)
    named = (each for each in images if each.basename == basename)
    return max(named, key=lambda each: _likeness(name, each, near), default=None)


def fits(name: str, image: Image) -> bool:
    """Whether the folders in a name, if it has any, agree with the picture's own."""
    wanted = [part for part in _parts(name) if part not in ("", ".", "..")]
    alike = [a == b for a, b in zip(reversed(wanted), reversed(_parts(image.name)), strict=False)]
    return bool(URL.fullmatch(name)) or (all(alike) and len(alike) >= min(len(wanted), 2))


@lru_cache(4096)
def _parts(path: str) -> list[str]:
    """It is remembered, since some programs export hundreds of pictures under one name."""
    return name_key(path).split("/")


def _likeness(name: str, image: Image, near: str) -> tuple[int, bool, int]:
    """How far their paths end alike, whether they are equal, and the folders that it shares with `near`."""
    wanted, parts, here = map(_parts, (name, image.name, near))
    ending = sum(a == b for a, b in zip(reversed(wanted), reversed(parts), strict=False))
    return ending, parts == wanted, sum(a == b for a, b in zip(here[:-1], parts, strict=False))


def find_images(
    member: Member, names: Collection[str], embedded: Collection[Image] = (), near: str = ""
) -> dict[str, Image]:
    """Among namesakes, what the page has `embedded` already wins, then the member's own, then the newest."""
    if not names:
        return {}
    wanted = Q(basename__in={*map(basename_of, names)})
    if ids := [url["image_id"] for name in names if (url := URL.fullmatch(name))]:
        wanted |= Q(pk__in=ids) | Q(ids__contains=" ")
    named = visible_images(member).filter(wanted).order_by("-created_at")
    choices = (embedded, [each for each in named if each.author_id == member.pk], named)
    found = {}
    for name in names:
        if best := [image for each in choices if (image := match(name, each, near))]:
            found[name] = max(best, key=lambda each: _likeness(name, each, near)[0])
    return found
