from functools import partial

from campaigns.kernel.table.seating import depart
from campaigns.models import GameSession, Member, Status
from campaigns.play.pipeline import sitting


def member_left(member: Member) -> None:
    """Free a member's seats in every open session. Play goes on at once, with the game's defaults."""
    open_sessions = GameSession.objects.filter(campaign=member.campaign_id).exclude(status=Status.FINISHED)
    for pk in open_sessions.order_by("pk").values_list("pk", flat=True):
        with sitting(pk) as opened:
            opened.take(partial(depart, member=member.number))
