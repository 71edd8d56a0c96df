from tests.permissions.declaring import PLAYER, SPECTATOR, Route

ROUTES = {
    "table": Route(GET=SPECTATOR),
    "replay": Route(GET=SPECTATOR),
    "new-session": Route(GET=PLAYER),
    "game-options": Route(GET=SPECTATOR),
}
