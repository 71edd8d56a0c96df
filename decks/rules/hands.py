"""How cards get into a hand and out of it."""

from collections.abc import Iterable

from campaigns.kernel import Happening
from decks.rules.cards import Stat
from decks.rules.events import FightCardRevealed, FightCardsDrawn, FightCardsLost, FightReshuffled
from decks.rules.scene import FightCharacter
from decks.rules.state import Fight


def draw(fight: Fight, me: FightCharacter, count: int) -> int:
    """Returns how many cards there were to draw."""
    if me.prone:
        count, me.prone = count // 2, False
    pile = me.unseen[:]
    for name in fight.hands[me.seat]:
        pile.remove(name)
    drawn = []
    for _ in range(count):
        if not pile:
            if not me.discards:
                break
            pile, me.discards = sorted(me.discards), []
            me.unseen = sorted(me.unseen + pile)
            fight.tell(FightReshuffled(me.seat), me.seat)
        drawn.append(pile.pop(fight.dice.below(len(pile))))
    receive(fight, me, drawn, FightCardsDrawn(me.seat, tuple(drawn)))
    return len(drawn)


def receive(fight: Fight, me: FightCharacter, names: list[str], news: Happening) -> None:
    """Into the hand. That ends a plan, which would throw the new cards away unseen."""
    fight.set_plan(me.seat, None)
    fight.hands[me.seat] += names
    me.face_down += len(names)
    if me.open_hand:
        me.face_up += [take_face_down(fight, me, name) for name in names]
    (fight.tell if me.open_hand else fight.whisper)(news, me.seat)


def take(fight: Fight, me: FightCharacter, name: str) -> str:
    """Out of the hand. A face-up copy goes first, which keeps the other a secret."""
    if name in me.face_up:
        me.face_up.remove(name)
        return name
    return take_face_down(fight, me, name)


def take_face_down(fight: Fight, me: FightCharacter, name: str) -> str:
    fight.hands[me.seat].remove(name)
    me.unseen.remove(name)
    me.face_down -= 1
    return name


def reveal(fight: Fight, me: FightCharacter, name: str, stat: Stat) -> int:
    if name not in me.face_up:
        me.face_up.append(take_face_down(fight, me, name))
    value = me.cards[name].stat(stat)
    fight.tell(FightCardRevealed(me.seat, name, stat, value), me.seat)
    return value


def best_stat(me: FightCharacter, names: Iterable[str], stat: Stat) -> int:
    return max((me.cards[name].stat(stat) for name in names), default=0)


def lose(fight: Fight, me: FightCharacter, face_up: Iterable[str], blind: int) -> None:
    lost = [take(fight, me, name) for name in face_up]
    hand = fight.hands[me.seat]
    if blind >= len(hand):
        lost += [take_face_down(fight, me, name) for name in sorted(hand)]
    else:
        lost += [take_face_down(fight, me, fight.dice.pick(hand)) for _ in range(blind)]
    if lost:
        me.discards += lost
        fight.tell(FightCardsLost(me.seat, tuple(lost)), me.seat)


def lose_hand(fight: Fight, me: FightCharacter) -> None:
    fight.set_plan(me.seat, None)
    lose(fight, me, me.face_up[:], me.face_down)


def gather(fight: Fight, me: FightCharacter) -> None:
    """Every card goes back into the deck."""
    me.unseen = sorted(me.unseen + me.face_up + me.discards)
    me.face_up, me.discards, me.face_down = [], [], 0
    fight.hands[me.seat] = []
