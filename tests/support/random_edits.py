"""Random things that people do in a campaign. Many are refused, which is as good a trial as any."""

from datetime import timedelta

from django.utils import timezone

from campaigns.house_rules.models import HouseProposal, HouseRule
from campaigns.models import ChatLine, Text
from campaigns.world.models import Page
from characters.models import CanonFact, Character, Npc
from decks.models import Card
from tests.support.cast import Person
from tests.support.forms import fill
from tests.support.images import upload
from tests.support.tables import Table, run_due

NAMES = ("Aldo", "Old Aldo", "Troll", "Troll Bridge", "Bridge Toll", "Crown")


class RandomEdits:
    """Each of `OPEN` and `SECRET` names a method. What `SECRET` ones do is for Ann's eyes alone."""

    REWORDINGS = ("hide", "mend", "rename")
    OPEN = (
        *REWORDINGS,
        "move",
        "move",
        "undo",
        "add",
        "edit",
        "delete",
        "page",
        "page",
        "reveal",
        "chat",
        "vote",
    )
    SECRET = ("secret_page", "secret_picture", "star")

    def __init__(self, campaign, rng):
        self.campaign, self.rng, self.here = campaign, rng, f"campaigns/{campaign.pk}"
        self.people = self.ann, *_ = [Person(name, campaign) for name in ("ann", "bo", "cy")]
        for person in self.people:
            person.api.post("characters/roll/", {"campaign": campaign.pk})
        self.story = Table.start("story", *self.people, pace="post")
        for _ in self.people:
            self.move()

    def do(self, names):
        getattr(self, name := self.rng.choice(names))()
        run_due()
        return name

    def anyone(self):
        return self.rng.choice(self.people)

    def words(self):
        return f"{self.rng.choice(NAMES)} wants {self.rng.randrange(3)}"

    def one(self, rows):
        return self.rng.choice(list(rows.order_by("pk")) or [None])

    def move(self):
        if not (waiting := self.story.snapshot(self.ann)["waiting_for"]):
            return
        person = self.people[self.rng.choice(waiting)]
        offer = self.rng.choice([each for each in self.story.offers(person) if each["awaited"]])
        args = fill(offer["schema"], self.rng)
        self.story.do(person, offer, **args | ({"text": self.words()} if "text" in args else {}))

    def undo(self):
        asker = self.anyone()
        for person, kind in ((asker, "table.undo"), *((each, "table.consent") for each in self.people)):
            for offer in self.story.offers(person, kind):
                self.story.do(person, offer, **({"agree": True} if kind == "table.consent" else {}))

    def _text(self):
        return self.one(
            Text.objects.filter(session__campaign=self.campaign, public=True, author__number__lte=3)
        )

    def hide(self):
        text, rule = self._text(), self.one(HouseRule.objects.filter(campaign=self.campaign))
        self.ann.api.patch(f"sessions/{text.session_id}/texts/{text.number}/", {"hidden": not text.hidden})
        if rule:
            self.ann.api.patch(f"house-rules/{rule.pk}/", {"hidden": not rule.hidden})

    def mend(self):
        text = self._text()
        author = self.people[text.author.number - 1]
        author.api.patch(f"sessions/{text.session_id}/texts/{text.number}/", {"words": self.words()})

    def rename(self):
        username = self.anyone().user.username
        self.ann.api.patch(f"{self.here}/members/{username}/", {"name": username + self.rng.choice("12")})

    def add(self):
        path, body = self.rng.choice(
            [
                ("canon/", {"text": self.words()}),
                ("npcs/", {"name": self.rng.choice(NAMES), "drawback": "Hums"}),
                ("cards/", {"name": self.words(), "speed": 1}),
                ("house-rules/", {"words": self.words()}),
            ]
        )
        assert self.anyone().api.post(path, {"campaign": self.campaign.pk, **body}).status_code < 500
        self.anyone().api.post(f"{self.here}/evenings/", {"starts_at": timezone.now() + timedelta(days=7)})

    def _authored(self):
        kinds = [("canon", CanonFact, "text"), ("npcs", Npc, "name"), ("characters", Character, "name")]
        path, model, column = self.rng.choice([*kinds, ("cards", Card, "name"), ("pages", Page, "title")])
        rows = model.objects.filter(campaign=self.campaign, **({"builtin": False} if model is Card else {}))
        return f"{path}/{getattr(self.one(rows), 'pk', 0)}/", column

    def edit(self):
        path, column = self._authored()
        self.ann.api.patch(path, {column: self.rng.choice(NAMES)})
        CanonFact.objects.filter(campaign=self.campaign).update(text=self.words())

    def delete(self):
        self.ann.api.delete(self._authored()[0])

    def _page(self):
        body = f"{self.rng.choice(['', '!'])}[[{self.rng.choice(NAMES)}]] and {self.words()}"
        return {"title": self.rng.choice(NAMES), "body": body, "kind": self.rng.choice(["place", "thread"])}

    def page(self):
        self.anyone().api.post("pages/", {"campaign": self.campaign.pk, **self._page()})

    def reveal(self):
        if page := self.one(Page.objects.filter(author=self.ann.member, figure="")):
            self.ann.api.patch(f"pages/{page.pk}/", {"secret": not page.secret})

    def chat(self):
        where = self.rng.choice([f"{self.here}/", self.story.path])
        self.anyone().api.post(f"{where}chat/", {"words": self.words()})
        line = self.one(ChatLine.objects.filter(member__campaign=self.campaign))
        self.ann.api.patch(f"{where}chat/{line.pk}/", {"hidden": not line.hidden})

    def vote(self):
        if proposal := self.one(HouseProposal.objects.filter(rule__campaign=self.campaign, status="open")):
            self.anyone().api.post(f"house-rules/proposals/{proposal.pk}/vote/", {"vote": "yea"})

    def secret_page(self, **more):
        fields = {"campaign": self.campaign.pk, "secret": True, **self._page(), **more}
        page = self.one(Page.objects.filter(campaign=self.campaign, secret=True))
        if page is None or self.rng.random() < 0.5:
            assert self.ann.api.post("pages/", fields).status_code == 201
        elif self.rng.random() < 0.7:
            assert self.ann.api.patch(f"pages/{page.pk}/", fields).status_code == 200
        else:
            assert self.ann.api.delete(f"pages/{page.pk}/").status_code == 204

    def secret_picture(self):
        self.secret_page(picture=upload(self.ann, f"{self.rng.random()}.png")["id"])

    def star(self):
        stars = {"stars": [self.rng.randint(1, 3)]}
        assert self.ann.api.put(f"{self.story.path}seats/0/private/", stars).status_code == 200
