"""Adding a campaign's pictures, and finding them by name."""

import re
from base64 import b64encode
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet, Sum

from campaigns import access
from campaigns.kernel import Refusal, limits
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import or_404
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role
from campaigns.world.models.images import PATH, Image, ImageFile, Size
from campaigns.world.services import image_codec
from campaigns.world.services.image_access import shared, visible_images
from campaigns.world.services.image_codec import Encoded

MOST_IMAGES = 20_000
ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".gif", ".webp", ".avif", ".bmp")
_NOT_IN_NAMES = str.maketrans(dict.fromkeys('[]|#^/\\:*?"<>', " "))
"""What would end an embed early, or what some file system refuses."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def basename_of(name: str) -> str:
    return digest_of(name_key(name.rpartition("/")[2]).encode())


def safe_name(name: str) -> str:
    return " ".join(one_line(name.translate(_NOT_IN_NAMES)).split())[: limits.NAME].strip(" .")


def allowance() -> int:
    return 2**30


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
    stem = given.stem if given.suffix.lower() in ENDINGS else given.name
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


def file_of(image: Image, size: Size) -> tuple[str, bytes]:
    """Its content type, and its bytes."""
    data = or_404(ImageFile.objects.filter(image=image).values_list(size, flat=True).first())
    return image.content_type if size == "full" else "image/webp", bytes(data)


def data_url(image: Image, size: Size) -> str:
    content_type, data = file_of(image, size)
    return f"data:{content_type};base64,{b64encode(data).decode()}"


def carry_in_book(url: str) -> str | None:
    """A saved book needs no site, so its pictures are inside it."""
    found: Any = re.fullmatch(f"/api/v1/{PATH}", url)
    image = found and Image.objects.filter(shared(), pk=found["image_id"]).first()
    return data_url(image, found["size"]) if image else None


def match(name: str, images: Iterable[Image]) -> Image | None:
    """The picture that an embed means: the first of those whose path ends most like it."""
    wanted = name_key(name).split("/")[::-1]

    def likeness(image: Image) -> tuple[int, bool]:
        parts = name_key(image.name).split("/")[::-1]
        return sum(a == b for a, b in zip(wanted, parts, strict=False)), parts == wanted

    basename = basename_of(name)
    return max((each for each in images if each.basename == basename), key=likeness, default=None)


def find_images(
    member: Member, names: Collection[str], embedded: Iterable[Image] = (), own: bool = True
) -> dict[str, Image]:
    """Among namesakes, what the page has `embedded` already wins, then the member's own, then the newest.

    Without `own`, the member's private pictures are passed over. That is for names that somebody else wrote.
    """
    if not names:
        return {}
    seen = visible_images(member) if own else Image.objects.filter(shared(), campaign=member.campaign_id)
    named = seen.filter(basename__in={*map(basename_of, names)}).order_by("-created_at")
    images = [*embedded, *sorted(named, key=lambda each: each.author_id != member.pk)]
    return {name: image for name in names if (image := match(name, images))}
