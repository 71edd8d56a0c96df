from tests.permissions.declaring import MARKUP, OWNER, SPECTATOR, Route


def line(w):
    return {"line_id": w.campaign.chat.create(member=w.cy.member, words=MARKUP).pk}


ROUTES = {
    "campaign_chat": Route(GET=SPECTATOR),
    "api:campaign-chat": Route(
        GET=SPECTATOR, POST=SPECTATOR, body={"words": "Who has the dice?"}, query=lambda w: w.a(line) and {}
    ),
    "api:campaign-chat-line": Route(GET=SPECTATOR, PATCH=OWNER, args=line, body={"hidden": True}),
}
