"""The two threads on which sockets use the database. Each keeps its connection, and takes work in batches."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django import db

from campaigns.play.pipeline import Submission, submit_all

T = TypeVar("T")
LARGEST_BATCH = 64


class DbThread:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """`work` must be safe to repeat: it gets a second try if the connection turns out to be dead."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, work, args)

    def _run(self, work: Callable[..., T], args: tuple[Any, ...]) -> T:
        try:
            return work(*args)
        except db.Error:
            db.connection.close()
            return work(*args)


reader = DbThread("sockets-read")


class Writer:
    """Commands that arrive while a commit is under way share the next one."""

    def __init__(self) -> None:
        self._thread = DbThread("sockets-write")
        self._waiting: list[tuple[Submission, asyncio.Future[int | Exception]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, submission: Submission) -> "asyncio.Future[int | Exception]":
        outcome: asyncio.Future[int | Exception] = asyncio.get_running_loop().create_future()
        self._waiting.append((submission, outcome))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write())
        return outcome

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            outcomes = await self._thread.run(submit_all, [submission for submission, _ in batch])
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if not future.done():
                    future.set_result(outcome)


writer = Writer()
