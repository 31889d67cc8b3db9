"""Unexpected exceptions: keeping them from ending the app, and writing them down."""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from textual.message import Message
from textual.message_pump import MessagePump

from session_tui.client.campaigns import replace_file

LARGEST_LOG = 200_000
"""In bytes. The oldest reports give way."""


class FaultLog:
    """The faults of one run of the app. One that recurs is written down only once."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.reports: dict[str, str] = {}
        """By the calls that led to each."""

    def add(self, error: BaseException) -> None:
        calls = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
        if calls in self.reports:
            return
        heading = time.strftime("\n%Y-%m-%d %H:%M:%S\n")
        report = heading + "".join(traceback.format_exception(error))
        self.reports[calls] = report
        if self.path:
            with suppress(OSError):
                earlier = self.path.read_bytes() if self.path.exists() else b""
                replace_file(self.path, (earlier + report.encode(errors="replace"))[-LARGEST_LOG:])

    @property
    def whereabouts(self) -> str:
        return f"See the campaign's {self.path.name}." if self.path else "Details follow on exit."


@contextmanager
def surviving(node: MessagePump) -> Iterator[None]:
    """Reports a fault in the block to the app, and goes on after the block."""
    try:
        yield
    except Exception as error:
        node.app._handle_exception(error)


class Survivor(MessagePump):
    """A widget, screen or app that outlives a fault in a handler, where Textual would stop it."""

    async def _dispatch_message(self, message: Message) -> None:
        with surviving(self):
            await super()._dispatch_message(message)
