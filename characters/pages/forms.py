from typing import Any

from django import forms

from campaigns.kernel import limits
from campaigns.models import Member
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph
from characters.lore.book import MOST_INABILITIES, SettingBook
from characters.lore.rolling import CharacterDraft
from characters.models import Drawback, Npc, Source
from characters.models.cast import validate_seed
from characters.services.drawbacks import add_drawback, remove_drawback
from characters.services.making import visible_name
from characters.services.sheets import UNNAMED_RANK

RANK = "rank-"


class FigureForm(EditForm, forms.Form):
    """Has a field for each Inability, and one for each Drawback that can be reworded on its own."""

    def __init__(
        self, data: Any, book: SettingBook, drawbacks: list[Drawback], initial: dict[str, Any]
    ) -> None:
        ranks = {RANK + key: rank for key, rank in initial.get("ranks", {}).items()}
        super().__init__(data, initial=initial | ranks)
        self.book, self.drawbacks = book, drawbacks
        for drawback in drawbacks:
            gained = "Drawback from a Level Down" if drawback.source == Source.LEVEL_DOWN else ""
            gained = "Scar" if drawback.scar else gained
            self.fields[f"drawback-{drawback.pk}"] = Paragraph(
                label=gained or "Drawback",
                initial=drawback.text,
                required=bool(gained),
                help_text="" if gained else "Empty it to remove it.",
            )

    def clean_name(self) -> str:
        return visible_name(self.cleaned_data["name"])

    def rank_fields(self) -> list[forms.BoundField]:
        return [self[RANK + each.key] for each in self.book.inabilities]

    def drawback_fields(self) -> list[forms.BoundField]:
        return [self[f"drawback-{each.pk}"] for each in self.drawbacks]

    def ranks(self) -> dict[str, int]:
        given = {each.key: self.cleaned_data.get(RANK + each.key) for each in self.book.inabilities}
        return {key: rank for key, rank in given.items() if rank}

    def save_drawbacks(self, member: Member, holder: Any) -> None:
        for drawback, field in zip(self.drawbacks, self.drawback_fields(), strict=True):
            text = self.cleaned_data[field.name]
            # One that was gained while the form stood open is not in it, and has not been emptied.
            if not text and field.name in self.data:
                remove_drawback(drawback)
            elif text and text != drawback.text:
                drawback.text = text
                drawback.save()
        if self.cleaned_data.get("new_drawback"):
            add_drawback(member, holder, self.cleaned_data["new_drawback"])


class CharacterForm(FigureForm):
    name = forms.CharField(max_length=limits.NAME, widget=forms.TextInput({"autocomplete": "off"}))
    race = forms.CharField(max_length=limits.NAME, error_messages={"required": "Choose a race."})
    character_class = forms.CharField(max_length=limits.NAME, error_messages={"required": "Choose a class."})
    own_drawback = Paragraph(label="Their own Drawback")
    about = Paragraph(3, label="Looks, past, last known whereabouts", required=False)
    player = forms.TypedChoiceField(label="Who plays them?", coerce=int)
    portrait_seed = forms.CharField(
        label="Face", required=False, validators=[validate_seed], widget=forms.HiddenInput
    )

    def __init__(self, data: Any, book: SettingBook, players: list[Member], **rest: Any) -> None:
        super().__init__(data, book, **rest)
        self.fields["player"].choices = [(each.pk, each.name) for each in players]  # type: ignore[attr-defined]
        # A setting that has lost an Inability leaves some characters with a rank past its last.
        worst = max(len(book.inabilities), *self.initial["ranks"].values())
        for inability in book.inabilities:
            self.fields[RANK + inability.key] = forms.TypedChoiceField(
                label=inability.name,
                help_text=inability.covers,
                coerce=int,
                choices=[(rank, book.word_for(rank) or UNNAMED_RANK) for rank in range(1, worst + 1)],
                widget=forms.RadioSelect,
            )

    def draft(self) -> CharacterDraft:
        given: dict[str, Any] = self.cleaned_data | {"ranks": self.ranks()}
        return CharacterDraft(**{name: given[name] for name in CharacterDraft.__struct_fields__})


class NpcForm(FigureForm):
    name = forms.CharField(max_length=limits.NAME, widget=forms.TextInput({"autocomplete": "off"}))
    about = Paragraph(3, label="Who are they?", required=False)
    race = forms.CharField(max_length=limits.NAME, required=False)
    character_class = forms.CharField(label="Class", max_length=limits.NAME, required=False)
    home = forms.CharField(max_length=limits.NAME, required=False, widget=forms.TextInput({"list": "places"}))
    new_drawback = Paragraph(label="A new Drawback", required=False, help_text="One that nobody else has.")

    WRITTEN = ("name", "about", "race", "character_class", "home")

    def __init__(self, data: Any, book: SettingBook, npc: Npc) -> None:
        initial = {name: getattr(npc, name) for name in (*self.WRITTEN, "ranks")}
        super().__init__(data, book, list(npc.drawbacks.all()) if npc.pk else [], initial)
        for inability in book.inabilities:
            worst = min(max(len(book.rank_words), npc.ranks.get(inability.key, 5), 5), MOST_INABILITIES)
            words = [(rank, f"−{rank} {book.word_for(rank)}") for rank in range(1, worst + 1)]
            self.fields[RANK + inability.key] = forms.TypedChoiceField(
                label=inability.name, coerce=int, choices=[("", "Not known yet"), *words], required=False
            )
