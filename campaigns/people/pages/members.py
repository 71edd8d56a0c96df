"""A campaign's members, invites and settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.kernel.refusal import Malformed
from campaigns.models import Member, Role
from campaigns.people.pages import forms
from campaigns.people.services import invitations, links, membership
from campaigns.play.adapter import starting_options
from campaigns.web.forms import reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import posted


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = forms.CampaignForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            actor = access.actor_of(request)
            owner = membership.found_campaign(actor, game_options=starting_options(), **form.cleaned_data)
            invitations.first_invite(owner)
            return redirect(owner.campaign)
    return render(request, "people/new_campaign.html", {"form": form})


@campaign_page()
def members(request: HttpRequest, me: Member) -> HttpResponse:
    form = forms.InviteForm(posted(request))
    if form.is_bound:
        access.require(me, Role.OWNER)
    if form.is_valid():
        with reporting_to(form):
            invitations.invite(me, **form.cleaned_data)
            messages.success(request, "Your new invite link is at the top of the list.")
            return redirect("members", me.campaign_id)
    everyone = list(
        me.campaign.members.select_related("user")
        .annotate(tokens=Count("user__auth_token_set"))
        .order_by("number")
    )
    invites = me.campaign.invites.usable().order_by("-pk") if me.is_owner else []
    context = {
        "form": form,
        "bot_form": forms.BotForm(auto_id="bot_%s"),
        "last_owner": membership.is_last_owner(me),
        "present": [each for each in everyone if each.active and each.user],
        "absent": [each for each in everyone if not (each.active and each.user)],
        "invites": [(each, links.absolute(each.get_absolute_url(), request)) for each in invites],
    }
    return render(request, "people/members.html", context)


@campaign_page(Role.OWNER)
@require_POST
def change_member(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    member = membership.member_numbered(me.campaign, number)
    match request.POST.get("do"):
        case "remove" if member.is_bot:
            membership.remove(me, member)
            said = f"{member} is out of the campaign, and its token has stopped working."
        case "remove":
            membership.remove(me, member)
            said = (
                f"{member} is out of the campaign, and needs a new invite to come back. "
                "Older links still let in anyone else, so revoke those that you no longer need."
            )
        case "hand_on":
            membership.hand_on(me, member)
            said = f"{member} now owns the campaign, and you are a player."
        case str(role) if role in Role.values:
            membership.change_role(me, member, role)
            said = f"{member} is now {'an' if member.is_owner else 'a'} {role}."
        case _:
            raise Malformed("Choose one of the buttons on the members page.")
    if member == me and not member.active:
        return redirect("home")
    messages.success(request, said)
    return redirect("members", me.campaign_id)


@campaign_page(Role.OWNER)
@require_POST
@never_cache
def offer_claim(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    claimed = membership.member_numbered(me.campaign, number)
    claim = invitations.offer_claim(me, claimed)
    context = {"claimed": claimed, "claim": claim, "url": links.absolute(claim.path, request)}
    return render(request, "people/claim_link.html", context)


@campaign_page(Role.OWNER)
@require_POST
def revoke_invite(request: HttpRequest, me: Member, code: str) -> HttpResponse:
    invitations.revoke(me, code)
    messages.success(request, "That link lets nobody else in.")
    return redirect("members", me.campaign_id)


@campaign_page()
def campaign_settings(request: HttpRequest, me: Member) -> HttpResponse:
    campaign = me.campaign
    details = forms.CampaignForm(
        posted(request, "describe"), initial={"name": campaign.name, "description": campaign.description}
    )
    own_name = forms.OwnNameForm(posted(request, "rename"), me.name)
    deletion = forms.CampaignDeletionForm(posted(request, "delete"))
    if details.is_bound or deletion.is_bound:
        access.require(me, Role.OWNER)
    if deletion.is_valid():
        membership.delete_campaign(me)
        messages.success(request, f"“{campaign}” is deleted.")
        return redirect("home")
    if details.is_valid():
        with reporting_to(details):
            membership.describe_campaign(me, **details.cleaned_data)
            return _saved(request, me)
    if own_name.is_valid():
        with reporting_to(own_name):
            membership.rename_member(me, me, own_name.cleaned_data["name"])
            return _saved(request, me)
    context = {
        "details": details,
        "own_name": own_name,
        "deletion": deletion,
        "last_owner": membership.is_last_owner(me),
    }
    return render(request, "people/settings.html", context)


@campaign_page()
@require_POST
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    membership.remove(me, me)
    messages.success(request, f"You have left “{me.campaign}”. An invite will bring you back as you were.")
    return redirect("home")


def _saved(request: HttpRequest, me: Member) -> HttpResponse:
    messages.success(request, "Saved.")
    return redirect("campaign_settings", me.campaign_id)
