from tests.support.cast import Api
from tests.support.client import PASSWORD


def signed_up(nobody, username):
    login = {"username": username, "password": PASSWORD}
    assert nobody.post("accounts/", login).status_code == 201
    return Api(HTTP_AUTHORIZATION=f"Bearer {nobody.post('tokens/', login | {'name': 'cli'}).json()['token']}")


def test_two_strangers_meet_in_a_campaign_by_the_api_alone(nobody):
    una, vic = signed_up(nobody, "una"), signed_up(nobody, "vic")
    campaign = una.post("campaigns/", {"name": "Deep Down"}).json()
    invite = una.post(f"campaigns/{campaign['id']}/invites/").json()

    assert invite["url"] == f"http://testserver/join/{invite['code']}/"
    assert vic.post(f"invites/{invite['code']}/accept/").status_code == 200
    assert vic.get("me/").json() == {"username": "vic", "name": "vic", "guest": False, "email": ""}
    listed = vic.get("campaigns/").json()
    assert [(each["name"], each["role"]) for each in listed["results"]] == [("Deep Down", "player")]
    members = vic.get(f"campaigns/{campaign['id']}/members/").json()["results"]
    assert [(each["username"], each["role"]) for each in members] == [("una", "owner"), ("vic", "player")]


def test_a_new_account_starts_a_campaign_that_already_has_a_link_to_send(client, db):
    form = {"username": "Una", "password": PASSWORD}
    assert client.post("/accounts/signup/?next=/campaigns/new/", form).url == "/campaigns/new/"
    front = client.post("/campaigns/new/", {"name": "Deep Down"}, follow=True)
    assert front.context["invite_url"] in front.text

    client.post("/accounts/logout/")
    assert "Start a campaign" in client.get("/").text
    home = client.post("/accounts/login/", {"login": "una", "password": PASSWORD}, follow=True)
    assert "Deep Down" in home.text
