import sys
import threading
from types import SimpleNamespace

import pytest

from campaigns.jobs import giving_way
from campaigns.jobs.sweeper import Sweeper


def test_long_work_pauses_for_a_move_but_keeps_half_of_a_busy_sites_time(monkeypatch):
    clock = SimpleNamespace(now=1000.0, slept=0.0)

    def sleep(seconds):
        clock.now += seconds
        clock.slept += seconds

    monkeypatch.setattr(giving_way, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    monkeypatch.setattr(giving_way, "_worker", SimpleNamespace())
    monkeypatch.setattr(giving_way, "_moved_at", 0)
    monkeypatch.setattr(giving_way, "_worked_at", 0)
    giving_way.give_way()
    assert clock.slept == 0
    giving_way.note_move()
    giving_way.give_way()
    assert clock.slept == pytest.approx(giving_way.MOVE_SECONDS)
    clock.slept = 0
    for _ in range(100):
        clock.now += 0.001
        giving_way.note_move()
        giving_way.give_way()
    assert clock.slept == pytest.approx(0.1)
    assert sys.getswitchinterval() == pytest.approx(giving_way.SHORT_INTERVAL)
    clock.now += 2
    giving_way.note_move()
    assert sys.getswitchinterval() == pytest.approx(giving_way.USUAL_INTERVAL)


def test_slow_work_that_is_handed_out_again_while_it_runs_goes_on_at_once_afterwards():
    sweeper, runs = Sweeper(), []
    sweeper._pools = {True: SimpleNamespace(submit=lambda work, *arguments: work(*arguments))}

    def task(due_id):
        runs.append("began")
        if len(runs) == 1:
            sweeper._run(kind, due_id)
        runs.append("ended")

    kind = SimpleNamespace(slow=True, task=task, name="clearing")
    thread = threading.Thread(target=sweeper._run, args=(kind, 1))
    thread.start()
    thread.join()
    assert runs == ["began", "ended", "began", "ended"]
