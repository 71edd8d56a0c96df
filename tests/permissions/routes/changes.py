from tests.permissions.declaring import SPECTATOR, Route

ROUTES = {"api:changes": Route(GET=SPECTATOR)}
