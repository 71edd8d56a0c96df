"""The demo's race. Bots choose the players' moves and votes; the notes are written for them."""

from contextlib import suppress

from boards.rules.language import AddClause, NoteEffect, NoteRule, NoteWho, NoteZone, OnClause, SetClause
from boards.rules.samples import NoteSample
from boards.rules.vetting import enacted
from campaigns.first_steps import showcase
from campaigns.first_steps.company import Company
from campaigns.kernel import Move, Refusal, Text
from characters.services.sheets import characters_of

TEMPERAMENTS = ("steady", "trickster", "sprinter", "steady")
NOTES = (
    NoteSample("tea", "That is my tea. Go round.", (AddClause("wall", ("2,-1",)),)),
    NoteSample("sorry", "Every capture must be followed by a sincere apology, with eye contact"),
    NoteSample(
        "soup",
        "The centre is soup now. I have said that I am sorry.",
        (OnClause("enter", (NoteEffect("that_piece_home"),), NoteZone("centre")),),
    ),
    NoteSample("work", "Some of us have work in the morning", (SetClause("moves", 10),)),
    NoteSample("shortcut", "The Long Shortcut", (AddClause("portal", ("3,0", "-3,0")),)),
    NoteSample("success", "Success is very tiring", (SetClause("moves", 6, NoteWho("leader")),)),
)


@showcase.evening(days_ago=21)
def race(company: Company) -> None:
    seats = {name: {"character": characters_of(company.members[name])[0].key} for name in showcase.PLAYERS}
    table = company.sit_down("board", "A Quick One Before Supper", seats, points_to_win=3)
    notes = list(NOTES)

    def choose(seat: int) -> Move:
        offers = {offer.type: offer for offer in table.offers(seat)}
        if "propose" not in offers:
            return table.advice(TEMPERAMENTS[seat], seat)
        position = table.position.view([seat]).position
        for note in notes:
            # A piece may be standing where a note wants to build.
            with suppress(Refusal):
                enacted(position, NoteRule(Text(""), note.clauses), seat, 0)
                notes.remove(note)
                return Move(offers["propose"], note.args())
        return Move(offers["decline"], {})

    table.play_out(choose)
    winner = table.score()[0]
    table.recap(
        winner, "A victory for patience, foresight and being nearest. I should like to thank the tea."
    )
    table.recap(
        (winner + 1) % len(seats),
        "I have been asked to record that it was a fair game. I have been asked several times. "
        "Supper was eventually served as breakfast.",
    )
