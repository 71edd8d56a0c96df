"""Compares what a member would read now with what they would have read before, and logs the differences."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.http import HttpRequest
from django.utils import timezone

from campaigns.access import Actor
from campaigns.changes.models import Batch, Follower, Reading
from campaigns.changes.serializers import Change, FeedResource
from campaigns.changes.services.reading import read
from campaigns.changes.services.resources import lists_in, name_in, resources
from campaigns.changes.services.stamps import Stamps, digest
from campaigns.kernel.refusal import Refusal, or_404
from campaigns.models import Member
from campaigns.sockets.auth import in_chunks

KEPT_FOR = timedelta(days=30)
MOST_BATCHES = 10_000


def follower_for(actor: Actor, member: Member) -> Follower:
    today = timezone.now().date()
    who: dict[str, Any] = {"member": member, "manages": "manage" in actor.scopes}
    follower = Follower.objects.filter(**who, used_on=today).first()
    if follower is None:
        Follower.objects.filter(used_on__lt=today - KEPT_FOR).delete()
        follower, _ = Follower.objects.update_or_create(**who, defaults={"used_on": today})
    follower.member = member
    return follower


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
    lists = [(each, session) for each, session in lists_in(campaign) if "{session}" in each.path]
    lists[:0] = [(each, None) for each in resources().values() if "{session}" not in each.path]
    return [
        FeedResource(name_in(address), each.key, address, each.has_detail)
        for each, session in lists
        if (address := each.address(campaign, session)) not in refused
    ]


def catch_up(request: HttpRequest, follower: Follower) -> None:
    """Reads again each list that may have changed. That takes no lock, and only storing the result does."""
    campaign = follower.member.campaign_id
    columns = follower.readings.values_list("address", "tables", "stamp")
    unvisited = {address: (tables.split(), stamp) for address, tables, stamp in columns}
    stamps, fresh = Stamps(campaign), []
    for resource, session in lists_in(campaign):
        tables, stamp = unvisited.pop(address := resource.address(campaign, session), ([], ""))
        if stamps.of(tables, session) != stamp:
            reading = read(request, follower.member, resource, address)
            # A list with no stamp is read every time. Its own digest then saves storing it every time.
            reading.stamp = stamps.of(reading.tables.split(), session) or digest(reading.digests)
            if reading.stamp != stamp:
                fresh.append(reading)
    if fresh or unvisited:
        _store(follower, fresh, gone=unvisited)


@transaction.atomic
def _store(follower: Follower, fresh: list[Reading], gone: Collection[str]) -> None:
    """A slower request may store an older reading over a newer. Its older stamp then has it read again."""
    lock(follower)
    now = {each.address: each.digests for each in fresh} | dict.fromkeys(gone, ())
    before: dict[str, Any] = {}
    for addresses in in_chunks(now):
        replaced = follower.readings.filter(address__in=addresses)
        before |= dict(replaced.values_list("address", "digests"))
        replaced.delete()
    for reading in fresh:
        reading.follower = follower
    Reading.objects.bulk_create(fresh)
    last = follower.batches.aggregate(last=Max("number"))["last"]
    if last is None:
        follower.batches.create(number=0)
    elif changes := [
        each for at in now for each in _differences(at, dict(before.get(at, ())), dict(now[at]))
    ]:
        follower.batches.create(number=last + 1, changes=changes)
        _forget_old_batches(follower, last + 1)


def _differences(
    address: str, before: dict[int | str, str], now: dict[int | str, str]
) -> Iterator[tuple[str, int | str, bool]]:
    resource = name_in(address)
    yield from ((resource, key, False) for key, each in now.items() if before.get(key) != each)
    yield from ((resource, key, True) for key in before if key not in now)


def _forget_old_batches(follower: Follower, last: int) -> None:
    """A cursor ages only once there is a change after it."""
    old = Q(created_at__lt=timezone.now() - KEPT_FOR) | Q(number__lte=last - MOST_BATCHES)
    if newest_old := follower.batches.filter(old).aggregate(last=Max("number"))["last"]:
        follower.batches.filter(number__lt=newest_old).delete()
