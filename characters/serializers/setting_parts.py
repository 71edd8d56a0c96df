"""The shapes of a setting's contents and of what is rolled on it."""

from typing import Any

from rest_framework import serializers

from campaigns.kernel import limits
from campaigns.web.serializers import BoundedDict, BoundedList
from characters.lore import book
from characters.lore.files import BUILT_IN

MOST_RANKS = 1_000
"""An NPC keeps its ranks from every setting that it has been in, and a client may send them all back."""


def _optional(longest: int, **more: Any) -> serializers.CharField:
    return serializers.CharField(max_length=longest, required=False, allow_blank=True, **more)


def _lines(longest: int, most: int, help_text: str) -> BoundedList:
    child = serializers.CharField(max_length=longest)
    return BoundedList(child=child, max_length=most, required=False, help_text=help_text)


def _entries(kind: type[serializers.Serializer[Any]], most: int, fewest: int = 0) -> Any:
    return BoundedList(child=kind(), min_length=fewest, max_length=most, required=fewest > 0)


def ranks_field(help_text: str, **more: Any) -> BoundedDict:
    child = serializers.IntegerField(min_value=1, max_value=book.MOST_INABILITIES)
    return BoundedDict(child=child, max_length=MOST_RANKS, help_text=help_text, **more)


class SettingInabilitySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=book.WORD)
    covers = _optional(limits.NAME)
    key = _optional(book.WORD, help_text="Ranks are filed under it. Keep it when you rename the Inability.")


class SettingPlaceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME)
    about = _optional(book.ABOUT)


class _WithDrawback(SettingPlaceSerializer):
    drawback = serializers.CharField(max_length=book.DRAWBACK)


class SettingClassSerializer(_WithDrawback):
    deck = _optional(
        limits.NAME,
        help_text="Its starting deck: a preset hero, or heroes' tracks as in `Brawn + Wind + Ward`.",
    )


class SettingRaceSerializer(_WithDrawback):
    quirk = _optional(
        book.WORD, help_text=" ".join(f"`{key}`: {words}." for key, words in book.QUIRKS.items() if key)
    )
    letter = _optional(1, help_text="Needed with the quirk `feared_letter`.")


class SettingNpcSerializer(_WithDrawback):
    home = _optional(limits.NAME)
    race = _optional(limits.NAME)
    character_class = _optional(limits.NAME)
    ranks = ranks_field("By Inability key or name.", required=False)


class SettingBookSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME)
    about = _optional(limits.TEXT)
    inabilities = _entries(SettingInabilitySerializer, book.MOST_INABILITIES, book.FEWEST_INABILITIES)
    rank_words = _lines(book.WORD, book.MOST_ENTRIES, "From rank 1 up: at least one for each Inability.")
    races = _entries(SettingRaceSerializer, book.MOST_ENTRIES, 1)
    classes = _entries(SettingClassSerializer, book.MOST_ENTRIES, 1)
    places = _entries(SettingPlaceSerializer, book.MOST_PLACES)
    npcs = _entries(SettingNpcSerializer, book.MOST_ENTRIES)
    names = _lines(book.WORD, book.MOST_NAMES, "A rolled name is two of these.")
    own_drawbacks = _lines(book.DRAWBACK, book.MOST_NAMES, "Suggestions for a character's third Drawback.")


class BuiltInSettingSerializer(SettingBookSerializer):
    built_in = serializers.ChoiceField(BUILT_IN)


class BuiltInSettingsSerializer(serializers.Serializer[Any]):
    results = BuiltInSettingSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class RolledNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class RolledCharacterSerializer(RolledNameSerializer):
    about = serializers.CharField(allow_blank=True)
    race = serializers.CharField()
    character_class = serializers.CharField()
    ranks = ranks_field("By Inability key.")
    own_drawback = serializers.CharField()


class IdeaDiceSerializer(serializers.Serializer[Any]):
    dice = serializers.IntegerField(min_value=1, max_value=2, default=1)


class RolledIdeaSerializer(serializers.Serializer[Any]):
    rolls = serializers.ListField(child=serializers.IntegerField())
    idea = serializers.CharField()
