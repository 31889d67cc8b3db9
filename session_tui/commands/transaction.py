"""The entries of one undoable step, gathered until they are saved together or not at all."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import json

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Event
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
    """One seat's unit of work: a line, a pasted block or an import. Nothing lasts until `save`."""

    def __init__(
        self, history: History, view: View, seat: Seat, dice: DiceSource, *, trial: bool = False
    ) -> None:
        """`view` is the seat's own, of the table as it is now."""
        self.history = history
        self.rules: System = view.rules
        self.seat = seat
        self.dice = dice
        self.trial = trial
        """Whether it is only tried, to see what would happen."""
        self.at = round(time.time(), 3)
        self.state = history.snapshot.state
        self.entries: list[Entry] = []
        self.invitations: dict[int | None, Invitation | None] = {}
        self._views = {view.referee: (self.state, view)}

    def view(self, *, referee: bool) -> View:
        if referee not in self._views or self._views[referee][0] is not self.state:
            seat = None if referee else self.seat.who
            view = View(self.rules, self.history.notation, self.state, seat=seat)
            self._views[referee] = self.state, view
        return self._views[referee][1]

    def log(self, seat: int | None) -> Log:
        return Log(self.history, seat, self.entries)

    @property
    def next(self) -> int:
        """The number that the next entry will have."""
        return self.history.snapshot.last + len(self.entries) + 1

    def add(
        self, event: Event, state: State, *, secret: bool, to: Iterable[int] = (), **details: Any
    ) -> None:
        """`to` are the seats that get the entry although it is secret."""
        snapshot = self.history.snapshot
        public = next((e.public for e in reversed(self.entries) if e.public), snapshot.public)
        entry = Entry(
            self.next,
            self.at,
            state.clock,
            event,
            difference(self.state, state),
            seat=self.seat.who,
            seat_name=self.seat.name,
            secret=secret,
            public=public + 1 if not secret and is_public(event) else 0,
            to={seat: self.log(seat).count + 1 for seat in to if secret},
            step=snapshot.last + 1,
            previous=snapshot.top,
            **details,
        )
        self.entries.append(entry)
        self.state = state

    def save(self) -> None:
        if not self.entries:
            return
        self._keep_to_allowance()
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

    def _keep_to_allowance(self) -> None:
        snapshot, who = self.history.snapshot, self.seat.who
        if who is None or len(self.state.sessions) > len(snapshot.state.sessions):
            return
        if snapshot.written.get(who, 0) + len(json.encode(self.entries)) > SEAT_ALLOWANCE:
            raise Refusal(
                f"This seat has written its {SEAT_ALLOWANCE // 10**6} MB for this game session. "
                "The referee can start a new one."
            )
