from tests.permissions.declaring import ACCOUNT, OWNER, SPECTATOR, Route

ROUTES = {
    "api:export": Route(GET=SPECTATOR),
    "api:book_markdown": Route(GET=SPECTATOR),
    "api:book_html": Route(GET=SPECTATOR),
    "api:import": Route(POST=ACCOUNT),
    "api:own_place": Route(POST=OWNER, body={"member": 3}),
    "book": Route(GET=SPECTATOR),
    "gather": Route(GET=OWNER, POST=OWNER, body={"do": "links"}),
    "import_campaign": Route(GET=ACCOUNT),
}
