"""A program that `wicked-table simulate` runs, and talks to in lines over its standard input and output."""

import shlex
import subprocess
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from queue import Empty, SimpleQueue

from campaigns.kernel import limits

LONGEST_TIMEOUT = 24 * 3600


class ProgramError(Exception):
    """Its message goes on from “The program”."""


class OutsideProgram:
    def __init__(self, command: list[str], timeout: float) -> None:
        try:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise ProgramError(f"could not be started: {command[0]}: {error.strerror}.") from None
        self.timeout = timeout
        self.sessions = count(1)
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._wanted = threading.Semaphore(0)
        # A pipe has no timeout, and blocks whoever writes to it once it is full.
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:
            for line in iter(self._lines.get, None):
                pipe.write(line + b"\n")
                pipe.flush()

    def _read(self) -> None:
        """Only when an answer is wanted, so that a program which never stops printing fills no memory."""
        assert self.process.stdout
        with self.process.stdout as pipe:
            while self._wanted.acquire() and self.process.returncode is None:
                self._answers.put(pipe.readline(limits.REQUEST_BYTES + 1))

    def tell(self, line: bytes) -> None:
        self._lines.put(line)

    def ask(self, line: bytes) -> bytes:
        self.tell(line)
        self._wanted.release()
        try:
            answer = self._answers.get(timeout=self.timeout)
        except Empty:
            raise ProgramError(
                f"gave no answer in {self.timeout:g} s. It must end each answer with a newline and flush it. "
                "--program-timeout allows longer."
            ) from None
        if not answer:
            raise ProgramError(f"exited with status {self._exit_status()} before it answered.")
        if len(answer) > limits.REQUEST_BYTES:
            raise ProgramError("wrote a line of more than 1 MB.")
        return answer

    def _exit_status(self) -> int:
        self._lines.put(None)
        try:
            return self.process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            raise ProgramError(f"was still running {self.timeout:g} s after its input had ended.") from None

    def finish(self) -> None:
        if status := self._exit_status():
            raise ProgramError(f"exited with status {status} after the last game.")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._lines.put(None)
        self._wanted.release()


def _command(text: str) -> list[str]:
    with suppress(ValueError):
        if words := shlex.split(text):
            return words
    raise ArgumentTypeError("must be a command, with its quotes closed")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= LONGEST_TIMEOUT:
            return float(text)
    raise ArgumentTypeError("must be a number of seconds, above 0 and up to a day")


def add_program_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--program",
        type=_command,
        metavar="COMMAND",
        help="plays the first seat: it reads snapshots on standard input, and writes its answers",
    )
    parser.add_argument(
        "--program-timeout", type=_seconds, default=30, metavar="SECONDS", help="for each answer (30)"
    )


@contextmanager
def running_program(flags: Namespace) -> Iterator[OutsideProgram | None]:
    """The program that the flags name, if any. A fault of the program's ends the command, with the reason."""
    if flags.program is None:
        yield None
        return
    try:
        program = OutsideProgram(flags.program, flags.program_timeout)
        try:
            yield program
            program.finish()
        finally:
            program.kill()
    except ProgramError as error:
        raise SystemExit(f"wicked-table: The program {error}") from None
