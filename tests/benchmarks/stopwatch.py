"""Timing a program through a pseudo-terminal, by when its bytes arrive."""

import os
import select
import time
from typing import NamedTuple

import pexpect
import psutil

SIZE = (40, 120)
QUIET = 0.07
"""A paint is over when nothing more comes for this long."""


class Paint(NamedTuple):
    seconds: float
    """To the last byte, so that a second frame counts too."""
    output: bytes


class Timed:
    def __init__(self, command, ready, home):
        """Starts the program, and waits for the frame that holds all of `ready`."""
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        env["SESSION_TUI_HOME"] = str(home)
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.child = pexpect.spawn(
            "sh", ["-c", 'echo; read _; exec "$@"', "-", *command], dimensions=SIZE, env=env
        )
        self.child.delaybeforesend = None
        self.fd = self.child.child_fd
        self.until(b"\n")
        self.start = self.until(*ready, keys="\n").seconds
        self.paint("", quiet=0.4)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def until(self, *marks, keys=""):
        began, output = time.perf_counter(), b""
        os.write(self.fd, keys.encode())
        while not all(mark in output for mark in marks):
            assert select.select([self.fd], [], [], 30)[0], f"no {marks} in {output[-2000:]!r}"
            output += os.read(self.fd, 1 << 20)
        return Paint(time.perf_counter() - began, output)

    def paint(self, keys, quiet=QUIET):
        last = began = time.perf_counter()
        os.write(self.fd, keys.encode())
        output = b""
        while select.select([self.fd], [], [], quiet if output or not keys else 2)[0]:
            output += os.read(self.fd, 1 << 20)
            last = time.perf_counter()
        return Paint(last - began, output)

    def idle(self, seconds):
        """The bytes sent, and the share of a core used."""
        process = psutil.Process(self.child.pid)
        before = sum(process.cpu_times()[:2])
        output = self.paint("", quiet=seconds).output
        return len(output), (sum(process.cpu_times()[:2]) - before) / seconds

    @property
    def megabytes(self):
        return psutil.Process(self.child.pid).memory_info().rss / 1e6
