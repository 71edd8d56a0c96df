from urllib.parse import urlencode

from campaigns.grants.services.asking import GRANT_TYPE
from tests.permissions.declaring import ACCOUNT, ANYONE, MARKUP, Route
from tests.support.cast import Api

APP = {
    "response_type": "code",
    "client_id": "lantern",
    "redirect_uri": "https://lantern.example/back",
    "code_challenge": "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
    "code_challenge_method": "S256",
}


def started():
    return Api().post("oauth/device/", {"client_id": "lantern", "client_name": MARKUP}).json()


def code(w):
    return {"user_code": started()["user_code"]}


def approved(w):
    asked = started()
    w.bo.api.post(f"oauth/requests/{asked['user_code']}/", {"approve": True})
    return {"grant_type": GRANT_TYPE, "client_id": "lantern", "device_code": asked["device_code"]}


YES = {"do": "approve", "scopes": "read"}
ROUTES = {
    "oauth_metadata": Route(GET=ANYONE),
    "connect": Route(GET=ACCOUNT, POST=ACCOUNT, query=code, body=YES),
    "authorize": Route(GET=ACCOUNT, POST=ACCOUNT, query=APP | {"client_name": MARKUP}, body=YES),
    "api:oauth_device": Route(POST=ANYONE, body={"client_id": "lantern"}),
    "api:oauth_token": Route(POST=ANYONE, body=approved),
    "api:oauth_revoke": Route(POST=ANYONE, body={"token": "one that has gone already"}),
    "api:oauth_request": Route(GET=ACCOUNT, POST=ACCOUNT, args=code, body={"approve": True}),
    "api:oauth_authorizations": Route(POST=ACCOUNT, body={"approve": True, "query": urlencode(APP)}),
}
