from collections.abc import Iterator
from typing import cast

from wicked_table_client.api import Api
from wicked_table_client.shapes import Row, Turn
from wicked_table_client.sockets import frames


class Account:
    def __init__(self, api: Api) -> None:
        self._api = api

    def get(self) -> Row:
        return cast(Row, self._api.get("me/"))

    def turns(self) -> list[Turn]:
        """The sessions that are waiting for you, the longest wait first."""
        return list(self._api.list("me/turns/"))

    def listen(self) -> Iterator[Row]:
        """The frames `turns`, `your_turn`, `table`, `table_gone` and `consent`, from all your campaigns.

        Each connection begins with how things stand, so after a break a frame may come a second time.
        """
        return frames(self._api, lambda: "me/?with=tables,consents")

    def log_out(self) -> None:
        """Revokes the token."""
        self._api.request("POST", "oauth/revoke/", json={"token": self._api.token})
