"""Winds an expedition on a real server forward to a kind of question, without fighting its fights."""

from itertools import product
from uuid import UUID

from campaigns.kernel import ChildEnded
from campaigns.play.pipeline import sitting
from decks.expedition.rules import journey as road
from decks.expedition.rules import rewards
from decks.expedition.rules.state import Journey

ASKED_AT = {
    "fork": "fight",
    "event": "event",
    "obstacle": "obstacle",
    "improve": "obstacle",
    "camp": "camp",
    "card": "fight",
    "track": "elite",
    "further_track": "boss",
    "scar": "boss",
}


def a_path_through(route, kind):
    for lanes in product(*(range(len(row)) for row in route)):
        stops = [row[lane] for row, lane in zip(route, lanes, strict=True)]
        joined = all(lane in stop.exits for stop, lane in zip(stops, lanes[1:], strict=False))
        if joined and kind in [stop.kind for stop in stops]:
            return lanes
    raise AssertionError(f"no way leads to a stop of the kind {kind}")


def question_of(state):
    """What the first hero is being asked."""
    pending = state.heroes[0].pending
    return pending[0].kind if pending else state.phase


def wind_on(draft, wanted):
    """The party wins every fight, but for the one that is to leave a scar. The first hero always falls."""
    journey = Journey.on_copy_of(draft.state, draft.dice)
    state = journey.state
    path = a_path_through(state.route, ASKED_AT[wanted])
    while question_of(state) != wanted or (wanted == "fork" and len(state.trail) < 2):
        if state.phase == "fight":
            lost = wanted == "scar" and state.stop.kind == "boss"
            winners, beaten = ((), state.party) if lost else (state.party, (0,))
            ended = ChildEnded(
                number=state.fights, called_off=False, played=state.party, winners=winners, beaten=beaten
            )
            road.end_fight(journey, ended)
        elif state.phase == "choices":
            for hero in state.heroes:
                if hero.pending and hero.pending[0].kind == "obstacle" and wanted == "improve":
                    rewards.owe(hero, "improve")
                elif hero.pending and hero.pending[0].kind == "card":
                    given_up = hero.tracks[0].cards[-1].name
                    rewards.take_card(journey, hero, hero.pending[0].cards[0].name, 0, given_up)
                hero.pending = hero.pending[1:]
            # An event may have healed the first hero, who is to be offered a rest at a camp.
            state.heroes[0].wounds = max(1, state.heroes[0].wounds)
        else:
            state.votes = dict.fromkeys(state.voters, path[len(state.trail)] if state.phase == "fork" else 0)
        road.advance(journey)
    draft.take(journey.outcome())


def main(sessions):
    for wanted, session in sessions.items():
        with sitting(UUID(session)) as opened:
            opened.take(lambda draft, wanted=wanted: wind_on(draft, wanted))
