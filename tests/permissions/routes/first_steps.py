from campaigns.first_steps.models import Showcase
from tests.permissions.declaring import ANYONE, Route


def showcase(w):
    return Showcase.objects.create(campaign=w.elsewhere)


ROUTES = {
    "play_now": Route(POST=ANYONE, args={"game": "board"}),
    "visit_demo": Route(POST=ANYONE, body=lambda w: w.a(showcase) and {}),
}
