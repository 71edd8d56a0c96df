"""The demo's expedition. A bot makes the players' choices, so their words must suit any outcome."""

from functools import partial

from campaigns.first_steps import showcase
from campaigns.first_steps.company import Company, Performance
from campaigns.kernel import Move
from campaigns.models import Due
from campaigns.play.child_work import return_outcome
from characters.services.sheets import characters_of

SCARS = {
    "Bram": "Will not go anywhere that is described as “only a little further”",
    "Cleo": "Counts the party out loud at every corner, and always gets one more",
}


def _choose(table: Performance, seat: int) -> Move:
    move = table.advice("steady", seat)
    return Move(move.offer, {"text": [*SCARS.values()][seat]}) if move.offer.type == "scar" else move


@showcase.evening(days_ago=3)
def expedition(company: Company) -> None:
    seats = {name: {"character": characters_of(company.members[name])[0].key} for name in SCARS}
    table = company.sit_down("expedition", "A Short Cut to the Far Wall", seats, stops=6)
    table.play_out(partial(_choose, table))
    while table.position.child_wanted:
        fight = Performance(company, table.session.children.latest("number"), table.players)
        fight.play_out(partial(fight.advice, "steady"))
        fight.score()
        return_outcome.work(Due(session=table.session))
        table = Performance(company, table.session, table.players)
        table.play_out(partial(_choose, table))
    table.score()
    table.recap(
        table.seat("Bram"),
        "We did not find the far wall. We found a number of nearer ones, some of them at speed.",
    )
