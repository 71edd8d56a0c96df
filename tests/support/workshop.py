"""Making cards, tracks, decks and encounters through the API, by name."""

from django.apps import apps

from campaigns.models import Campaign
from campaigns.row_lookup import row_where
from decks.services import built_ins

ARENA = ["A...", "....", "....", "...B"]


class Workshop:
    def __init__(self, person):
        self.api = person.api
        self.campaign = str(person.member.campaign_id)

    def all(self, kind, **query):
        return self.api.get(f"{kind}/", {"campaign": self.campaign, **query}).json()["results"]

    def id(self, kind, name):
        built_ins.stock(Campaign.objects.filter(pk=self.campaign))
        model = apps.get_model("decks", kind.removesuffix("s"))
        return row_where(model, campaign=self.campaign, name=name).pk

    def post(self, path, **body):
        return self.api.post(f"{path}/", {"campaign": self.campaign, **body})

    def make(self, kind, **body):
        reply = self.post(kind, **body)
        assert reply.status_code == 201, reply.content
        return reply.json()

    def tracks(self, *names):
        return [self.id("tracks", name) for name in names]

    def copies(self, cards):
        return [{"card": self.id("cards", name), "copies": copies} for name, copies in cards.items()]

    def deck(self, *tracks, name="Duelist", **more):
        return self.make("decks", name=name, tracks=self.tracks(*tracks), **more)

    def fiery_deck(self):
        """A card, a track of it, and a deck of that."""
        card = self.make("cards", name="Fireball", speed=5, effects=[{"type": "attack", "reach": "ranged"}])
        track = self.make("tracks", name="Fire", cards=self.copies({"Fireball": 3, "Dash": 2}))
        return card, track, self.deck("Fire", "Shield", "Grit")
