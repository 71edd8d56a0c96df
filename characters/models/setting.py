from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models

from campaigns.kernel import limits
from campaigns.models import Authored
from characters.lore.book import SettingBook
from characters.lore.checking import BadSetting, checked


class Setting(Authored):
    """A world to play in. Its lists are checked and replaced as a whole, so they are columns and not rows."""

    name = models.CharField(max_length=limits.NAME)
    about = models.TextField(max_length=limits.TEXT, blank=True)
    current = models.BooleanField(default=False, help_text="New characters and sessions use it.")
    inabilities = models.JSONField(default=list)
    rank_words = models.JSONField(default=list, blank=True)
    races = models.JSONField(default=list)
    classes = models.JSONField(default=list)
    places = models.JSONField(default=list, blank=True)
    npcs = models.JSONField("NPCs", default=list, blank=True)
    names = models.JSONField(default=list, blank=True)
    own_drawbacks = models.JSONField(default=list, blank=True)

    class Meta(Authored.Meta):
        constraints = [
            *Authored.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(current=True), name="one_current_setting"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/story-settings/{self.pk}/"

    @property
    def contents(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in SettingBook.__struct_fields__}

    @property
    def book(self) -> SettingBook:
        return msgspec.convert(self.contents, SettingBook)

    def fill(self, book: SettingBook) -> None:
        for field, value in msgspec.json.decode(msgspec.json.encode(book)).items():
            setattr(self, field, value)

    def clean(self) -> None:
        try:
            self.fill(checked(self.contents))
        except BadSetting as bad:
            raise ValidationError(bad.lines) from None
