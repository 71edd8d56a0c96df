"""The routes and fields that the first clients were written against, sent with the least that they take."""

from tests.support.client import PASSWORD, command_for, web_client

RESOURCES = [
    "settings",
    "characters",
    "drawbacks",
    "npcs",
    "summonings",
    "scenes",
    "entries",
    "proposals",
    "punishments",
    "house-rules",
    "cards",
    "tracks",
    "decks",
    "encounters",
    "webhooks",
]
SNAPSHOT = "id game status seq seats you waiting_for deadline view result offers"


def has(value, fields):
    assert set(fields.split()) <= set(value)
    return value


def test_a_group_gets_from_sign_up_to_an_import(server):
    def ask(who, method, path, status, body=None, **more):
        reply = http.request(method, path, json=body, headers=who, **more)
        assert reply.status_code == status, reply.text
        return (
            reply.json()
            if "json" in reply.headers.get("Content-Type", "") and reply.content
            else reply.content
        )

    def rows(who, path):
        return has(ask(who, "GET", path, 200), "results next")["results"]

    def sign_up(username, **more):
        login = {"username": username, "password": PASSWORD}
        ask({}, "POST", "accounts/", 201, login | more)
        made = ask({}, "POST", "tokens/", 201, login | {"name": "First"})
        return {"Authorization": f"Bearer {made['token']}"}, made["id"]

    with web_client(f"{server.url}/api/v1/") as http:
        ann, _ = sign_up("fixed-ann")
        campaign = has(ask(ann, "POST", "campaigns/", 201, {"name": "Cave"}), "id name")["id"]
        here = f"campaigns/{campaign}/"
        code = has(ask(ann, "POST", f"{here}invites/", 201), "code url")["code"]
        bo, bos_token = sign_up("fixed-bo", invite=code)
        ask(bo, "POST", f"invites/{code}/accept/", 200)
        assert ask(bo, "GET", "me/", 200)["username"] == "fixed-bo"
        assert [len(rows(bo, path)) for path in ("campaigns/", f"{here}members/")] == [1, 2]

        lobby = ask(ann, "POST", f"{here}sessions/", 201, {"game": "story", "pace": "live"})
        assert (lobby["status"], lobby["view"], lobby["result"]) == ("lobby", None, None)
        seats = [{"user": "fixed-ann", "name": name} for name in ("Oak", "Ash", "Tin")]
        asked = {
            "game": "board",
            "pace": "post",
            "seats": seats,
            "options": {"bot_delay": 0, "points_to_win": 2},
        }
        first = has(ask(ann, "POST", f"{here}sessions/", 201, asked), SNAPSHOT)
        table = f"sessions/{first['id']}/"
        assert (first["seq"], has(first["seats"][2], "seat name user bot")["name"]) == (1, "Tin")
        assert has(rows(ann, "me/turns/")[0], "session seats deadline url")["session"] == first["id"]
        move = has(next(each for each in first["offers"] if each["awaited"]), "id seat type label schema")
        command = command_for(move)
        assert [ask(ann, "POST", f"{table}commands/", 200, command)["seq"] for _ in range(2)] == [2, 2]
        assert ask(ann, "POST", f"{table}commands/", 409, command | {"key": "new"})["code"] == "offer_closed"
        assert ask(ann, "GET", f"{table}?at=1", 200)["offers"] == []
        has(rows(bo, f"{table}events/?after=1")[0], "id seq type seat audience withdrawn text data at")
        assert {each["seq"] for each in rows(bo, f"{table}events/?before=2")} == {1}
        has(ask(ann, "POST", f"{table}end/", 200), SNAPSHOT)
        has(rows(bo, f"{here}sessions/")[0], "id game status")

        parsed = ask(bo, "POST", "decks/parse/", 200, {"text": "2 Dash\n99999 Dash"})
        has(parsed["cards"][0], "name copies")
        assert has(parsed["problems"][0], "line message")["line"] == 2
        for resource in RESOURCES:
            assert {each["campaign"] for each in rows(ann, f"{resource}/?campaign={campaign}")} <= {campaign}
        ask(ann, "POST", "entries/", 405, {})
        has(
            ask(bo, "POST", "campaigns/import/", 201, content=ask(bo, "GET", f"{here}export/", 200)),
            "id name",
        )

        ask(ann, "DELETE", f"{here}members/fixed-bo/", 204)
        assert ask(bo, "GET", table, 404)["code"] == "not_found"
        ask(bo, "DELETE", f"tokens/{bos_token}/", 204)
        ask(bo, "GET", "me/", 401)
