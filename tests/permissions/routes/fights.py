from tests.permissions.declaring import ANYONE, Route

ROUTES = {"combat_rules": Route(GET=ANYONE)}
