"""Random legal cards, decks and fights, and the checks that must hold through all of them."""

from collections import Counter
from typing import Literal, get_args, get_origin

import msgspec
from msgspec.structs import replace

from campaigns.kernel import clone
from decks.rules import checks, library
from decks.rules import effects as fx
from decks.rules.cards import CardCopies, Combatant, CombatCard, of_tracks
from decks.rules.scene import FightNumbers
from decks.rules.setup import Entrant, FightSetup, meeting
from decks.rules.state import PASS, Answer, FightPlan, FightPlanStep

NAMES = ["R&D / #87?", "Пещера", "<b>Al</b>", "a/1/@0", "a", "🐐"]


def random_effect(rng):
    kind = rng.choice([*fx.EFFECT_TYPES.values(), fx.AttackEffect, fx.AttackEffect])
    values = {}
    for field in msgspec.structs.fields(kind):
        if field.name in kind.limits:
            values[field.name] = rng.randint(*kind.limits[field.name])
        elif get_origin(field.type) is Literal:
            values[field.name] = rng.choice(get_args(field.type))
        elif field.type is bool:
            values[field.name] = rng.random() < 0.3
        else:
            values[field.name] = tuple(rng.sample(get_args(fx.RollKind), 3))
    if values.get("inflicts", "stagger") != "stagger":
        values["stagger"] = 0
    return kind(**values)


def random_card(name, rng):
    while True:
        card = CombatCard(
            name=name,
            perception=rng.randrange(4),
            muscle=rng.randrange(4),
            speed=rng.randrange(4),
            jump=rng.random() < 0.2,
            effects=tuple(random_effect(rng) for _ in range(rng.randint(1, 3))),
        )
        if not checks.card_problems(card):
            return card


def random_deck(rng, custom):
    stats = {"luck": rng.randrange(6), "armor": rng.randrange(2), "hold": rng.randrange(3)}
    if not custom:
        return of_tracks("Mixed", *rng.sample(list(library.TRACKS.values()), rng.randint(1, 5)), **stats)
    counts = Counter(rng.choices(NAMES, k=5 * rng.randint(1, 4)))
    cards = tuple(CardCopies(random_card(name, rng), copies) for name, copies in counts.items())
    return Combatant(name="Custom", cards=cards, **stats)


def random_setup(rng, custom, tempo="classic"):
    if rng.random() < 0.3:
        party = [Entrant(random_deck(rng, custom), 0) for _ in range(rng.randint(1, 2))]
        setup = meeting(
            party,
            rng.choice(list(library.ENCOUNTERS.values())),
            rng.random() < 0.5 if tempo == "brisk" else False,
            tempo,
        )
    else:
        # Close quarters, so that random players come to blows.
        squares = rng.sample([(x, y) for x in range(3, 6) for y in range(2, 4)], rng.randint(2, 4))
        entrants = tuple(
            Entrant(random_deck(rng, custom), seat % 2, at, seat > 2) for seat, at in enumerate(squares)
        )
        setup = FightSetup(entrants=entrants, ambush=rng.choice([None, 0, 1]), tempo=tempo)
    return replace(setup, numbers=FightNumbers(melee=rng.choice([1, 3])))


def random_plan(view, seat, rng):
    """Made as a page makes one: from the steps that the view lists, and any square of the floor."""
    hand = next(hand for hand in view.hands if hand.seat == seat)
    cards, steps = rng.sample(view.hand(seat), rng.randint(0, len(view.hand(seat)))), []
    for card in cards:
        use = rng.choice([use for use in hand.plannable if use.card == card])
        aim = rng.choice(use.aims)
        step = {"card": card, "effect": use.effect, "target": aim.target, "direction": aim.direction}
        if use.type == "move" and aim.target is None:
            step["to"] = rng.choice([None, *sorted(view.scene.grid.floor)])
        steps.append(step)
    return {"steps": steps}


def conservation(setup):
    def conserved(state):
        scene = state.scene
        for me, entrant, hand in zip(scene.characters, setup.entrants, state.hands, strict=True):
            deck = Counter({entry.card.name: entry.copies for entry in entrant.who.cards})
            assert Counter(me.unseen + me.face_up + me.played + me.discards) == deck
            assert len(hand) == me.face_down
            assert Counter(hand) <= Counter(me.unseen)
            assert me.unseen == sorted(me.unseen), "the order of the unseen cards could tell a story"
            assert 0 <= me.luck <= me.full_luck
            assert me.planned == (me.seat in state.plans)
        squares = [me.at for me in scene.standing()]
        assert len(set(squares)) == len(squares)
        assert set(squares) <= scene.grid.floor

    return conserved


def scramble(state, viewer, rng):
    """Deal every hand that the viewer may not see afresh, and change every sealed answer and plan."""
    other = clone(state)
    teams = {state.scene.characters[seat].team for seat in viewer}
    for me in other.scene.characters:
        if me.seat not in viewer and me.seat in other.answers:
            other.answers[me.seat] = rng.choice([PASS, Answer(card=rng.choice(list(me.cards)))])
        if me.seat not in viewer and me.planned:
            other.plans[me.seat] = FightPlan(steps=(FightPlanStep(card=rng.choice(list(me.cards))),))
        if me.seat not in viewer and not (me.shows_hand and me.team in teams):
            other.hands[me.seat] = rng.sample(me.unseen, me.face_down)
    return other
