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
from session_tui.commands.cup import Cup
from session_tui.commands.seat import Seat
from session_tui.refusal import Refusal
from session_tui.rules.system import System
from session_tui.store.history import History
from session_tui.store.invitations import Invitation, Invitations
from session_tui.store.log import Log

SEAT_ALLOWANCE = 2_000_000
"""The bytes that one player may add to the journal in one game session."""


class Step:
    def __init__(
        self, history: History, rules: System, seat: Seat, cup: Cup, *, trial: bool = False
    ) -> None:
        self.history = history
        self.rules = rules
        self.seat = seat
        self.cup = cup
        self.trial = trial
        """Whether it is only tried, to see what would happen."""
        self.log = Log(history, referee=seat.referee)
        self.at = round(time.time(), 3)
        self.state = history.ledger.state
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
        return self.history.ledger.last + len(self.entries) + 1

    def add(self, event: Event, state: State, *, secret: bool, **details: Any) -> Entry:
        ledger = self.history.ledger
        latest = next((e.public for e in reversed(self.entries) if e.public), ledger.public)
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
            step=ledger.last + 1,
            previous=ledger.top,
        )
        self.entries.append(replace(entry, **details))
        self.state = state
        return self.entries[-1]

    def save(self) -> None:
        if not self.entries:
            return
        self._ration()
        book = Invitations(self.history.folder)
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
        ledger, who = self.history.ledger, self.seat.who
        if who is None or len(self.state.sessions) > len(ledger.state.sessions):
            return
        if ledger.written.get(who, 0) + len(json.encode(self.entries)) > SEAT_ALLOWANCE:
            raise Refusal(
                f"This seat has written its {SEAT_ALLOWANCE // 10**6} MB for this game session. "
                "The referee can start a new one."
            )
