"""Fifteen notes to start from."""

from typing import Any

import msgspec
from msgspec import Struct

from boards.rules.hexes import CENTRE_FIRST, HASHED
from boards.rules.language import (
    AddClause,
    Clause,
    ForbidClause,
    NoteCondition,
    NoteEffect,
    NoteWho,
    NoteZone,
    OnClause,
    PermitClause,
    SetClause,
)
from boards.rules.state import BoardPosition

RED = 0


class NoteSample(Struct, frozen=True):
    key: str
    text: str
    clauses: tuple[Clause, ...] = ()
    punishment: tuple[NoteEffect, ...] = ()

    def args(self) -> dict[str, Any]:
        """The arguments that propose it."""
        parts = {"text": self.text, "clauses": self.clauses, "punishment": self.punishment}
        args: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(parts))
        return args


def samples(position: BoardPosition) -> dict[str, NoteSample]:
    taken = {*position.occupants(), *position.fixtures, *HASHED}
    coin = next((at for at in CENTRE_FIRST if at not in taken), HASHED[0])
    red_is_the_victim = NoteCondition("victim_is", who=NoteWho("seats", (RED,)))
    a_six = NoteCondition("roll", compare="exactly", number=6)
    that_piece_home = (NoteEffect("that_piece_home"),)
    each = (
        NoteSample("ten_moves", "Ten moves each", (SetClause("moves", 10),)),
        NoteSample("play_to_three", "Play to three", (SetClause("points_to_win", 3),)),
        NoteSample("leader_six", "The leader gets six", (SetClause("moves", 6, NoteWho("leader")),)),
        NoteSample("leapfrog", "Leapfrog is allowed", (PermitClause("jump"),)),
        NoteSample("one_kill", "One kill a turn", (SetClause("captures_per_turn", 1),)),
        NoteSample("hands_off", "Hands off Red", (ForbidClause("capture", conditions=(red_is_the_victim,)),)),
        NoteSample(
            "no_retreat",
            "No retreating, or that piece goes home",
            (ForbidClause("backwards", soft=True),),
            that_piece_home,
        ),
        NoteSample("mug", "My mug is a wall", (AddClause("wall", ("2,-1",)),)),
        NoteSample("wormhole", "A wormhole", (AddClause("portal", ("3,0", "-3,0")),)),
        NoteSample(
            "bloodlust", "A kill gives two more moves", (OnClause("capture", (NoteEffect("more_moves", 2),)),)
        ),
        NoteSample("lava", "The centre is lava", (OnClause("enter", that_piece_home, NoteZone("centre")),)),
        NoteSample(
            "underdog", "Last place may take assassins", (PermitClause("take_assassin", NoteWho("last")),)
        ),
        NoteSample(
            "coin",
            "A coin worth a point",
            (AddClause("token", (coin,)), OnClause("pick_up", (NoteEffect("gain_point"),))),
        ),
        NoteSample(
            "unlucky_six",
            "Roll a six, lose your turn",
            (OnClause("turn_start", (NoteEffect("skip_turn"),), conditions=(a_six,)),),
        ),
        NoteSample("pirate", "Talk like a pirate"),
    )
    return {sample.key: sample for sample in each}
