"""What the hell are you doing?!: the round of questions and answers."""

from collections.abc import Iterator

from campaigns.kernel import Offer, Question, who
from characters.rules import awards, claims, facts, pool, quirks
from characters.rules.commands import StoryAnswer, StoryNod, StorySay
from characters.rules.events import StoryAnswered, StoryAsked, StoryPassed
from characters.rules.play import Play
from characters.rules.prompts import awaited, optional, spoken
from characters.rules.state import StoryLine, StoryQuestionRound, StoryTurn
from characters.rules.view import StoryAnswering, StoryView, StoryWait, number


def _asked(turn: StoryTurn, entry: int) -> tuple[StoryQuestionRound, StoryLine]:
    return next((each, line) for each in turn.rounds for line in each.asked if line.entry == entry)


def ask(play: Play, question: Question, command: StorySay) -> None:
    questions = play.turn.rounds[number(question)]
    line = play.write(question.seat, command.text.ref)
    questions.to_ask.remove(line.seat)
    questions.asked.append(line)
    questions.unanswered.append(line.entry)
    if play.state.together:
        askers, seats = {each.entry: each.seat for each in questions.asked}, len(play.state.players)
        questions.unanswered.sort(key=lambda entry: (questions.answerer - askers[entry]) % seats)
    play.tell(StoryAsked(**play.placing(line, questions.answerer), answerer=questions.answerer), line.seat)


def ask_nothing(play: Play, question: Question, command: StoryNod | None = None) -> None:
    play.turn.rounds[number(question)].to_ask.remove(question.seat)
    play.tell(StoryPassed(question.seat, "ask"), question.seat)


def answer(play: Play, question: Question, command: StoryAnswer) -> None:
    questions, asked = _asked(play.turn, number(question))
    line = play.write(question.seat, quirks.with_supplied_words(play, question.seat, command.text))
    questions.unanswered.remove(asked.entry)
    play.state.players[line.seat].answers += 1
    facts.establish(play, line, "answer", command.lasting)
    placing = play.placing(line, asked.seat)
    play.tell(
        StoryAnswered(**placing, question=asked.entry, asker=asked.seat, lasting=command.lasting), line.seat
    )
    quirks.listen(play, line, command.text)
    claims.claim(play, line, command)


def answer_nothing(play: Play, question: Question) -> None:
    questions, asked = _asked(play.turn, number(question))
    questions.unanswered.remove(asked.entry)
    play.state.relay = None
    play.tell(StoryPassed(question.seat, "answer"), question.seat)


def skip_the_absent(play: Play) -> None:
    for questions in play.turn.rounds:
        questions.to_ask = play.state.only_present(questions.to_ask)
        if questions.answerer not in play.state.present:
            questions.to_ask, questions.unanswered = [], []


def open_award(play: Play, questions: StoryQuestionRound) -> None:
    questions.awarded = True
    givers = None if play.state.options.everyone_awards else [questions.answerer]
    awards.open_round(play, "question", questions.asked, givers=givers, answerer=questions.answerer)


def asking(turn: StoryTurn, index: int) -> list[StoryWait]:
    return [StoryWait(seat, "ask", f"ask:{turn.number}:{index}") for seat in turn.rounds[index].to_ask]


def answering(questions: StoryQuestionRound) -> list[StoryWait]:
    return [StoryWait(questions.answerer, "answer", f"answer:{entry}") for entry in questions.unanswered]


def under_way(turn: StoryTurn, waits: list[StoryWait]) -> StoryAnswering | None:
    if (wait := next((each for each in waits if each.type == "answer"), None)) is None:
        return None
    behind = (entry for each in turn.rounds for entry in each.unanswered if entry != number(wait))
    return StoryAnswering(wait.seat, _asked(turn, number(wait))[1], [_asked(turn, n)[1] for n in behind])


def ask_offer(view: StoryView, wait: StoryWait) -> Offer:
    assert view.turn is not None
    answerer = view.players[view.turn.rounds[number(wait)].answerer]
    return awaited(
        wait,
        f"What the hell are you doing, {answerer.name}?!",
        {"text": spoken("Your question")},
        help="Ask about the action. The answer becomes a fact, and the best question earns a Thingie.",
        rule="questions",
    )


def answer_offer(view: StoryView, wait: StoryWait) -> Offer:
    assert view.turn is not None
    _, asked = _asked(view.turn, number(wait))
    help = "Your answer is a proclamation. The best answers of the session earn the final seven."
    last = view.answering and not view.answering.next
    if (
        last
        and not view.turn.frozen
        and wait.seat == view.turn.seat
        and pool.can_strike(view.facts, view.turn)
    ):
        help = "The dice are rolled after this answer, so first strike any that you can."
    return awaited(
        wait,
        f"{who(asked.seat)} asks: {asked.text}",
        {
            "text": spoken("Your answer", preview=view.together),
            **claims.claim_fields(view, wait.seat, active=wait.seat == view.turn.seat, answer=True),
            **facts.lasting_field(view),
        },
        help=help,
        rule="questions",
    )


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    for wait in view.waits:
        if wait.seat == seat and wait.type == "ask":
            yield optional(
                seat, "pass", "No question", subject=wait.subject, help="You may pass.", rule="questions"
            )
