"""A bar on the terminal for work that turns out to be long."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

PATIENCE = 0.3
"""Seconds of work before a bar appears. Waiting, as for a pager to read on, does not count."""

T = TypeVar("T")


def tracked(items: Sequence[T], doing: str) -> Iterator[T]:
    """Gives the items in turn, and shows how many are left if dealing with them takes long."""
    # The app, and a bar that is showing already, each put something else in place of stderr.
    if not (sys.stderr is sys.__stderr__ and os.isatty(2)):
        yield from items
        return
    began = time.process_time()
    for done, item in enumerate(items):
        if time.process_time() - began >= PATIENCE:
            yield from _with_a_bar(items, done, doing)
            return
        yield item


def _with_a_bar(items: Sequence[T], done: int, doing: str) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=len(items), completed=done)
        for item in items[done:]:
            yield item
            bar.advance(task)
