from tests.permissions.declaring import ANYONE, Route

LOOK = {"body": "gnork", "outfit": "plain", "race_seed": "0a1", "class_seed": "0b2", "seed": "0c30d4"}

ROUTES = {
    "portrait": Route(GET=ANYONE, args={"edition": "0000", "side": "people", **LOOK}),
}
