"""The admin keeps the same rules as the pages, and writes the same history."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.kernel import Refusal
from campaigns.play.admin import PlayRecordAdmin, ViewAndDeleteOnly
from campaigns.web.admin import AuthoredAdmin, OneCampaignForm
from decks.models import (
    Bout,
    Card,
    Deck,
    DeckCard,
    DeckRules,
    DeckTrack,
    DeckVersion,
    Encounter,
    Foe,
    Hit,
    Track,
    TrackCard,
    Trial,
)
from decks.rules import checks
from decks.rules.wording import rules_text
from decks.services import editing, querysets
from decks.services.choices import problems_of
from decks.services.versions import record_versions


class PieceForm(OneCampaignForm):
    def full_clean(self) -> None:
        # `clean` is too early: the instance does not hold what was typed until after it.
        super().full_clean()
        row = self.instance
        if self.errors or not self.is_bound:
            return
        problems = editing.card_problems(row) if isinstance(row, Card) else checks.name_problems(row.name)
        for problem in problems:
            self.add_error(None, problem)


class Parts(forms.BaseInlineFormSet[Any, Any, Any]):
    """Checks a track or an encounter as a whole, with the parts that it would have. A deck may be a draft."""

    def clean(self) -> None:
        super().clean()
        whole = self.instance
        if any(self.errors) or whole.campaign_id is None:
            return
        kept = [
            form.instance for form in self.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")
        ]
        [named] = self.form.base_fields.keys() & ({"card", "track", "deck"} - {self.fk.name})
        if any(getattr(part, named).campaign_id != whole.campaign_id for part in kept):
            raise ValidationError(f"Each {named} must belong to the same campaign.")
        problems = []
        try:
            if isinstance(whole, Track):
                problems = editing.track_problems(whole, kept)
            elif isinstance(whole, Encounter):
                problems = checks.encounter_problems(whole.as_rules_with(kept))
        except Refusal as refusal:
            problems = [refusal.message]
        if problems:
            raise ValidationError(problems)


def parts(model: Any, field: str) -> type[admin.TabularInline[Any, Any]]:
    options = {"model": model, "formset": Parts, "extra": 1, "autocomplete_fields": [field]}
    return type(f"{model.__name__}Inline", (admin.TabularInline,), options)


class PieceAdmin(AuthoredAdmin):
    form = PieceForm
    search_fields = ["name", "description", "campaign__name"]
    raw_id_fields = ["campaign", "author"]
    list_select_related = ["campaign", "author"]
    ordering = ["campaign", "name"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), "builtin"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.builtin) and super().has_change_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Refusing by permission instead would also keep a whole campaign from being deleted.
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        return (
            deleted,
            counts,
            lacking,
            [*protected, *(f"{row} came in the box" for row in objs if row.builtin)],
        )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        row, note = form.instance, f"“{form.instance}” was edited in the admin."
        if isinstance(row, Card | Track):
            record_versions(editing.decks_using(row), None, note)
        elif isinstance(row, Deck):
            record_versions(Deck.objects.filter(pk=row.pk), None, note)


@admin.register(Card)
class CardAdmin(PieceAdmin):
    list_display = ["name", "campaign", "perception", "muscle", "speed", "text", "author", "builtin"]
    list_filter = ["builtin", "monsters_only", "jump"]
    raw_id_fields = ["campaign", "author", "picture"]

    def text(self, card: Card) -> str:
        return " ".join(rules_text(card.as_rules()))

    def save_model(self, request: HttpRequest, obj: Card, form: Any, change: bool) -> None:
        editing.save_card(obj, None)


@admin.register(Track)
class TrackAdmin(PieceAdmin):
    list_display = ["name", "campaign", "contents", "author", "builtin"]
    list_filter = ["builtin", "monsters_only"]
    inlines = [parts(TrackCard, "card")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Track]:
        return querysets.tracks().order_by(*self.ordering)

    def contents(self, track: Track) -> str:
        return ", ".join(map(str, track.cards.all()))


class VersionInline(admin.TabularInline[DeckVersion, Deck]):
    model = DeckVersion
    fields = readonly_fields = ("number", "author", "note", "created_at")
    max_num = 0
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[DeckVersion]:
        return super().get_queryset(request).select_related("author").order_by("-number")


@admin.register(Deck)
class DeckAdmin(PieceAdmin):
    list_display = ["name", "campaign", "tracks", "legal", "monster", "author", "builtin"]
    list_filter = ["builtin", "monster"]
    raw_id_fields = ["campaign", "author", "character"]
    inlines = [parts(DeckTrack, "track"), parts(DeckCard, "card"), VersionInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        return querysets.decks().select_related("author").order_by(*self.ordering)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), "problems"] if obj else []

    def tracks(self, deck: Deck) -> str:
        return ", ".join(map(str, deck.track_entries.all()))

    @admin.display(boolean=True)
    def legal(self, deck: Deck) -> bool:
        return not problems_of(deck)

    def problems(self, deck: Deck) -> str:
        return " ".join(problems_of(deck)) or "None. It is ready to play."


@admin.register(Encounter)
class EncounterAdmin(PieceAdmin):
    list_display = ["name", "campaign", "party", "ambush", "author", "builtin"]
    list_filter = ["builtin", "ambush"]
    inlines = [parts(Foe, "deck")]


@admin.register(DeckRules)
class DeckRulesAdmin(admin.ModelAdmin[DeckRules]):
    list_display = ["campaign", "least_tracks", "most_tracks", "card_by_card", "most_copies"]
    raw_id_fields = ["campaign"]
    search_fields = ["campaign__name"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["campaign"] if obj else []


@admin.register(Trial)
class TrialAdmin(ViewAndDeleteOnly, admin.ModelAdmin[Trial]):
    list_display = ["deck", "title", "campaign", "status", "fights", "won", "created_at"]
    list_filter = ["status"]
    list_select_related = ["deck", "campaign"]
    search_fields = ["deck__name", "title"]

    def won(self, trial: Trial) -> str:
        return f"{trial.report['wins']} of {trial.report['fights']}" if trial.report else ""


@admin.register(Hit)
class HitAdmin(PlayRecordAdmin):
    list_display = ("card", "name", "target_name", "damage", "knockout", "round", "session", "withdrawn")


@admin.register(Bout)
class BoutAdmin(PlayRecordAdmin):
    list_display = ("shown_name", "character", "deck", "outcome", "damage_dealt", "put_out", "session")
    list_select_related = ("session", "character", "member")
