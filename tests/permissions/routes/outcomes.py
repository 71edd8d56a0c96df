from django.utils import timezone

from boards.models import Finish
from decks.models import Bout, Hit
from tests.permissions.declaring import MARKUP, read_only


def record(model, game, **columns):
    def sample(w):
        session = w.start(game, pace="live")
        common = {"seq": 1, "created_at": timezone.now(), "seat": 0, "member": w.bo.member, "name": MARKUP}
        return model.objects.create(session=session, **common, **columns)

    return sample


HIT = {"round": 1, "target_seat": 1, "target_name": MARKUP, "card": MARKUP, "damage": 1, "knockout": False}
BOUT = {
    "team": 0,
    "deck": MARKUP,
    "outcome": "won",
    "rounds": 3,
    "damage_dealt": 2,
    "luck": 1,
    "put_out": False,
}

ROUTES = {
    **read_only("hit", record(Hit, "combat", **HIT)),
    **read_only("bout", record(Bout, "combat", **BOUT)),
    **read_only("finish", record(Finish, "board", points=4, place=1, won=True)),
}
