"""Which member of a team takes its turn."""

from decks.rules.events import FightGaveWay, FightTurnTaken
from decks.rules.scene import FightCharacter, FightScene
from decks.rules.state import Fight


def must_play(scene: FightScene) -> list[int]:
    """The members of the active team who have more cards than they may hold."""
    return [me.seat for me in scene.team(scene.active) if me.hand_size > me.hold]


def in_order(scene: FightScene) -> list[int]:
    """Those who must play, with the most cards to spend first. Among equals, each round has a new leader."""
    team = [me.seat for me in scene.team(scene.active)]

    def place(seat: int) -> tuple[int, int]:
        me = scene.characters[seat]
        return me.hold - me.hand_size, (team.index(seat) - scene.round + 1) % len(team)

    return sorted(must_play(scene), key=place)


def ask_choose(scene: FightScene) -> list[int]:
    """The turn waits only for those whose answer it needs."""
    burdened = in_order(scene) if scene.brisk else must_play(scene)
    if not burdened:
        return [me.seat for me in scene.team(scene.active) if me.hand_size]
    # By post nobody races to click, and waiting for one player after another would take days.
    if scene.brisk and (not scene.by_post or scene.characters[burdened[0]].defers):
        return burdened[:1]
    return [seat for seat in burdened if not scene.characters[seat].defers] or burdened


def turn_order(scene: FightScene) -> list[int]:
    """In a brisk fight: whoever has the turn, and then the others who must still play."""
    if not (scene.brisk and scene.step == "choose" and (order := in_order(scene))):
        return []
    return [*scene.asking, *(seat for seat in order if seat not in scene.asking)]


def may_act(scene: FightScene, me: FightCharacter) -> bool:
    """Whether its team has to play, and it has a card with which to do so."""
    return scene.step == "choose" and me.team == scene.active and me.hand_size > 0 and bool(must_play(scene))


def may_take_turn(scene: FightScene, me: FightCharacter) -> bool:
    return scene.brisk and not me.defers and me.seat not in scene.asking and may_act(scene, me)


def take_turn(fight: Fight, seat: int) -> None:
    fight.tell(FightTurnTaken(seat, fight.scene.asking[0]), seat)
    fight.scene.asking = [seat]


def heirs(scene: FightScene, seat: int) -> list[int]:
    """Who would get the turn if this member gave way."""
    if scene.step != "choose":
        return []
    if not scene.brisk:
        return [each for each in must_play(scene) if each not in scene.asking]
    order = in_order(scene)
    after = order.index(seat) if seat in order else 0
    return [each for each in order[after:] + order[:after] if each not in scene.asking][:1]


def give_way(fight: Fight, seat: int) -> None:
    fight.scene.asking = heirs(fight.scene, seat)
    fight.tell(FightGaveWay(seat), seat)
