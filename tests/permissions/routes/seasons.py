from django.utils import timezone

from campaigns.chronicle.services import seasons
from campaigns.models import Result
from tests.permissions.declaring import MARKUP, OWNER, authored


def win(w):
    result = Result.objects.create(session=w.start("pebbles"), seq=1, created_at=timezone.now())
    return result.placings.create(seat=0, member=w.bo.member, score=3, won=True)


def season(w):
    win(w)
    closed = seasons.close(w.ann.member, MARKUP)
    win(w)
    return closed


ROUTES = authored("season", season, lambda w: w.a(season) and {"name": "The Damp Winter"}, writer=OWNER)
