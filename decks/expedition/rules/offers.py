"""The open questions as offers."""

from collections.abc import Iterator
from functools import partial

from campaigns.kernel import Choice, Command, Offer, Option, Prose, Words
from decks.building.review import CardFace
from decks.expedition.rules.view import (
    ExpeditionChoiceView,
    ExpeditionHeroView,
    ExpeditionTrackView,
    ExpeditionView,
)

LONGEST_SCAR = 300


class ExpeditionVote(Command, frozen=True):
    choice: int


class ExpeditionAttempt(Command, frozen=True):
    way: int


class ExpeditionTakeCard(Command, frozen=True):
    card: str
    replace: str


class ExpeditionTakeTrack(Command, frozen=True):
    track: str
    replace: int | None = None


class ExpeditionImprove(Command, frozen=True):
    card: str


class ExpeditionRest(Command, frozen=True):
    pass


class ExpeditionDecline(Command, frozen=True):
    pass


class ExpeditionWordScar(Command, frozen=True):
    text: Prose


COMMANDS: dict[str, type[Command]] = {
    "vote": ExpeditionVote,
    "attempt": ExpeditionAttempt,
    "take_card": ExpeditionTakeCard,
    "take_track": ExpeditionTakeTrack,
    "improve": ExpeditionImprove,
    "rest": ExpeditionRest,
    "decline": ExpeditionDecline,
    "scar": ExpeditionWordScar,
}


def offers_of(view: ExpeditionView) -> list[Offer]:
    offers = []
    for seat in view.mine:
        hero = view.heroes[seat]
        if seat in view.voters:
            offers.append(_vote(view, seat))
        elif hero.choice:
            offers += _own_choice(hero, hero.choice)
    return offers


def _vote(view: ExpeditionView, seat: int) -> Offer:
    options = [Option(each.value, f"{each.title}. {each.stakes}") for each in view.options]
    label, help = "Choose the way", "The most votes win, and a coin settles a tie."
    if view.phase == "event":
        stop = view.route[len(view.trail) - 1][view.trail[-1]]
        label, help = stop.name or stop.title, stop.text or ""
    elif len(options) == 1:
        label, help = "Go on", "There is only one way from here. The party goes when everyone is ready."
    return Offer(
        seat=seat,
        type="vote",
        subject=str(view.question),
        label="Change your vote" if seat in view.voted else label,
        awaited=seat not in view.voted,
        fields={"choice": Choice(title="Your vote", options=options)},
        help=help,
        rule="events" if view.phase == "event" else "route",
    )


def _own_choice(hero: ExpeditionHeroView, choice: ExpeditionChoiceView) -> Iterator[Offer]:
    rule = {"obstacle": "obstacles", "camp": "camps", "improve": "camps", "scar": "scars"}.get(
        choice.kind, "rewards"
    )
    offer = partial(Offer, seat=hero.seat, subject=str(choice.number), awaited=True, rule=rule)
    held = [(track.name, each) for track in hero.tracks for each in track.cards]
    match choice.kind:
        case "obstacle":
            ways = [
                Option(way.value, f"{way.label} ({way.stat}, {way.chance:.0%}). {way.stakes}")
                for way in choice.ways
            ]
            help = "You draw a hand, and add its best card’s stat to a die."
            yield offer(
                type="attempt", label="Get past", fields={"way": Choice(title="How", options=ways)}, help=help
            )
            return
        case "scar":
            text = Words(title="Your scar", longest=LONGEST_SCAR, help=f"Such as: {choice.suggestion}")
            help = "It is a Drawback from now on, and earns Thingies in stories like any other."
            yield offer(type="scar", label="Word your scar", fields={"text": text}, help=help)
            return
        case "card":
            fields = {
                "card": Choice(
                    title="Take", options=[Option(card.name, _described(card)) for card in choice.cards]
                ),
                "replace": Choice(
                    title="In place of",
                    options=[Option(each.value, _described(each.card), track) for track, each in held],
                ),
            }
            yield offer(
                type="take_card",
                label="Pick a card",
                fields=fields,
                help="It replaces one of yours, for good.",
            )
        case "track" | "further_track":
            fields = {
                "track": Choice(
                    title="Take", options=[Option(each.name, _listed(each)) for each in choice.tracks]
                )
            }
            label, help = "Pick a further track", "You draw one more card each round from now on."
            if choice.kind == "track":
                mine = [Option(place, _listed(each)) for place, each in enumerate(hero.tracks)]
                fields["replace"] = Choice(title="In place of", options=mine)
                label, help = "Exchange a track", "All five cards replace five of yours, for good."
            yield offer(type="take_track", label=label, fields=fields, help=help)
        case "improve" | "camp":
            if better := [
                Option(each.value, _described(each.improved), track) for track, each in held if each.improved
            ]:
                fields = {"card": Choice(title="Card", options=better)}
                yield offer(
                    type="improve",
                    label="Improve a card",
                    fields=fields,
                    help="One copy gets better, for good.",
                )
            if choice.kind == "camp" and hero.wounds:
                yield offer(
                    type="rest", label="Remove a Wound", help="That is one useless card fewer to draw."
                )
    yield offer(type="decline", label="Keep my deck as it is")


def _described(card: CardFace) -> str:
    return f"{card.name} (speed {card.speed}). {' '.join(card.text)}".strip()


def _listed(track: ExpeditionTrackView) -> str:
    cards = ", ".join(f"{each.copies} × {each.card.name}" for each in track.cards)
    return f"{track.name}: {cards}. {track.plan}".strip()
