"""A key acts only on a table that its user has had time to see."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from session_tui.campaign.view import View
from session_tui.common.refusal import Refusal

REACTION_TIME = 0.75
"""Seconds from a change on the screen until a key can be an answer to it."""

Aim = Callable[[View], object]
"""What a key would act on at a table. The key means the same wherever this is equal."""


class _Change(NamedTuple):
    shown_at: float
    before: View
    after: View


class UnseenChanges:
    """What other seats did too lately for this one to have taken it in."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._changes: list[_Change] = []

    def notice(self, view: View) -> None:
        """Other seats have brought the table to this, and it goes on the screen now."""
        now = monotonic()
        self._changes = [each for each in self._changes if now - each.shown_at < REACTION_TIME]
        if view is not self._view:
            self._changes.append(_Change(now, self._view, view))
        self._view = view

    def accept(self, view: View) -> None:
        """This seat has brought the table to this, and so needs no time to see it."""
        self._view = view

    def check(self, view: View, aim: Aim | None) -> None:
        """Refuses a key whose present aim comes of an unseen change, but not its second press."""
        self.notice(view)
        if aim and any(aim(each.before) != aim(each.after) == aim(view) for each in self._changes):
            self._changes = []
            raise Refusal("Not done: the table has just changed. Look, then press again.")
