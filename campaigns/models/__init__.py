from campaigns.models.bases import Authored, PlayRecord, ProseColumn
from campaigns.models.campaigns import Campaign, Member, Role
from campaigns.models.due import Due
from campaigns.models.invitations import Invite, Purpose, SecretLink
from campaigns.models.results import Placing, Result, Standing
from campaigns.models.sessions import ChatLine, GameSession, Pace, PrivateData, Seat, Status, Step
from campaigns.models.texts import Text, TextRevision
from campaigns.models.users import Token, User

__all__ = [
    "Authored",
    "Campaign",
    "ChatLine",
    "Due",
    "GameSession",
    "Invite",
    "Member",
    "Pace",
    "Placing",
    "PlayRecord",
    "PrivateData",
    "ProseColumn",
    "Purpose",
    "Result",
    "Role",
    "Seat",
    "SecretLink",
    "Standing",
    "Status",
    "Step",
    "Text",
    "TextRevision",
    "Token",
    "User",
]
