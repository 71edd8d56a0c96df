import secrets

from django.db import models

from campaigns.models import Campaign, Member


def new_cursor() -> str:
    return secrets.token_hex(12)


class WriteMark(models.Model):
    """A trigger replaces it whenever one campaign's or one session's rows in a table are written."""

    token = models.BigIntegerField(primary_key=True, help_text="Random, so that it never comes back.")
    # A constraint would make every write on PostgreSQL take a lock on the campaign's row.
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="+", db_constraint=False, db_index=False
    )
    scope = models.UUIDField(help_text="The session that the rows belong to, or else the campaign.")
    source = models.CharField(max_length=100, help_text="The table.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "scope", "source"])]

    def __str__(self) -> str:
        return f"{self.source} of {self.scope}"


class Follower(models.Model):
    """A member who uses the feed. All their clients share it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    manages = models.BooleanField(help_text="Their token has the `manage` scope, which reads more lists.")
    used_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "manages"], name="follower_once")]

    def __str__(self) -> str:
        return f"Follower {self.member_id}"


class Reading(models.Model):
    """One list as a follower would last have read it."""

    follower = models.ForeignKey(Follower, models.CASCADE, related_name="readings", db_index=False)
    address = models.CharField(max_length=200, help_text="The list's path and query.")
    refused = models.BooleanField(default=False)
    digests = models.JSONField(default=list, help_text="Pairs of a row's id and a digest of the row.")
    fields = models.JSONField(default=list, help_text="Those that the list's rows have.")
    tables = models.TextField(blank=True, help_text="Those that reading it queried, with spaces between.")
    stamp = models.CharField(
        max_length=16, blank=True, help_text="Of those tables, just before. Empty if stale."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "address"], name="reading_once")]

    def __str__(self) -> str:
        return self.address


class Batch(models.Model):
    """The differences that one comparison found for a follower."""

    follower = models.ForeignKey(Follower, models.CASCADE, related_name="batches", db_index=False)
    number = models.PositiveBigIntegerField()
    # After a backup was restored, the same number would be handed out again for another moment.
    cursor = models.CharField(max_length=24, default=new_cursor)
    changes = models.JSONField(default=list, help_text="Triples of a resource, an id and whether it is gone.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "batches"
        constraints = [
            models.UniqueConstraint(fields=["follower", "number"], name="batch_number_once"),
            models.UniqueConstraint(fields=["cursor"], name="batch_cursor_once"),
        ]

    def __str__(self) -> str:
        return f"Batch {self.number}"
