"""Account settings."""

from uuid import UUID

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.access import actor_of
from campaigns.people.pages.forms import DeletionForm, ProfileForm, SignupForm, TokenForm
from campaigns.people.services import accounts, links, logins, tokens
from campaigns.web.forms import reporting_to
from campaigns.web.rendering import posted


@login_required
@sensitive_post_parameters("password")
def profile(request: HttpRequest) -> HttpResponse:
    user = actor_of(request).user
    form = ProfileForm(posted(request), user)
    if form.is_valid():
        with reporting_to(form):
            given = form.cleaned_data
            if "email" in form.changed_data:
                logins.confirm_password(request, user, given.get("password", ""))
            accounts.change_profile(user, given["name"], given["email"])
            messages.success(request, "Saved.")
            return redirect("profile")
    return render(request, "people/profile.html", {"form": form})


@login_required
@sensitive_post_parameters("password")
def upgrade(request: HttpRequest) -> HttpResponse:
    user = actor_of(request).user
    if not user.is_guest:
        return redirect("account_change_password")
    name = "" if accounts.is_unnamed(user) else user.name
    form = SignupForm(posted(request), initial={"name": name, "email": user.email})
    if form.is_valid():
        with reporting_to(form):
            accounts.upgrade(user, **form.cleaned_data)
            auth.update_session_auth_hash(request, user)
            messages.success(request, f"Done. On any other device, log in as {user.username}.")
            return redirect("profile")
    return render(request, "people/upgrade.html", {"form": form, "tab": "profile"})


@login_required
@never_cache
def device_link(request: HttpRequest) -> HttpResponse:
    user = actor_of(request).user
    if not user.is_guest:
        return redirect("profile")
    url = links.absolute(accounts.device_link(user), request) if request.method == "POST" else None
    return render(request, "people/device_link.html", {"url": url, "tab": "profile"})


@login_required
@sensitive_post_parameters("password")
def delete(request: HttpRequest) -> HttpResponse:
    user = actor_of(request).user
    form = DeletionForm(posted(request), user)
    if form.is_valid():
        with reporting_to(form):
            logins.confirm_password(request, user, form.cleaned_data.get("password", ""))
            accounts.delete_account(user, forget_name=form.cleaned_data["forget_name"])
            auth.logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    return render(
        request,
        "people/delete_account.html",
        {"form": form, "sole_ownerships": accounts.sole_ownerships(user)},
    )


@login_required
@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    actor, secret = actor_of(request), None
    form = TokenForm(posted(request), actor.user)
    if form.is_valid():
        with reporting_to(form):
            campaign = form.cleaned_data.pop("campaign")
            _, secret = tokens.mint(actor, campaign=campaign and campaign.pk, **form.cleaned_data)
            form = TokenForm(None, actor.user)
    context = {
        "form": form,
        "secret": secret,
        "tokens": tokens.tokens_of(actor).order_by("-created"),
        "api": links.absolute("/api/v1/", request),
    }
    return render(request, "people/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: UUID) -> HttpResponse:
    tokens.revoke(actor_of(request), token_id)
    messages.success(request, "The token is revoked.")
    return redirect("tokens")
