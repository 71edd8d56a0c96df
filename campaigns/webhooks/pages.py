from typing import Any

from django import forms
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.kernel import limits
from campaigns.kernel.refusal import or_404
from campaigns.models import Member, Role
from campaigns.outbound import LONGEST_URL
from campaigns.play.adapter import adapters
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of, posted
from campaigns.webhooks.models import Format, State, Webhook
from campaigns.webhooks.services import editing, event_types

VERBATIM = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class WebhookForm(EditForm, forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=LONGEST_URL,
        widget=forms.TextInput(VERBATIM | {"inputmode": "url", "placeholder": "https://"}),
        help_text="A Discord channel’s webhook URL (in its Integrations settings), or your own server’s. "
        "For a forum or a thread, add ?thread_id= and its ID.",
    )
    name = forms.CharField(label="Name", max_length=limits.NAME, required=False)
    format = forms.ChoiceField(choices=[("", "Tell from the address"), *Format.choices], required=False)
    games = forms.MultipleChoiceField(
        label="Only these games",
        choices=lambda: [(name, adapter.game.title) for name, adapter in adapters().items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to follow them all.",
    )
    events = forms.CharField(
        label="Only these events",
        max_length=limits.TEXT,
        required=False,
        widget=forms.Textarea(VERBATIM | {"rows": 2}),
        help_text="For just turns and results: session.waiting table.scored",
    )

    def __init__(self, data: Any, webhook: Webhook | None = None) -> None:
        super().__init__(data)
        if webhook:
            del self.fields["format"]
            self.initial = {"name": webhook.name, "games": webhook.games, "events": " ".join(webhook.events)}
            self.initial["url"] = webhook.shown_url
            self.fields["url"].help_text = (
                "The rest is a secret. Paste a new one to replace it." * webhook.is_discord
            )

    def clean_events(self) -> list[str]:
        return str(self.cleaned_data["events"]).replace(",", " ").lower().split()


class MentionForm(EditForm, forms.Form):
    discord_id = forms.CharField(
        label="Your Discord user ID",
        max_length=limits.NAME,
        required=False,
        widget=forms.TextInput(VERBATIM | {"inputmode": "numeric"}),
        help_text="With Developer Mode on in Discord, open your own menu and copy your user ID. "
        "Leave this empty to be left in peace.",
    )
    live = forms.BooleanField(label="In live sessions too, and not only by post", required=False)


def panel(member: Member) -> dict[str, Any] | None:
    return {"webhooks": member.campaign.webhooks.order_by("pk")} if member.is_owner else None


def mention_panel(member: Member) -> dict[str, Any] | None:
    mine = editing.mention_of(member)
    if not (mine.pk or (member.plays and member.campaign.webhooks.filter(format=Format.DISCORD).exists())):
        return None
    return {"mention": MentionForm(initial=model_to_dict(mine))}


@campaign_page()
def mention(request: HttpRequest, member: Member) -> HttpResponse:
    form = MentionForm(posted(request), initial=model_to_dict(editing.mention_of(member)))
    if form.is_valid():
        with reporting_to(form):
            wished = editing.set_mention(member, **form.cleaned_data).discord_id
            messages.success(request, "Discord will call you." if wished else "Discord will leave you be.")
            return redirect("campaign_settings", member.campaign_id)
    return render(request, "webhooks/mention.html", {"mention": form, "tab": "Settings"})


@campaign_page(Role.OWNER)
@never_cache
def webhook_list(request: HttpRequest, member: Member) -> HttpResponse:
    form = WebhookForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            added = editing.add(member, **form.cleaned_data)
            if added.secret:
                return _show(request, added, secret=added.secret)
            messages.success(request, "Added. Send a test to see it in the channel.")
            return redirect(added)
    context = {"webhooks": member.campaign.webhooks.order_by("pk"), "types": event_types.types_by_heading()}
    return render(request, "webhooks/list.html", {**context, "form": form, "tab": "Settings"})


@campaign_page(Role.OWNER)
@never_cache
def one_webhook(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    webhook = or_404(member.campaign.webhooks.filter(pk=pk).first())
    match request.POST.get("do"):
        case "rotate":
            webhook = editing.rotate_secret(member, webhook)
            return _show(request, webhook, secret=webhook.secret)
        case "delete":
            editing.remove(member, webhook)
            messages.success(request, f"“{webhook}” is deleted.")
            return redirect("webhooks", member.campaign_id)
        case "on" | "off" as switch:
            editing.change(member, webhook, active=switch == "on")
        case "test":
            if (tried := editing.send_test(member, webhook)).state == State.DELIVERED:
                messages.success(request, "The test got through.")
            else:
                messages.error(request, f"The test did not get through. {tried.problem}")
        case "save":
            if (form := WebhookForm(request.POST, webhook)).is_valid():
                with reporting_to(form):
                    editing.change(member, webhook, **form.cleaned_data)
                    messages.success(request, "Saved.")
            if form.errors:
                return _show(request, webhook, form=form)
        case _:
            return _show(request, webhook)
    return redirect(webhook)


def _show(request: HttpRequest, webhook: Webhook, **more: Any) -> HttpResponse:
    context = {
        "webhook": webhook,
        "form": WebhookForm(None, webhook),
        "page": page_of(request, webhook.deliveries.select_related("session").order_by("-pk"), 20),
        "types": event_types.types_by_heading(),
        "tab": "Settings",
    }
    return render(request, "webhooks/webhook.html", context | more)


def turned_off(member: Member) -> dict[str, Any] | None:
    """An owner may have neither mail nor a device to be told by."""
    if member.role != Role.OWNER:
        return None
    webhooks = list(member.campaign.webhooks.filter(active=False).exclude(off_reason="").order_by("pk"))
    return {"webhooks": webhooks} if webhooks else None
