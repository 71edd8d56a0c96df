"""Builds a view, field by field."""

from characters.rules import (
    attendance,
    declaring,
    flow,
    interludes,
    openers,
    questions,
    quirks,
    tribal,
    turns,
)
from characters.rules.odds import odds
from characters.rules.ranks import available, ranks_of
from characters.rules.state import AwardRound, Challenge, StoryState
from characters.rules.view import (
    StoryAwardView,
    StoryChallengeView,
    StoryHesitation,
    StoryPlayerView,
    StorySealed,
    StoryView,
)


def view_of(state: StoryState, seats: frozenset[int]) -> StoryView:
    waits, turn, options = flow.waits(state), state.turn, state.options
    live, floor_is_open = state.pace == "live", flow.floor_is_open(state)
    hesitator = quirks.hesitator(state, waits)
    callers = [] if hesitator is None else state.rightwards(hesitator)
    return StoryView(
        seats=sorted(seat for seat in seats if seat < len(state.players)),
        setting=state.setting,
        inabilities=state.inabilities,
        rank_words=state.rank_words,
        options=options,
        pace=state.pace,
        stage=state.stage,
        phase=turns.phase(state, turn) if turn else None,
        ending=state.ending,
        closing_turn_offered=state.closing_turn_offered,
        halted=attendance.too_few(state),
        scene=state.scene,
        turns=state.turns,
        lap=state.opening.lap if state.opening else None,
        players=[_player(state, seat) for seat in range(len(state.players))],
        cast=state.cast,
        facts=state.facts,
        ready=state.ready,
        floor=state.floor,
        may_declare=declaring.eligible(state) if floor_is_open else [],
        turn=turn,
        odds=odds(turn.pool, options.die_sides, options.exploding_faces) if turn else None,
        awards=[_awards(each, seats) for each in state.awards],
        claims=state.claims,
        challenges=[_challenge(state, each) for each in state.challenges],
        doubts=state.doubts,
        relay=state.relay,
        hesitation=StoryHesitation(hesitator, callers[0]) if callers and hesitator is not None else None,
        slips=state.slips,
        map=tribal.map_view(state, waits) if state.map else None,
        waits=waits,
        together=state.together,
        answering=questions.under_way(turn, turns.waits(state, turn)) if turn and live else None,
        sealed=[
            StorySealed(each.die, each.seat, each.text if each.seat in seats else None)
            for each in state.sealed
        ],
        openers=openers.for_seats(state, seats),
        interlude=state.interlude,
        interlude_choices=state.interlude_choices
        if floor_is_open and interludes.may_be_called(state)
        else None,
    )


def _player(state: StoryState, seat: int) -> StoryPlayerView:
    player = state.players[seat]
    sheet = player.sheet
    return StoryPlayerView(
        seat=seat,
        character=sheet.key,
        name=sheet.name,
        race=sheet.race,
        character_class=sheet.character_class,
        ranks=ranks_of(state, sheet),
        drawbacks=sheet.drawbacks,
        quirk=sheet.quirk,
        letter=sheet.letter,
        thingies=player.thingies,
        credit=sheet.credit,
        earmarks=player.earmarks,
        available=available(player),
        turns=player.turns,
        attendance=player.attendance,
        owes_rule_change=player.owes_rule_change,
        tokens=len(tribal.tokens_in_hand(state, seat)) if state.map else None,
    )


def _awards(awards: AwardRound, seats: frozenset[int]) -> StoryAwardView:
    return StoryAwardView(
        number=awards.number,
        kind=awards.kind,
        turn=awards.turn,
        nominees=awards.nominees,
        lines=awards.lines,
        pending=awards.pending,
        yours=[gift for gift in awards.gifts if gift.giver in seats],
    )


def _challenge(state: StoryState, challenge: Challenge) -> StoryChallengeView:
    return StoryChallengeView(
        number=challenge.number,
        kind="stretch" if challenge.claim else "contradiction",
        challenger=challenge.challenger,
        author=challenge.author,
        entry=challenge.entry,
        text=challenge.text,
        grounds=challenge.grounds,
        pending=state.only_present(list(challenge.ballot.pending)),
    )
