"""Plays a screenplay at a real table."""

from typing import Any

from campaigns.chronicle.services.endings import change_ending
from campaigns.first_steps.company import Performance
from campaigns.house_rules.services import rules, voting
from campaigns.models import Due
from campaigns.play.child_work import return_outcome
from campaigns.world.services.pages import write_page
from campaigns.world.services.threads import settle
from characters.demo.screenplay import Amendment, Interlude, Screenplay, ScreenplayLine, Turn
from characters.rules.state import StoryState


class Acting:
    def __init__(self, table: Performance) -> None:
        self.table = table
        self.facts: dict[str, int] = {}

    @property
    def state(self) -> StoryState:
        state: StoryState = self.table.position.state
        return state

    def perform(self, play: Screenplay) -> None:
        for line in play.opening:
            self.say("proclaim", line)
            self.keep(line, self.state.facts[-1].entry)
        while self.state.stage == "opening":
            self.table.do(self.table.position.table.waiting_for()[0], "ready")
        self.award(play.favourites)
        for turn in play.turns:
            self.take(turn)
            if turn.then:
                self.settle_with_cards(turn.then)
        self.close(play)
        for name, words in play.recaps.items():
            self.table.recap(self.table.seat(name), words)
        self.put_to_the_vote(play.amendment)
        self.write_it_up(play)

    def write_it_up(self, play: Screenplay) -> None:
        members = self.table.company.members
        change_ending(members[play.cliffhanger.by], self.table.session, cliffhanger=play.cliffhanger.text)
        for each in play.pages:
            writer = members[each.by]
            page = write_page(
                writer, None, title=each.title, kind=each.kind, aliases=each.aliases, body=each.body
            )
            if each.settled:
                settle(writer, page, each.settled)

    def say(self, type: str, line: ScreenplayLine, **args: Any) -> None:
        seat = self.table.seat(line.by)
        if line.plays_to:
            drawbacks = self.state.players[seat].sheet.drawbacks
            args["drawback"] = next(each.key for each in drawbacks if line.plays_to in each.text)
        flags = {"npc_drawback": line.plays_to_npc, "lasting": line.canon}
        self.table.do(seat, type, text=line.text, **args, **{name: on for name, on in flags.items() if on})

    def keep(self, line: ScreenplayLine, entry: int) -> None:
        self.facts[line.text] = entry
        if line.canon:
            self.table.do(self.table.seat(line.by), "pin_canon", fact=entry)

    def fact(self, words: str) -> int:
        return next(entry for text, entry in self.facts.items() if words in text)

    def award(self, favourites: list[str]) -> None:
        seats = [self.table.seat(name) for name in favourites]
        for giver in list(self.state.awards[0].pending):
            self.table.do(giver, "award", to=next(seat for seat in seats if seat != giver))

    def take(self, turn: Turn) -> None:
        table, actor = self.table, self.table.seat(turn.action.by)
        self.say("declare", turn.action, inability=turn.inability)
        for name, summons in turn.summons.items():
            table.do(table.seat(name), "summon", **summons)
        for seat in self.state.rightwards(actor):
            words = turn.hindrances.get(table.players[seat].name)
            table.do(seat, "hinder", **({"facts": [self.fact(words)]} if words else {}))
        for question in turn.interview[::2]:
            self.say("ask", question)
        if turn.strike_citing:
            table.do(actor, "strike", citing=self.fact(turn.strike_citing))
        table.company.next_faces.extend(turn.dice)
        for question, answer in zip(turn.interview[::2], turn.interview[1::2], strict=True):
            self.say("answer", answer)
            self.keep(answer, self.state.facts[-1].entry)
            if answer.accusation:
                asker = table.seat(question.by)
                table.do(asker, "call_slip", entry=self.facts[answer.text])
                table.do(actor, "accuse", whom=asker, text=answer.accusation)
        self.award([turn.best_question])
        for line in turn.consequences:
            self.say("proclaim", line)
        for line, fact in zip(turn.consequences, self.state.facts[-len(turn.consequences) :], strict=True):
            self.keep(line, fact.entry)
        self.award(turn.favourites)

    def settle_with_cards(self, interlude: Interlude) -> None:
        table, call = self.table, interlude.call
        npc = next(each.key for each in self.state.cast if each.name == interlude.npc)
        foes = {"npcs": [npc], "decks": [interlude.deck]}
        table.do(table.seat(call.by), "interlude", game="combat", stakes=call.text, **foes)
        while waiting := table.position.table.waiting_for():
            table.do(waiting[0], "agree", agree=True)
        fight = Performance(table.company, table.session.children.latest("number"), table.players)
        fight.play_out(lambda seat: fight.advice("steady", seat))
        fight.score()
        return_outcome.work(Due(session=table.session))
        table = self.table = Performance(table.company, table.session, table.players)
        mishaps = iter(interlude.mishaps)
        while self.state.interlude:
            table.do(self.state.interlude.wicked[0].holder, "proclaim", text=next(mishaps))

    def close(self, play: Screenplay) -> None:
        table = self.table
        table.end()
        while self.state.stage == "last_call":
            table.do(table.position.table.waiting_for()[0], "pass")
        self.say("suggest_rule", play.amendment.line)
        for giver, to in play.final_seven.items():
            table.do(table.seat(giver), "award", to=table.seat(to))
        for name, worse in play.level_downs.items():
            table.do(table.seat(name), "level_down", **worse)
        while waiting := table.position.table.waiting_for():
            table.do(waiting[0], "finish")
        table.score()

    def put_to_the_vote(self, amendment: Amendment) -> None:
        members = self.table.company.members
        proposal = voting.open_proposals(self.table.session.campaign_id).get()
        for line in amendment.debate:
            rules.remark(members[line.by], proposal, line.text)
        for name, vote in amendment.votes.items():
            voting.vote(members[name], proposal, vote)
