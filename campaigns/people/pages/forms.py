from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from campaigns.kernel import limits
from campaigns.kernel.names import name_key
from campaigns.models import Campaign, Role, User
from campaigns.models.users import SCOPES
from campaigns.people.services.invitations import MOST_USES
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph


def _text(label: str, autocomplete: str = "off", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete, "placeholder": options.pop("example", False)})
    return forms.CharField(label=label, max_length=limits.NAME, widget=widget, **options)


def _password(label: str, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=limits.TEXT, strip=False, widget=widget, **options)


def _email() -> forms.EmailField:
    return forms.EmailField(
        label="Email", max_length=254, required=False, help_text="Only for password resets and your notices."
    )


class Lifetime(forms.TypedChoiceField):
    """A choice of days that cleans to the moment when they run out."""

    def __init__(self, *choices: tuple[int, str], **options: Any) -> None:
        super().__init__(choices=[*choices, ("", "Never")], coerce=int, required=False, **options)

    def clean(self, value: Any) -> datetime | None:
        days = super().clean(value)
        return timezone.now() + timedelta(days) if days else None


class SignupForm(EditForm, forms.Form):
    username = _text("Username", "username", help_text="What you log in with. No spaces.")
    password = _password("Password", "new-password", help_text="At least 8 characters.")
    name = _text("Name at the table", "nickname", required=False)
    email = _email()


class GuestForm(forms.Form):
    name = _text("What do your friends call you?", "nickname")


class ProfileForm(EditForm, forms.Form):
    name = _text("Name at the table", "nickname")
    email = _email()
    password = _password(
        "Current password", "current-password", required=False, help_text="Needed to change your email."
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"name": str(user), "email": user.email})
        if user.is_guest:
            del self.fields["password"]


class DeletionForm(forms.Form):
    forget_name = forms.BooleanField(label="Take my name out of every story too", required=False)
    password = _password("Your password", "current-password")

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        if user.is_guest:
            del self.fields["password"]


class TokenForm(forms.Form):
    name = _text("What is it for?", example="Our chat bot")
    scopes = forms.MultipleChoiceField(
        label="What may it do?",
        choices=zip(
            SCOPES,
            ["Read what you can see", "Play, and write as you", "Manage campaigns, members and tokens"],
            strict=True,
        ),
        initial=["read", "play"],
        widget=forms.CheckboxSelectMultiple,
    )
    campaign = forms.ModelChoiceField(
        Campaign.objects.none(), label="Where?", required=False, empty_label="In all my campaigns"
    )
    expires = Lifetime((7, "In a week"), (90, "In 90 days"), (365, "In a year"), label="Expires", initial=90)

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        mine = Campaign.objects.filter(members__user=user, members__active=True).order_by("name")
        self.fields["campaign"].queryset = mine  # type: ignore[attr-defined]


class CampaignForm(EditForm, forms.Form):
    name = _text("Campaign name", example="The Tuesday Cave")
    description = Paragraph(3, label="About it", required=False)


class CampaignDeletionForm(forms.Form):
    confirmation = _text("Type “delete” to confirm")

    def clean_confirmation(self) -> None:
        if name_key(self.cleaned_data["confirmation"]) != "delete":
            raise ValidationError("Type the word “delete”. Nothing has been deleted.")


class OwnNameForm(EditForm, forms.Form):
    name = _text("Your name in this campaign", "nickname")

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data, initial={"name": name}, auto_id="own_%s")


class BotForm(forms.Form):
    name = _text("The bot’s name", example="Clanker")


class InviteForm(forms.Form):
    role = forms.ChoiceField(label="They join as", choices=Role.choices, initial=Role.PLAYER)
    expires = Lifetime((1, "In a day"), (7, "In a week"), (30, "In 30 days"), label="Expires", initial=7)
    uses = forms.IntegerField(label="How many people", min_value=1, max_value=MOST_USES, required=False)
