"""Brings a three-seat session, through the API alone, to the point where seat 0 has just scored."""

from tests.support.tables import Table

RUN_UP = "5,-1 -2,-2"
LAST_STEPS = "-2,-2 -4,-2"
MARK_TIME = {1: "-4,5 -3,4", 2: "-1,-4 -1,-3"}


def mark_time(seat):
    """Eight moves that leave the board as it was."""
    home, out = MARK_TIME[seat].split()
    return " ".join([home, *[out, home] * 4])


def run_up(snapshot_of, move):
    """Play until seat 0 has the turn, with a piece two moves from its goal."""
    ran = False
    while (seat := snapshot_of()["waiting_for"][0]) or not ran:
        move(seat, mark_time(seat) if seat else RUN_UP)
        ran |= seat == 0


def near_a_point(group, **options):
    """The id of a real server's race, after `run_up`."""
    session = group.start("board", **options)
    run_up(
        lambda: group.owner.snapshot(session),
        lambda seat, path: group.people[seat].answer(session, "move", {"step": path}),
    )
    return session


def scored(*people, table=None, **options):
    table = table or Table.start("board", *people, **options)
    seen = [table.snapshot(people[0])]
    run_up(lambda: seen[-1], lambda seat, path: seen.append(table.do(people[seat], "move", step=path)))
    table.do(people[0], "move", step=LAST_STEPS)
    return table


def passed(*people, table=None, **note):
    table = scored(*people, table=table)
    table.do(people[0], "propose", **note)
    for person in people:
        table.do(person, "vote", vote="yea")
    return table
