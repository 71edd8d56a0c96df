"""What the change feed takes and gives."""

from msgspec import Struct
from rest_framework import serializers

from campaigns.kernel import limits
from campaigns.web.serializers import PlainSerializer


class ChangesQuerySerializer(PlainSerializer):
    after = serializers.CharField(
        required=False, max_length=limits.KEY, help_text="The `cursor` of an earlier reply."
    )
    wait = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=limits.LONG_POLL_SECONDS,
        help_text="With nothing new, wait this many seconds for it.",
    )


class Change(Struct):
    """A row that you would now read differently. `deleted` is also set if it has gone out of your sight."""

    resource: str
    id: int | str
    deleted: bool


class FeedResource(Struct):
    """A list that the feed covers.

    `key` is the field that a change's `id` comes from, and `list` is the path and query that list the rows.
    If `detail` is set, `{resource}/{id}/` gives one row.
    """

    resource: str
    key: str
    list: str
    detail: bool


class ChangeFeed(Struct, omit_defaults=True):
    """Only a request without `after` gets `resources`."""

    results: list[Change]
    cursor: str
    resources: list[FeedResource] = []
