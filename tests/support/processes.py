"""Starting, awaiting and ending the programs that tests run."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import pytest

PATIENCE = 120


def wait_for(condition, what="the condition", timeout=PATIENCE):
    """The condition's first true value."""
    end = time.monotonic() + timeout
    while not (found := condition()):
        assert time.monotonic() < end, f"waited {timeout} s for {what}"
        time.sleep(0.05)
    return found


_given_out = set()


def free_port():
    """Below the range that outgoing connections draw from, so it stays free while its server restarts."""
    for offset in range(10_000):
        port = 20_000 + (os.getpid() * 97 + offset) % 10_000
        if port not in _given_out:
            with socket.socket() as probe, suppress(OSError):
                probe.bind(("127.0.0.1", port))
                _given_out.add(port)
                return port
    raise AssertionError("no port is free")


def program(*names, also=()):
    """The path of the first of these that is installed; else the test is skipped."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} is not installed")


class Process:
    """A program in a process group of its own, with its output in a file."""

    stop_signal = signal.SIGTERM

    def __init__(self, log_path):
        self.log_path = log_path
        self.process = None
        self._log_start = 0

    @property
    def log(self):
        """All that it has printed, over all its starts."""
        return self.log_path.read_text(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def launch(self, command, **options):
        with self.log_path.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )

    def wait_until(self, ready):
        def check():
            assert self.running, f"{type(self).__name__} stopped:\n{self.log[-4000:]}"
            return ready()

        try:
            wait_for(check, f"{type(self).__name__} to start")
        except BaseException:
            self.kill()
            raise
        return self

    def wait_until_it_says(self, words, times=1):
        def said():
            return self.log_path.read_bytes()[self._log_start :].count(words.encode()) >= times

        return self.wait_until(said)

    def start(self):
        raise NotImplementedError

    def stop(self):
        if self.running:
            self.process.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(30)
        self.kill()

    def kill(self):
        """kill -9, children too."""
        if self.process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
