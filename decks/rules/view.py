"""What a viewer knows of a fight, with everything that a client would otherwise need the rules for."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from campaigns.kernel import who
from decks.rules import effects as fx
from decks.rules import hindrances, plan_view, plans, plays, rolls, team_turn, wording
from decks.rules.cards import CombatCard
from decks.rules.encounters import Square, square_name
from decks.rules.events import aim_text
from decks.rules.intent import FightIntent, intents
from decks.rules.plan_view import FightPlanUse, FightPlanView
from decks.rules.scene import TEAMS, FightCharacter, FightPlay, FightScene
from decks.rules.state import FightState


class FightAim(Struct, frozen=True, omit_defaults=True):
    value: str
    """What to send as `play`."""
    target: int | None = None
    to: Square | None = None
    """Where a move ends, or a slide that meets no muscle."""
    direction: str | None = None
    chance: float | None = None
    """That the acting character wins its roll, once this is played and if nothing else is."""


class FightUse(Struct, frozen=True, kw_only=True):
    """One way to use a card now. With no aims, its timing is right and it has nothing to aim at."""

    card: str
    effect: int | None
    type: str
    kind: fx.Kind
    priority: fx.Priority
    raised: bool
    title: str
    text: str
    range: tuple[Square, ...]
    aims: tuple[FightAim, ...]
    hindrance: str | None = None
    """Why it has no aims."""


class FightHand(Struct, frozen=True, kw_only=True):
    seat: int
    yours: bool
    """Otherwise a teammate is showing it."""
    face_down: tuple[str, ...]
    sealed: str | None = None
    """The card in your answer, while others are still to give theirs."""
    uses: tuple[FightUse, ...] = ()
    idle: dict[str, str] = {}
    """While you are asked about a stack or a roll: each card that is no answer to it, and why."""
    plannable: tuple[FightPlanUse, ...] = ()
    plan: FightPlanView | None = None


class FightView(Struct, frozen=True, kw_only=True):
    scene: FightScene
    hands: tuple[FightHand, ...]
    rules_text: tuple[dict[str, tuple[str, ...]], ...]
    """For each seat, the lines on each of its cards."""
    situation: str
    chance: float | None
    """That the top action wins its roll, as things stand."""
    heat: int = 0
    """What every attack adds to its roll in this round."""
    turn_order: tuple[int, ...] = ()
    """On a team's turn in a brisk fight: whoever has it, and then the others who must still play."""
    intents: tuple[FightIntent, ...] = ()
    against_bots: bool = False
    """The fight is brisk and every enemy is a built-in bot, so a hand with no answer passes by itself."""

    def hand(self, seat: int) -> list[str]:
        face_down = next(hand.face_down for hand in self.hands if hand.seat == seat)
        return [*self.scene.characters[seat].face_up, *face_down]


def view_of(state: FightState, seats: frozenset[int]) -> FightView:
    scene = state.scene
    teams = {me.team for me in scene.characters if me.seat in seats}
    open_stack = (
        scene.step in ("respond", "modify", "reveal") and scene.stack and plays.holds(scene, scene.stack[-1])
    )
    return FightView(
        scene=scene,
        hands=tuple(
            _own_hand(state, me)
            if me.seat in seats
            else FightHand(seat=me.seat, yours=False, face_down=tuple(state.hands[me.seat]))
            for me in scene.characters
            if me.seat in seats or (me.shows_hand and me.team in teams)
        ),
        rules_text=tuple({name: _lines(card) for name, card in me.cards.items()} for me in scene.characters),
        situation=situation(scene),
        chance=rolls.rounded(rolls.chance(scene, scene.stack[-1], scene.modifiers)) if open_stack else None,
        heat=scene.heat,
        turn_order=tuple(team_turn.turn_order(scene)),
        intents=tuple(intents(scene)),
        against_bots=bool(teams) and all(map(scene.against_bots, teams)),
    )


@lru_cache(maxsize=2048)
def _lines(card: CombatCard) -> tuple[str, ...]:
    return tuple(wording.rules_text(card))


def may_play(scene: FightScene, me: FightCharacter) -> bool:
    if not scene.brisk and team_turn.may_act(scene, me):
        return True
    return me.seat in scene.asking and scene.step in ("choose", "respond", "modify", "react", "soak")


def _own_hand(state: FightState, me: FightCharacter) -> FightHand:
    scene, face_down, answer = state.scene, state.hands[me.seat], state.answers.get(me.seat)
    names = me.face_up + face_down
    uses = tuple(_uses(scene, me, names)) if may_play(scene, me) else ()
    plan = state.plans.get(me.seat)
    return FightHand(
        seat=me.seat,
        yours=True,
        face_down=tuple(face_down),
        sealed=(answer.play.card if answer.play else answer.card) if answer else None,
        uses=uses,
        idle=_idle(scene, me, names, uses),
        plannable=tuple(plan_view.plannable(scene, me, names)) if plans.may_plan(scene, me) else (),
        plan=plan_view.shown(plan, scene, me, names) if plan else None,
    )


def _idle(
    scene: FightScene, me: FightCharacter, names: list[str], uses: tuple[FightUse, ...]
) -> dict[str, str]:
    if me.seat not in scene.asking or scene.step in ("prepare", "choose", "stagger"):
        return {}
    answers = [use.card for use in uses]
    if scene.step == "reveal":
        answers = rolls.worth_revealing(me, plays.roll_of(scene, me.seat), names)
    return {name: hindrances.why_idle(scene, me, me.cards[name]) for name in names if name not in answers}


def legal_plays(scene: FightScene, me: FightCharacter, names: list[str]) -> Iterator[FightPlay]:
    return (plays.reactions if scene.step in ("react", "soak") else plays.plays)(scene, me, names)


def play_value(play: FightPlay) -> str:
    """Such as `Dash/move/C4`, `Clobber/1/@2` or `Gust/1/@0:north`. A `+` marks a raised priority."""
    use = "move" if play.effect is None else play.effect + 1
    aim = square_name(play.to) if play.to else "" if play.target is None else f"@{play.target}"
    return (
        f"{play.card}/{use}{'+' if play.raised else ''}/{aim}{f':{play.direction}' if play.direction else ''}"
    )


def _uses(scene: FightScene, me: FightCharacter, names: list[str]) -> Iterator[FightUse]:
    if scene.step in ("react", "soak"):
        for play in plays.reactions(scene, me, names):
            yield _use(scene, play, [play])
        return
    for name in dict.fromkeys(names):
        card = me.cards[name]
        for use in plays.uses(scene, me, card):
            place, _, priority, raised = use
            unaimed = FightPlay(me.seat, name, place, priority, raised)
            yield _use(scene, unaimed, list(plays.aimed(scene, me, card, use)))


def _use(scene: FightScene, play: FightPlay, aimed: list[FightPlay]) -> FightUse:
    me, effect = scene.characters[play.seat], scene.effect_of(play)
    card = me.cards[play.card]
    reach: fx.Reach = getattr(effect, "reach", "self")
    title = plan_view.use_title(card, play.effect)
    in_range = [at for ring in scene.grid.rings(me.at, scene.numbers.reach(reach)) for at in ring]
    return FightUse(
        card=card.name,
        effect=play.effect,
        type=effect.type,
        kind=effect.kind,
        priority=play.priority,
        raised=play.raised,
        title=f"{title}, raised to {play.priority.replace('_', ' ')}" if play.raised else title,
        text=wording.plain_move(card) if play.effect is None else wording.body(effect, card),
        range=tuple(sorted(in_range)),
        aims=tuple(_aim(scene, each, effect) for each in aimed),
        hindrance=None if aimed else hindrances.why_no_aim(scene, me, effect),
    )


def _aim(scene: FightScene, play: FightPlay, effect: fx.Effect) -> FightAim:
    to, chance = play.to, None
    if isinstance(effect, fx.SlideEffect) and play.target is not None and play.direction:
        to = plays.slide_end(scene, scene.characters[play.target], play.direction, effect.squares)
    elif effect.kind == "modifier":
        chance = rolls.chance(scene, scene.stack[-1], [*scene.modifiers, play])
    elif effect.kind == "action" and not isinstance(effect, fx.MoveEffect):
        chance = rolls.chance(scene, play)
    return FightAim(play_value(play), play.target, to, play.direction, rolls.rounded(chance))


def situation(scene: FightScene) -> str:
    """One sentence on what is happening now."""
    if scene.step == "over":
        return "The fight is over." if scene.winner is None else f"{TEAMS[scene.winner]} has won."
    if scene.obstacles:
        obstacle = scene.obstacles[0]
        need = f"{scene.to_beat} is needed" if scene.step == "react" else f"difficulty {obstacle.difficulty}"
        return f"{obstacle.name}: {obstacle.stat}, {need}."
    if scene.step == "prepare":
        return "Those who saw it coming choose a card to start with."
    if scene.step == "choose":
        return f"{TEAMS[scene.active]} is to act{', or the round ends' if scene.passes else ''}."
    top = scene.stack[-1]
    if scene.step == "react":
        totals = " against ".join(f"{who(roll.seat)}’s {roll.total}" for roll in scene.rolls)
        return f"{top.card}: {totals}.{_as_it_stands(scene)}"
    if scene.blow and scene.step == "soak":
        return f"{scene.blow.counter or top.card} hits {who(scene.blow.on)} for {scene.blow.damage} damage."
    if scene.blow:
        return f"{who(scene.blow.on)} is staggered by {scene.blow.stagger}."
    return f"{who(top.seat)} plays {top.card}{aim_text(top, scene.effect_of(top).type)}."


def _as_it_stands(scene: FightScene) -> str:
    verdicts = {"attack": ("hits", "misses"), "hide": ("works", "fails")}
    if verdict := verdicts.get(scene.effect_of(scene.stack[-1]).type):
        return f" As it stands, it {verdict[rolls.margin(scene) <= 0]}."
    return ""
