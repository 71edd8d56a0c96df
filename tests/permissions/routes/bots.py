from campaigns.people.services.bots import make_bot
from tests.permissions.declaring import MARKUP, OWNER, Route


def bot(w):
    return make_bot(w.ann.member, f"Clanker {MARKUP}")[0]


def numbered(w):
    return {"number": w.a(bot).number}


ROUTES = {
    "new_bot": Route(GET=OWNER, POST=OWNER, body={"name": "Clanker"}),
    "bot_token": Route(POST=OWNER, args=numbered),
    "api:bots": Route(POST=OWNER, body={"name": "Clanker"}),
    "api:bot_token": Route(POST=OWNER, args=numbered),
}
