"""Who may see and change which pages. Every reading of pages starts here."""

from django.db.models import Q, QuerySet

from campaigns import access
from campaigns.access import Actor
from campaigns.kernel.refusal import or_404
from campaigns.models import Member
from campaigns.world.models import Page, PageRevision

LONG_COLUMNS = ("body", "words", "search_terms", "front_matter", "summary")


def shown_to(readers: list[Member] | QuerySet[Member], prefix: str = "") -> Q:
    """The one rule, for pages and revisions alike: what is secret is its author's alone."""
    return Q(**{f"{prefix}secret": False}) | Q(**{f"{prefix}author__in": readers})


def seen_by(member: Member, prefix: str = "") -> Q:
    """For the rows of another model, `prefix` leads to their page, as in "page__"."""
    return Q(**{f"{prefix}campaign": member.campaign_id}) & shown_to([member], prefix)


def visible_pages(member: Member) -> QuerySet[Page]:
    """Without their long columns, each of which is read when it is first used."""
    return Page.objects.filter(seen_by(member)).select_related("picture").defer(*LONG_COLUMNS)


def page_for(actor: Actor, page_id: int) -> tuple[Page, Member]:
    """A page with its body, and the actor's place in its campaign."""
    pages = Page.objects.filter(shown_to(access.memberships(actor)), pk=page_id)
    whole = pages.select_related("picture", "author", "settled_by").defer("words", "search_terms")
    page = or_404(whole.first())
    member = access.membership(actor, page.campaign_id)
    page.campaign = member.campaign
    return page, member


def visible_revisions(readers: list[Member] | QuerySet[Member]) -> QuerySet[PageRevision]:
    """Revealing a page shows what it says now, and not the drafts that led there."""
    return PageRevision.objects.filter(shown_to(readers), shown_to(readers, "page__"))


def may_edit(member: Member, page: Page) -> bool:
    """Any player may, since revisions keep what was there."""
    return member.plays and (not page.secret or page.author_id == member.pk)


def may_delete(member: Member, page: Page) -> bool:
    return may_edit(member, page) and access.may_change(member, page) and not page.figure
