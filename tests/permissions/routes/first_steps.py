from campaigns.first_steps.models import Showcase
from tests.permissions.declaring import ACCOUNT, ANYONE, Route


def showcase(w):
    return Showcase.objects.create(campaign=w.elsewhere)


ROUTES = {
    "api:practice": Route(POST=ACCOUNT, args={"game": "board"}),
    "api:demo": Route(POST=ACCOUNT, body=lambda w: w.a(showcase) and {}),
    "play_now": Route(POST=ANYONE, args={"game": "board"}),
    "visit_demo": Route(POST=ANYONE, body=lambda w: w.a(showcase) and {}),
}
