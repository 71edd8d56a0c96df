from tests.permissions.declaring import ANYONE, Route

ROUTES = {
    "play_now": Route(POST=ANYONE, args={"game": "board"}),
}
