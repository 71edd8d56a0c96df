"""Looking round the demo campaign."""

from campaigns.access import Actor, memberships
from campaigns.chronicle.models import PublicLink
from campaigns.first_steps.models import Showcase
from campaigns.kernel.refusal import or_404
from campaigns.models import Member, Role
from campaigns.people.services.membership import admit


def public_link() -> PublicLink | None:
    shown = Showcase.objects.values("campaign")
    return PublicLink.objects.filter(campaign__in=shown).select_related("campaign").first()


def step_in(actor: Actor) -> Member:
    """As a spectator, because whatever a player wrote here would be linked from the landing page."""
    showcase = or_404(Showcase.objects.first(), "This server has no demo campaign.")
    already = memberships(actor).filter(campaign=showcase.campaign).first()
    return already or admit(showcase.campaign, actor.user, Role.SPECTATOR)
