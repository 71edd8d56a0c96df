"""Ranks and their words, and Level Down, which makes one worse."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.kernel import Choice, Field, Offer, Option, Question, Words
from characters.rules import likeness
from characters.rules.commands import StoryTakeLevelDown
from characters.rules.incidents import StoryLevelledDown
from characters.rules.play import Play
from characters.rules.prompts import drawback_field, optional
from characters.rules.setup import EARMARK, StoryDrawback, StorySheet
from characters.rules.state import Player, StoryLevelDown, StoryState
from characters.rules.view import StoryRank, StoryView

UNNAMED_RANK = "indescribably"
RANK_WORD_LENGTH = 40


def available(player: Player) -> int:
    """Never below nothing, though an upheld challenge can take back a Thingie that was earmarked."""
    return max(0, player.sheet.credit + player.thingies - EARMARK * player.earmarks)


def ranks_of(state: StoryState, sheet: StorySheet) -> list[StoryRank]:
    words, ranks = state.rank_words, []
    for each in state.inabilities:
        rank = sheet.ranks[each.key]
        word = words[rank - 1] if rank <= len(words) else sheet.rank_words.get(each.key) or UNNAMED_RANK
        ranks.append(StoryRank(each.key, each.name, rank, word))
    return ranks


def rank_of(state: StoryState, sheet: StorySheet, inability: str) -> StoryRank:
    return next(each for each in ranks_of(state, sheet) if each.inability == inability)


def level_down(play: Play, question: Question, command: StoryTakeLevelDown) -> None:
    state, key = play.state, command.inability
    player = state.players[question.seat]
    sheet = player.sheet
    rank = sheet.ranks[key] + 1
    word = ""
    if rank > len(state.rank_words):
        word = command.rank_word.ref if command.rank_word else UNNAMED_RANK
    text = likeness.keep(state, command.drawback)
    gained = StoryDrawback(f"level-down-{play.next_number()}", text, "level_down")
    player.earmarks += 1
    player.level_downs.append(StoryLevelDown(key, rank, word, gained.text))
    player.sheet = replace(
        sheet,
        ranks={**sheet.ranks, key: rank},
        rank_words={**sheet.rank_words, key: word} if word else sheet.rank_words,
        drawbacks=(*sheet.drawbacks, gained),
    )
    now = rank_of(state, player.sheet, key)
    play.tell(
        StoryLevelledDown(
            seat=question.seat,
            character=sheet.name,
            inability=now.name,
            rank=rank,
            word=now.word,
            drawback=gained.text,
        ),
        question.seat,
    )


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    player = view.players[seat]
    if not view.options.level_down or player.available < EARMARK or view.stage == "turn":
        return
    options = [
        Option(rank.inability, f"{rank.name}: -{rank.rank} to -{rank.rank + 1}") for rank in player.ranks
    ]
    fields: dict[str, Field] = {
        "inability": Choice(title="Gets worse", options=options),
        "drawback": drawback_field("A new Drawback"),
    }
    if any(rank.rank >= len(view.rank_words) for rank in player.ranks):
        fields["rank_word"] = Words(
            title="A word for the new rank",
            longest=RANK_WORD_LENGTH,
            required=False,
            help=f"Needed only past “{view.rank_words[-1]}”.",
        )
    yield optional(
        seat,
        "level_down",
        "Level Down",
        fields,
        help=f"Earmark {EARMARK} Thingies to get worse for good. They still count for your score.",
        rule="level-down",
    )
