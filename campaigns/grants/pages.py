"""Where a player says yes or no to a program: by typing its code, or by following its link."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from campaigns.access import Actor, actor_of
from campaigns.grants.models import DeviceRequest, TokenRequest
from campaigns.grants.services import answering, asking, codes
from campaigns.grants.services.asking import OAuthError
from campaigns.kernel import Refusal
from campaigns.models import User
from campaigns.people.pages.forms import TokenForm
from campaigns.web.forms import reporting_to
from campaigns.web.problems import headers_of
from campaigns.web.rendering import posted

APPROVED = "approved_apps"
"""The session key for approved apps' names, by their codes' digests. The request's row is soon deleted."""


class ConsentPage(TemplateResponse):
    form_redirects_elsewhere = True
    """Under the site's usual content policy, Chromium would block the redirect to the app."""


class CodeForm(forms.Form):
    user_code = forms.CharField(
        label="The code that the app shows",
        max_length=100,
        widget=forms.TextInput(
            {
                "placeholder": "BCDF-GHJK",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )


class TermsForm(TokenForm):
    """The form for a new token, narrowed to what the program asked for."""

    def __init__(self, data: Any, user: User, asked: TokenRequest) -> None:
        super().__init__(data, user)
        del self.fields["name"]
        scopes: Any = self.fields["scopes"]
        scopes.choices = [each for each in scopes.choices if each[0] in asked.scopes]
        scopes.initial = asked.scopes
        where: Any = self.fields["campaign"]
        if asked.only_campaign:
            where.queryset = where.queryset.filter(pk=asked.only_campaign)
            where.empty_label = None
        self.is_outsider = bool(asked.only_campaign) and not where.queryset.exists()

    def terms(self) -> dict[str, Any]:
        campaign = self.cleaned_data["campaign"]
        return self.cleaned_data | {"campaign": campaign and campaign.pk}


@login_required
@never_cache
def connect(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    form = CodeForm(request.GET if "user_code" in request.GET else None)
    status, headers = 200, {}
    if form.is_valid():
        typed = form.cleaned_data["user_code"]
        if name := request.session.get(APPROVED, {}).get(codes.digest(codes.tidy(typed))):
            return render(request, "grants/approved.html", {"client_name": name})
        try:
            asked = answering.find(actor, request.META.get("REMOTE_ADDR", ""), typed)
            return _decide(request, actor, asked, codes.tidy(typed))
        except Refusal as refusal:
            form.add_error("user_code", refusal.message)
            status, headers = refusal.status, headers_of(refusal)
    page = render_to_string("grants/code.html", {"form": form}, request)
    return HttpResponse(page, status=status, headers=headers)


def _decide(request: HttpRequest, actor: Actor, asked: DeviceRequest, code: str) -> HttpResponse:
    if posted(request, "deny"):
        answering.deny(asked)
        messages.success(request, f"You said no. “{asked}” gets nothing.")
        return redirect("home")
    form = TermsForm(posted(request, "approve"), actor.user, asked)
    if form.is_valid():
        with reporting_to(form):
            answering.approve(actor, asked, **form.terms())
            approved = request.session.get(APPROVED, {})
            request.session[APPROVED] = approved | {asked.user_digest: asked.client_name}
            return redirect(request.get_full_path())
    return render(request, "grants/approve.html", {"form": form, "asked": asked, "code": code})


@login_required
@never_cache
def authorize(request: HttpRequest) -> HttpResponse:
    """Only a yes redirects. Anyone can name any address, so a no or a fault gets a link to it instead."""
    from campaigns.grants.services.consent import Consent

    actor = actor_of(request)
    try:
        consent = Consent(asking.issuer(request), actor, request.META.get("QUERY_STRING", ""))
    except OAuthError as fault:
        return render(
            request, "grants/turned_back.html", {"fault": fault, "way_back": fault.way_back}, status=400
        )
    if posted(request, "deny"):
        return render(request, "grants/turned_back.html", {"way_back": consent.deny()})
    form = TermsForm(posted(request, "approve"), actor.user, consent.asked)
    if form.is_valid():
        with reporting_to(form):
            # Django's own redirects refuse the scheme of a native app.
            return HttpResponse(status=303, headers={"Location": consent.approve(**form.terms())})
    return ConsentPage(
        request, "grants/authorize.html", {"form": form, "asked": consent.asked, "to": consent.destination}
    )
