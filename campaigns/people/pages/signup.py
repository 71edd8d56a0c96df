"""The ways in: signing up, joining by a link, a guest's other device, and the first administrator."""

from urllib.parse import urlencode

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.access import actor_of
from campaigns.models import Campaign, Member, User
from campaigns.people.names import FORGOTTEN_NAME
from campaigns.people.pages.forms import GuestForm, SignupForm
from campaigns.people.services import accounts, administrator, invitations, logins, membership
from campaigns.web.forms import reporting_to
from campaigns.web.rendering import next_path, posted


@sensitive_post_parameters("password")
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = next_path(request.GET) or "/"
    # Someone who was sent from an invite to the login page carries the invite in `next`.
    code = onward.split("/")[2] if onward.startswith("/join/") else ""
    if isinstance(request.user, User):
        return redirect("account_set_password" if request.user.is_guest and onward == "/" else onward)
    invitation = invitations.look_up(code) if code else None
    if not (invitation or accounts.signup_is_open()):
        return render(request, "account/signup_closed.html", status=403 if request.method == "POST" else 200)
    form = SignupForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            logins.throttle_signups(request)
            logins.log_in(request, accounts.sign_up(**form.cleaned_data, invite=code))
            return _welcome(invitation.campaign) if invitation else redirect(onward)
    return render(request, "account/signup.html", {"form": form, "invitation": invitation})


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Nothing happens until a button is pressed, since chat apps fetch every link that is pasted."""
    user = request.user if isinstance(request.user, User) else None
    if user and (already := invitations.membership_by(code, user)):
        return redirect(already.campaign)
    invitation = invitations.look_up(code)
    if user:
        membership.require_welcome(invitation.campaign, user, invitation.made_at)
    has_name = user and not accounts.is_unnamed(user)
    if has_name and request.method == "POST":
        return _welcome(invitations.accept(actor_of(request), code).campaign)
    claimed = invitation.claims.name if invitation.claims else ""
    form = GuestForm(posted(request), initial={"name": "" if claimed == FORGOTTEN_NAME else claimed})
    if form.is_valid():
        with reporting_to(form):
            return _welcome(_join_as(request, code, form.cleaned_data["name"]).campaign)
    context = {
        "invitation": invitation,
        "form": None if has_name else form,
        "and_back": urlencode({"next": request.path}),
    }
    return render(request, "people/join.html", context)


def _welcome(campaign: Campaign) -> HttpResponse:
    if campaign.sessions.filter(result__called_off=False, parent=None).exists():
        return redirect("story_so_far", campaign.pk)
    return redirect(campaign)


def _join_as(request: HttpRequest, code: str, name: str) -> Member:
    if request.user.is_authenticated:
        return accounts.join_by_name(actor_of(request), code, name)
    logins.throttle_signups(request)
    guest, member = accounts.join_as_guest(code, name)
    logins.log_in(request, guest)
    return member


@never_cache
def guest_entry(request: HttpRequest, code: str) -> HttpResponse:
    guest = accounts.guest_of(code)
    if request.method == "POST":
        logins.log_in(request, guest)
        return redirect("home")
    return render(request, "people/guest_entry.html", {"guest": guest})


@never_cache
@sensitive_post_parameters("password")
def first_administrator(request: HttpRequest, code: str) -> HttpResponse:
    administrator.check(code)
    user = request.user if isinstance(request.user, User) and not request.user.is_guest else None
    form = Form(posted(request)) if user else SignupForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            user = user or accounts.unsaved_account(**form.cleaned_data)
            administrator.appoint(code, user)
            logins.log_in(request, user)
            messages.success(request, "You are now this site’s administrator.")
            return redirect("home")
    return render(request, "people/first_administrator.html", {"form": form})
