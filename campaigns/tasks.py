"""Celery finds the tasks here; so does the embedded sweeper."""

from celery import shared_task

from campaigns.jobs.sweeper import send_to_workers
from campaigns.people.services.deletion import clear_campaign
from campaigns.play.child_work import follow_parent, return_outcome
from campaigns.play.scoring import score_session
from campaigns.play.timers import carry_on, play_bots, run_clock

__all__ = [
    "carry_on",
    "clear_campaign",
    "follow_parent",
    "play_bots",
    "return_outcome",
    "run_clock",
    "score_session",
    "sweep",
]


@shared_task(name="due.sweep", ignore_result=True)
def sweep() -> None:
    """Run by beat, so that bots, scoring and mail go on while no web process is up."""
    send_to_workers(deadlines=False)
