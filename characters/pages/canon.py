"""The facts that every story session of a campaign starts with."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access
from campaigns.kernel.refusal import Unseen
from campaigns.models import Member, Role
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of
from characters.models import CanonFact
from characters.pages.rows import show
from characters.rules.setup import MOST_CANON


class CanonForm(EditForm, forms.Form):
    text = Paragraph(3, label="The fact")


@campaign_page()
def canon(request: HttpRequest, member: Member, fact_id: int | None = None) -> HttpResponse:
    """The list, with a form for a new fact or for the one named."""
    facts = CanonFact.objects.filter(campaign=member.campaign).select_related("author", "session")
    fact = facts.filter(pk=fact_id).first() if fact_id else CanonFact(campaign=member.campaign, author=member)
    if fact is None:
        raise Unseen
    posted = request.method == "POST"
    if posted or fact.pk:
        access.require(member, Role.PLAYER)
        access.require_author(member, fact)
    if posted and fact.pk and request.POST.get("do") == "delete":
        fact.delete()
        messages.success(request, "That was never true.")
        return redirect("canon", member.campaign_id)
    form = CanonForm(request.POST if posted else None, initial={"text": fact.text})
    if form.is_valid():
        fact.text = form.cleaned_data["text"]
        fact.save()
        messages.success(request, "It is canon, from the next session on.")
        return redirect("canon", member.campaign_id)
    page = page_of(request, facts.order_by("-pk"), MOST_CANON)
    return show(request, "canon", status=400 if posted else 200, form=form, fact=fact, page=page)
