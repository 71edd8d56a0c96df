from django.utils import timezone

from decks.expedition.models import Homecoming, Reward, Stop
from tests.permissions.declaring import ANYONE, MARKUP, Route, read_only


def record(model, **columns):
    def sample(w):
        session = w.start("expedition", pace="live")
        return model.objects.create(session=session, seq=1, created_at=timezone.now(), **columns)

    return sample


ROUTES = {
    "expedition_rules": Route(GET=ANYONE),
    **read_only("stop", record(Stop, number=1, kind="camp", name=MARKUP, outcome="visited")),
    **read_only("reward", record(Reward, seat=0, kind="card", gained=MARKUP, given_up=MARKUP)),
    **read_only(
        "homecoming", record(Homecoming, seat=0, name=MARKUP, outcome="lost", stops=2, wounds=1, scar=MARKUP)
    ),
}
