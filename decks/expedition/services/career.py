"""A character's expeditions, for their sheet."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.kernel.grammar import counted
from campaigns.play.wording import read_records
from characters.models import Character
from characters.services.career import Outcome, Outing
from decks.expedition.models import Homecoming, Reward

OUTCOMES: dict[str, Outcome] = {"won": "won", "lost": "lost", "turned_back": ""}


def expeditions(character: Character) -> Iterator[Outing]:
    homecomings = Homecoming.objects.filter(character=character)
    spoils = defaultdict(list)
    for reward in Reward.objects.filter(session__in=homecomings.values("session"), withdrawn=False).order_by(
        "pk"
    ):
        spoils[reward.session_id, reward.seat].append(_phrase(reward))
    for each in read_records(list(homecomings.select_related("session"))):
        # What a bot picked while it stood in for a character was never theirs to keep.
        kept = spoils[each.session_id, each.seat] if each.member_id else ()
        yield Outing(each.session, OUTCOMES[each.outcome], _summary(each), tuple(kept))


def _phrase(reward: Reward) -> str:
    gained = f"the track {reward.gained}" if reward.kind == Reward.Kind.TRACK else reward.gained
    exchanged = reward.given_up and reward.kind != Reward.Kind.IMPROVEMENT
    return f"Gained {gained}{f' for {reward.given_up}' if exchanged else ''}"


def _summary(homecoming: Homecoming) -> str:
    far = f"Got through {counted(homecoming.stops, 'stop')}"
    if homecoming.outcome == Homecoming.Outcome.TURNED_BACK:
        return f"{far}, and turned back."
    return f"{far}, and the party {homecoming.outcome} at “{homecoming.place}”."
