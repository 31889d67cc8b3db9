"""The entries of one undoable step, gathered until they are saved together or not at all."""

import time
from contextlib import suppress
from typing import Any

from msgspec import json
from msgspec.structs import replace

from session_tui.campaign.entries import Entry, Event
from session_tui.campaign.state import State, difference
from session_tui.campaign.view import View
from session_tui.campaign.visibility import is_public
from session_tui.commands.dice_source import DiceSource
from session_tui.commands.seat import Seat
from session_tui.common.refusal import Refusal
from session_tui.rules.system import System
from session_tui.store.history import History
from session_tui.store.invitations import Invitation
from session_tui.store.log import Log

SEAT_ALLOWANCE = 2_000_000
"""The bytes that one player may add to the journal in one game session."""


class Transaction:
    def __init__(
        self, history: History, rules: System, seat: Seat, cup: DiceSource, *, trial: bool = False
    ) -> None:
        self.history = history
        self.rules = rules
        self.seat = seat
        self.cup = cup
        self.trial = trial
        """Whether it is only tried, to see what would happen."""
        self.log = Log(history, referee=seat.referee)
        self.at = round(time.time(), 3)
        self.state = history.snapshot.state
        self.entries: list[Entry] = []
        self.invitations: dict[int | None, Invitation | None] = {}
        self._views: dict[bool, tuple[State, View]] = {}

    def view(self, *, referee: bool) -> View:
        if referee not in self._views or self._views[referee][0] is not self.state:
            view = View(self.rules, self.history.notation, self.state, referee=referee)
            self._views[referee] = self.state, view
        return self._views[referee][1]

    def reuse(self, view: View) -> None:
        """Saves building the seat's view again for a state that has not changed."""
        self._views[view.referee] = self.state, view

    @property
    def next(self) -> int:
        return self.history.snapshot.last + len(self.entries) + 1

    def add(self, event: Event, state: State, *, secret: bool, **details: Any) -> Entry:
        snapshot = self.history.snapshot
        latest = next((e.public for e in reversed(self.entries) if e.public), snapshot.public)
        entry = Entry(
            self.next,
            self.at,
            state.clock,
            event,
            difference(self.state, state),
            seat=self.seat.who,
            seat_name=self.seat.name,
            secret=secret,
            public=latest + 1 if is_public(event, secret) else 0,
            step=snapshot.last + 1,
            previous=snapshot.top,
        )
        self.entries.append(replace(entry, **details))
        self.state = state
        return self.entries[-1]

    def save(self) -> None:
        if not self.entries:
            return
        self._ration()
        book = self.history.invitations
        before = book.all() if self.invitations else []
        try:
            for who, invitation in self.invitations.items():
                book.put(who, invitation)
            self.history.append(self.entries)
        except Refusal:
            if self.invitations:
                with suppress(Refusal):
                    book.save(before)
            raise

    def _ration(self) -> None:
        snapshot, who = self.history.snapshot, self.seat.who
        if who is None or len(self.state.sessions) > len(snapshot.state.sessions):
            return
        if snapshot.written.get(who, 0) + len(json.encode(self.entries)) > SEAT_ALLOWANCE:
            raise Refusal(
                f"This seat has written its {SEAT_ALLOWANCE // 10**6} MB for this game session. "
                "The referee can start a new one."
            )
