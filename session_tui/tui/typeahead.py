"""Keys that arrive in a burst, as they do over a poor link, take effect in the order typed.

Textual puts a letter into a field at once, but looks up a binding only after the key has
bubbled to the app, and a priority binding before anything else. So of `a`, Enter, `b` the
field would submit `ab`, and Ctrl+Z would undo before the roll that it was meant for.
"""

import asyncio
from collections import deque
from typing import Any

from textual import events
from textual.app import App

_QUIET_TURNS = 4
"""Of the event loop: enough for a message in hand to reach the next queue."""
_LONGEST_WAIT = 2.0


class Typeahead:
    """Holds each key back until the app has dealt with the one before it."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: deque[events.Event] = deque()
        self._released: events.Event | None = None
        self._feeding: asyncio.Task[None] | None = None

    def holds(self, event: events.Event) -> bool:
        """Whether the event must wait. If so, it is posted again when its turn comes."""
        if event.is_forwarded or event is self._released:
            return False
        if not isinstance(event, events.Key | events.Paste):
            return False
        if self._feeding is None and self._settled():
            return False
        self._waiting.append(event)
        self._feeding = self._feeding or asyncio.create_task(self._feed())
        return True

    def _settled(self) -> bool:
        app = self._app
        if not app.screen_stack:
            return True
        chain = (app.focused or app.screen).ancestors_with_self
        return app.screen.is_mounted and not any(node.message_queue_size for node in chain)

    async def _feed(self) -> None:
        while True:
            await self._settle()
            if not self._waiting:
                break
            self._released = self._waiting.popleft()
            self._app.post_message(self._released)
        self._feeding = None

    async def _settle(self) -> None:
        clock = asyncio.get_running_loop().time
        quiet, deadline = 0, clock() + _LONGEST_WAIT
        while quiet < _QUIET_TURNS and clock() < deadline:
            await asyncio.sleep(0)
            quiet = quiet + 1 if self._settled() else 0
