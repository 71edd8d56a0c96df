"""Compares what a member would read now with what they would have read before, and logs the differences."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q
from django.http import HttpRequest
from django.utils import timezone

from campaigns.access import Actor
from campaigns.changes.models import Batch, Follower, Reading
from campaigns.changes.serializers import Change, FeedResource
from campaigns.changes.services.reading import read
from campaigns.changes.services.resources import Resource, lists_in, name_in, resources
from campaigns.changes.services.stamps import Stamps, digest
from campaigns.kernel.refusal import Refusal, or_404
from campaigns.models import Member
from campaigns.sockets.auth import in_chunks

KEPT_FOR = timedelta(days=30)
MOST_BATCHES = 10_000
TRIES = 3
"""What other requests keep getting in the way of is left for the next."""


def follower_for(actor: Actor, member: Member) -> Follower:
    today = timezone.now().date()
    who: dict[str, Any] = {"member": member, "manages": "manage" in actor.scopes}
    follower = Follower.objects.filter(**who, used_on=today).first()
    if follower is None:
        Follower.objects.filter(used_on__lt=today - KEPT_FOR).delete()
        follower, _ = Follower.objects.update_or_create(**who, defaults={"used_on": today})
    follower.member = member
    return follower


def followers_of(actor: Actor) -> dict[str, Follower]:
    """By their campaigns' ids."""
    theirs = Follower.objects.filter(
        member__user=actor.user,
        manages="manage" in actor.scopes,
        used_on__gte=timezone.now().date() - KEPT_FOR,
    )
    return {str(each.member.campaign_id): each for each in theirs.select_related("member")}


def lock(follower: Follower) -> None:
    or_404(Follower.objects.select_for_update().filter(pk=follower.pk).first())


def batch_at(follower: Follower, cursor: str) -> Batch:
    if batch := follower.batches.defer("changes").filter(cursor=cursor).first():
        return batch
    raise Refusal(
        "cursor_expired",
        "That cursor is too old, or is not yours. Ask without `after`, and read everything afresh.",
        status=410,
    )


def changes_after(batch: Batch) -> tuple[list[Change], str]:
    """Each row once, as it last changed, and the cursor that follows."""
    latest: dict[tuple[str, int | str], bool] = {}
    cursor = batch.cursor
    for later in Batch.objects.filter(follower=batch.follower_id, number__gt=batch.number).order_by("number"):
        latest |= {(resource, key): deleted for resource, key, deleted in later.changes}
        cursor = later.cursor
    return [Change(resource, key, deleted) for (resource, key), deleted in latest.items()], cursor


def present_cursor(follower: Follower) -> str:
    return follower.batches.values_list("cursor", flat=True).latest("number")


def readable(follower: Follower) -> list[FeedResource]:
    campaign = follower.member.campaign_id
    refused = set(follower.readings.filter(refused=True).values_list("address", flat=True))
    nested = [each for each in resources().values() if "{session}" in each.path]
    whole = [(each, None) for each in resources().values() if each not in nested]
    return [
        FeedResource(name_in(address), each.key, address, each.has_detail)
        for each, session in (*whole, *lists_in(campaign, nested))
        if (address := each.address(campaign, session)) not in refused
    ]


def catch_up(
    request: HttpRequest, follower: Follower, only: Resource | None = None, within: UUID | None = None
) -> None:
    """Reads again each list that may have changed. That takes no lock, and only storing the result does."""
    for _ in range(TRIES):
        if _compare(request, follower, only, within):
            return


def _compare(request: HttpRequest, follower: Follower, only: Resource | None, within: UUID | None) -> bool:
    campaign = follower.member.campaign_id
    stored = follower.readings.filter(address__startswith=only.address(campaign, within) if only else "")
    columns = stored.values_list("address", "tables", "stamp")
    known = {address: (tables.split(), stamp) for address, tables, stamp in columns}
    stamps = Stamps(campaign)
    fresh: dict[str, Reading | None] = dict.fromkeys(known)
    among = [only] if only else resources().values()
    for resource, session in [(only, within)] if only and within else lists_in(campaign, among):
        tables, stamp = known.get(address := resource.address(campaign, session), ([], None))
        fresh.pop(address, None)
        if stamp is None or stamps.of(tables, session) != stamp:
            reading = read(request, follower.member, resource, session)
            # A list with no stamp is read every time. Its own digest then saves storing it every time.
            reading.stamp = stamps.of(reading.tables.split(), session) or digest(reading.digests)
            if reading.stamp != stamp:
                reading.follower, fresh[address] = follower, reading
    return not fresh or _store(follower, fresh, {address: stamp for address, (_, stamp) in known.items()})


@transaction.atomic
def _store(follower: Follower, fresh: dict[str, Reading | None], stamps_before: dict[str, str]) -> bool:
    """None stands for a list that is gone. Returns whether all could be stored.

    One that another request has stored meanwhile is left alone, since theirs may be the newer.
    """
    lock(follower)
    stamps = dict(follower.readings.values_list("address", "stamp"))
    ours = {at: each for at, each in fresh.items() if stamps.get(at) == stamps_before.get(at)}
    before: dict[str, Any] = {}
    for addresses in in_chunks(ours):
        replaced = follower.readings.filter(address__in=addresses)
        before |= dict(replaced.values_list("address", "digests"))
        replaced.delete()
    Reading.objects.bulk_create(filter(None, ours.values()))
    now = {at: each.digests if each else () for at, each in ours.items()}
    last = follower.batches.aggregate(last=Max("number"))["last"]
    if last is None:
        follower.batches.create(number=0)
    elif changes := _differences(follower, before, now):
        follower.batches.create(number=last + 1, changes=changes)
        _forget_old_batches(follower, last + 1)
    return len(ours) == len(fresh)


def _differences(
    follower: Follower, before: dict[str, Any], now: dict[str, Any]
) -> list[tuple[str, int | str, bool]]:
    changes: list[tuple[str, int | str, bool]] = []
    listed: dict[str, Collection[int | str]] = {}
    for address, pairs in now.items():
        was, present = dict(before.get(address, ())), dict(pairs)
        keys = [key for key in was | present if was.get(key) != present.get(key)]
        whole, _, session = address.partition("#")
        if session and keys:
            # One session's part in a list neither makes nor deletes rows, and may name some that are secret.
            if whole not in listed:
                listed[whole] = dict(follower.readings.get(address=whole).digests)
            changes += [(name_in(whole), key, False) for key in keys if key in listed[whole]]
        else:
            changes += [(name_in(whole), key, key not in present) for key in keys]
    return changes


def _forget_old_batches(follower: Follower, last: int) -> None:
    """A cursor ages only once there is a change after it."""
    old = Q(created_at__lt=timezone.now() - KEPT_FOR) | Q(number__lte=last - MOST_BATCHES)
    if newest_old := follower.batches.filter(old).aggregate(last=Max("number"))["last"]:
        follower.batches.filter(number__lt=newest_old).delete()
