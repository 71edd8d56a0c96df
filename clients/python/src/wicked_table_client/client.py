from collections.abc import Callable
from typing import Self

from wicked_table_client.account import Account
from wicked_table_client.api import Api
from wicked_table_client.errors import Refused
from wicked_table_client.login import print_link, token_by_device_flow
from wicked_table_client.resources import Campaigns, Resource
from wicked_table_client.retries import logger
from wicked_table_client.sessions import Sessions
from wicked_table_client.shapes import Choose


class Client:
    """One account on one site. A request that fails is tried again for `patience` seconds."""

    def __init__(self, site: str, token: str = "", *, patience: float = 60) -> None:
        self.api = Api(site, token, patience)
        self.account = Account(self.api)
        self.campaigns = Campaigns(self.api, "campaigns")
        self.sessions = Sessions(self.api)
        self.pages = self.resource("pages")
        self.characters = self.resource("characters")
        self.decks = self.resource("decks")

    @classmethod
    def login(
        cls,
        site: str,
        name: str,
        *,
        scope: str = "read play",
        campaign: str | None = None,
        show: Callable[[str, str], None] = print_link,
    ) -> Self:
        """Gives `show` a link and a code, and waits until the player has approved the app of that name."""
        client = cls(site)
        client.api.token = token_by_device_flow(client.api, name, scope, campaign, show)
        return client

    @property
    def token(self) -> str:
        return self.api.token

    def resource(self, path: str) -> Resource:
        """Any list of the API, such as `entries` or `house-rules/proposals`."""
        return Resource(self.api, path)

    def play(self, choose: Choose) -> None:
        """Plays every table at which you are seated, now or later, and never returns."""
        api = self.api.tireless()
        account, sessions = Account(api), Sessions(api)

        def move(session: str) -> bool:
            try:
                return sessions.move(session, choose)
            except Refused as refusal:
                if refusal.status == 401 or refusal.status >= 500:
                    raise
                logger.error("Passing over session %s for now: %s", session, refusal)
                return False

        for frame in account.listen():
            moved = frame["type"] == "turns" and frame["turns"]
            # Each table gets one move in a round, so that none can keep the others waiting.
            while moved:
                moved = [turn for turn in account.turns() if move(turn["session"])]

    def close(self) -> None:
        self.api.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
