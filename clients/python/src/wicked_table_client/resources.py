"""The areas of the API that are lists of rows."""

from collections.abc import Collection, Iterator
from typing import Any, cast

from wicked_table_client.api import Api
from wicked_table_client.mirror import Mirror
from wicked_table_client.shapes import Row


class Resource:
    def __init__(self, api: Api, path: str) -> None:
        self._api, self._path = api, f"{path.strip('/')}/"

    def list(self, **filters: Any) -> Iterator[Row]:
        return self._api.list(self._path, **filters)

    def get(self, id: int | str, /) -> Row:
        return cast(Row, self._api.get(f"{self._path}{id}/"))

    def make(self, **fields: Any) -> Row:
        return cast(Row, self._api.post(self._path, **fields))

    def change(self, id: int | str, /, **fields: Any) -> Row:
        return cast(Row, self._api.patch(f"{self._path}{id}/", **fields))

    def delete(self, id: int | str, /) -> None:
        self._api.delete(f"{self._path}{id}/")


class Campaigns(Resource):
    def members(self, campaign: str) -> Iterator[Row]:
        return self._api.list(f"campaigns/{campaign}/members/")

    def invite(self, campaign: str, role: str = "player", **terms: Any) -> Row:
        return cast(Row, self._api.post(f"campaigns/{campaign}/invites/", role=role, **terms))

    def join(self, code: str) -> Row:
        return cast(Row, self._api.post(f"invites/{code}/accept/"))

    def add_bot(self, campaign: str, name: str) -> Row:
        """A bot account's `username` and `token`."""
        return cast(Row, self._api.post(f"campaigns/{campaign}/bots/", name=name))

    def say(self, campaign: str, words: str) -> Row:
        return cast(Row, self._api.post(f"campaigns/{campaign}/chat/", words=words))

    def search(self, campaign: str, words: str) -> Iterator[Row]:
        return self._api.list(f"campaigns/{campaign}/search/", q=words)

    def export(self, campaign: str) -> bytes:
        """The campaign's archive, which is a zip."""
        return self._api.request("GET", f"campaigns/{campaign}/export/").content

    def mirror(self, campaign: str, only: Collection[str] | None = None) -> Mirror:
        """A copy of all that you may read in the campaign, or of `only` those resources."""
        return Mirror(self._api, campaign, only)
