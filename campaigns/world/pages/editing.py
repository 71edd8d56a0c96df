"""The editor."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access
from campaigns.models import Member, Role
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import as_typed, reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import posted
from campaigns.world.models import Page, PageKind
from campaigns.world.models.pages import LONGEST_TITLE
from campaigns.world.pages.reading import page_and_member, show
from campaigns.world.services.pages import write_page

COMPLETING = {"aria-autocomplete": "list", "aria-controls": "completions", "aria-describedby": "body-help"}


class PageForm(EditForm, forms.Form):
    title = forms.CharField(max_length=LONGEST_TITLE)
    kind = forms.ChoiceField(choices=PageKind.choices, widget=forms.RadioSelect)
    aliases = forms.CharField(
        label="Other names",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One to a line. Like the title, each becomes a link when it is said in play.",
    )
    # With a `maxlength`, the browser would cut a long paste short without a word.
    body = forms.CharField(label="Text", required=False, strip=False, widget=forms.Textarea(COMPLETING))
    secret = forms.BooleanField(label="Keep it secret, even from the campaign’s owners", required=False)

    def clean_aliases(self) -> list[str]:
        return [line for line in self.cleaned_data["aliases"].splitlines() if line.strip()]

    def clean_body(self) -> str:
        return as_typed(self.cleaned_data["body"])


@campaign_page(Role.PLAYER)
def new_page(request: HttpRequest, me: Member) -> HttpResponse:
    title = request.GET.get("title", "")[:LONGEST_TITLE]
    form = PageForm(posted(request), initial={"title": title, "kind": request.GET.get("kind", PageKind.NOTE)})
    return _edit(request, me, None, form, f"{me.pk}:new:{title}")


@login_required
def edit_page(request: HttpRequest, page_id: int) -> HttpResponse:
    page, me = page_and_member(request, page_id)
    access.require(me, Role.PLAYER)
    stored = {"title": page.title, "kind": page.kind, "aliases": "\n".join(page.aliases), "body": page.body}
    form = PageForm(posted(request), initial=stored)
    if page.figure:
        del form.fields["title"], form.fields["kind"]
    # A secret is revealed only by its own button, which asks first.
    if page.figure or page.secret or page.author_id != me.pk:
        del form.fields["secret"]
    return _edit(request, me, page, form, f"{me.pk}:{page.pk}")


def _edit(request: HttpRequest, me: Member, page: Page | None, form: PageForm, draft: str) -> HttpResponse:
    if form.is_valid():
        with reporting_to(form):
            saved = write_page(me, page, **form.cleaned_data)
            # The tag tells the next page's script which draft it may throw away.
            messages.success(request, "Saved.", extra_tags=draft)
            return redirect(saved)
    context: dict[str, Any] = {"page": page, "form": form, "draft": draft}
    return show(request, "editor", context, 400 if form.errors else 200)
