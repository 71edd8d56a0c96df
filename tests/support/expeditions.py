"""An expedition over REST, whose fights can be decided without being played."""

from uuid import UUID

from campaigns.play.pipeline import sitting
from decks.rules import engine, harm, turns
from decks.rules.state import Fight
from tests.support.tables import Table, run_due


def decide_fight(child_id, put_out=(), won=True):
    """The losers and those in `put_out` fall. Scoring and the return to the parent are the site's own."""

    def strike_down(draft):
        fight = Fight.on_copy_of(draft.state, draft.dice)
        for me in fight.scene.characters:
            if me.team == int(won) or me.seat in put_out:
                harm.put_out(fight, me)
        engine.run(fight, turns.finish_if_decided(fight))
        draft.take(fight.outcome())

    with sitting(UUID(str(child_id))) as opened:
        opened.take(strike_down)
    run_due()


def choices(offer, field):
    return [each["const"] for each in offer["schema"]["properties"][field]["oneOf"]]


class Outing(Table):
    @property
    def host(self):
        return next(iter(self.people.values()))

    def to_a_fight(self):
        """From the first fork, where every way is a fight. Returns the child's table."""
        for person in self.people.values():
            for offer in self.offers(person, "vote"):
                snapshot = self.do(person, offer, choice=0)
        return Table(snapshot["child"], self.people.values())

    def win_a_fight(self, put_out=()):
        decide_fight(self.to_a_fight().id, put_out)
        return self

    def take_card(self, person, replace):
        offer = self.offer(person, "take_card")
        self.do(person, offer, card=(card := choices(offer, "card")[0]), replace=replace)
        return card

    def to_the_boss(self):
        """For one person, who wins every fight and takes nothing. Returns the id of the boss's fight."""
        snapshot = self.snapshot(self.host)
        while not (snapshot["child"] and len(snapshot["view"]["trail"]) == len(snapshot["view"]["route"])):
            if snapshot["child"]:
                decide_fight(snapshot["child"])
            elif awaited := [each for each in snapshot["offers"] if each["awaited"]]:
                args = {name: choices(awaited[-1], name)[0] for name in awaited[-1]["schema"]["required"]}
                snapshot = self.do(self.host, awaited[-1], **args)
                continue
            run_due()
            snapshot = self.snapshot(self.host)
        return snapshot["child"]

    def go_home(self):
        self.end(self.host)
        run_due()
        return self.snapshot(self.host)
