"""Which of the core's rows an archive holds."""

from typing import Annotated, Any

from django.db.models import Q
from msgspec import Meta

from campaigns import models
from campaigns.declarations.archive import BadArchive, Kept, LeftOut, require, vet_number
from campaigns.kernel import limits
from campaigns.kernel.game import ScoreLine
from campaigns.kernel.prose import one_line
from campaigns.kernel.table.state import LovedLine
from campaigns.models.due import Uptime
from campaigns.people.names import imported_name
from campaigns.play import child_work
from campaigns.play.adapter import adapters


def _vet_campaign(campaign: models.Campaign) -> None:
    campaign.name = imported_name(campaign.name)


def _vet_member(member: models.Member) -> None:
    vet_number(member)
    require(not (member.is_bot and member.is_owner), "a bot cannot be an owner")
    member.name = imported_name(member.name)


def _vet_text(text: models.Text) -> None:
    vet_number(text)
    require(len(text.words) <= limits.TEXT, f"a text may have {limits.TEXT:,} characters at most")


def _vet_session(session: models.GameSession) -> None:
    vet_number(session)
    session.title = one_line(session.title)
    require(
        (session.finished_at is not None) == (session.status == "finished"), "its dates and status differ"
    )
    if session.game not in adapters():
        raise BadArchive(
            f"It needs the game “{session.game}”, which this server does not have.", "unknown_game"
        )


ARCHIVED = [
    Kept(
        models.Campaign,
        "name description game_options created_at updated_at",
        left_out="deleted_at",
        shapes={"game_options": dict[str, dict[str, Any]]},
        vet=_vet_campaign,
    ),
    Kept(
        models.Member,
        "campaign number name role active is_bot created_at updated_at",
        left_out="user removed_at renamed_at keeper",
        vet=_vet_member,
        most=10_000,
    ),
    Kept(
        models.GameSession,
        "campaign number game title host status pace seq created_at started_at finished_at updated_at "
        "parent child_number",
        order=("number",),
        vet=_vet_session,
        most=100_000,
    ),
    # Whether a person or their standing order made a step is as secret as the order.
    Kept(
        models.Step,
        "session seq at snapshot events withdrawn",
        secret="member_number key fingerprint",
        order=("session__number", "seq"),
    ),
    Kept(
        models.Text,
        "session number seq author words aloud public hidden mended withdrawn",
        members_get=Q(public=True),
        hidden=Q(hidden=True),
        vet=_vet_text,
    ),
    Kept(models.TextRevision, "text words mended_by seq", members_get=Q(text__hidden=False)),
    Kept(
        models.ChatLine,
        "session campaign member words hidden created_at",
        secret="key",
        hidden=Q(hidden=True),
    ),
    Kept(models.PrivateData, "session seat member data", members_get=False, shapes={"data": dict[str, Any]}),
    Kept(
        models.Result,
        "session seq best_loved called_off created_at",
        shapes={"best_loved": Annotated[list[LovedLine], Meta(max_length=100)]},
    ),
    Kept(
        models.Placing,
        "result seat member bot name score won breakdown",
        shapes={"breakdown": Annotated[list[ScoreLine], Meta(max_length=100)]},
    ),
    Kept(models.Standing, "campaign member game played wins points updated_at"),
    LeftOut(models.Seat, "An import makes them again from each session's last step."),
    LeftOut(models.Due, "An import plans its own work."),
    LeftOut(Uptime, "It belongs to its server."),
    LeftOut(models.User, "An account belongs to its server."),
    LeftOut(models.User.groups.through, "An account belongs to its server."),
    LeftOut(models.User.user_permissions.through, "An account belongs to its server."),
    LeftOut(models.Token, "It is a credential."),
    LeftOut(models.Invite, "It is a credential, and its link leads to this server."),
    LeftOut(models.SecretLink, "It is a credential."),
]
AFTER_IMPORT = [child_work.plan_after_import]
