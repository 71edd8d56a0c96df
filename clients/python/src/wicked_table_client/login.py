"""The device flow of RFC 8628."""

import time
from collections.abc import Callable

from wicked_table_client.api import Api, json_of
from wicked_table_client.errors import Refused

GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
CLIENT_ID = "wicked-table-client"


def print_link(link: str, code: str) -> None:
    print(f"Open {link} and check that it shows the code {code}.", flush=True)


def token_by_device_flow(
    api: Api, name: str, scope: str, campaign: str | None, show: Callable[[str, str], None]
) -> str:
    # These go without a key, because a repeated reply would have its secret left out.
    wish = {"client_id": CLIENT_ID, "client_name": name, "scope": scope, "campaign": campaign}
    asked = json_of(api.request("POST", "oauth/device/", json=wish))
    show(asked["verification_uri_complete"], asked["user_code"])
    poll = {"client_id": CLIENT_ID, "grant_type": GRANT_TYPE, "device_code": asked["device_code"]}
    interval = asked["interval"]
    while True:
        time.sleep(interval)
        try:
            return str(json_of(api.request("POST", "oauth/token/", json=poll))["access_token"])
        except Refused as refusal:
            if refusal.code == "slow_down":
                interval += 5
            elif refusal.code != "authorization_pending":
                raise
