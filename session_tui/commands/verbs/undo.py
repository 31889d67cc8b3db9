"""Undo and redo. Each appends an entry that takes back what some earlier entries did."""

from collections.abc import Iterable
from typing import Literal

from session_tui.campaign.entries import Entry, Mark
from session_tui.campaign.events import SessionMarked, Undone
from session_tui.campaign.view import View
from session_tui.campaign.visibility import public_entry
from session_tui.commands import past
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.corrections import Correction
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.store.history import History


@verb(
    "undo", "[#N]", "Take back your latest line, or the one with that number", Group.LOG, alone=True
)
class Undo(Command, frozen=True):
    entry: int = 0
    """0 for the referee's own latest step."""

    @classmethod
    def parse(cls, parser: Parser) -> "Undo":
        return cls(entry.n if (entry := past.read_number(parser)) else 0)

    def words(self, view: View) -> Iterable[str]:
        return [f"#{self.entry}"] if self.entry else []

    def run(self, context: Context) -> None:
        history = context.history
        entries = self._numbered(history) if self.entry else _latest_step(history)
        marks: dict[int, Mark] = {n: "" for entry in entries for n in entry.marks}
        marks |= {shown: "revealed" for n in marks if (shown := history.journal[n].reveals)}
        marks |= {entry.n: "undone" for entry in entries}
        top = history.snapshot.top if self.entry else entries[0].previous
        correction = Correction(context, entries, only_players_since=not self.entry)
        _take_back(context, correction, entries, _event("undo", context, entries, top), marks)
        if entries[0].invitation:
            context.notice("Undo leaves invitations as they are; use invite or uninvite.")

    def _numbered(self, history: History) -> list[Entry]:
        """The entry's line, with whatever has amended or revealed it since."""
        entry = history.journal[self.entry]
        if isinstance(entry.event, Undone):
            other = "redo" if entry.event.verb == "undo" else "undo"
            raise Refusal(
                f"#{entry.n} is itself the {entry.event.verb} of a line; {other} reverses that."
            )
        if past.mark(history, entry) == "undone":
            raise Refusal(f"#{entry.n} is undone already: {past.summary(history, entry)}")
        if entry.reveals and past.mark(history, entry) == "amended":
            raise Refusal(f"What #{entry.n} revealed has been amended since. Undo that first.")
        line = past.line_of(history, entry)
        lines = [line, past.consequences(history, line)]
        for unit in (past.unit_of(history, each) for each in line):
            for amendment in past.amendments(history, unit):
                lines += [amendment, past.consequences(history, amendment)]
        entries = {e.n: e for each in lines for e in (*each, *past.repeats(history, each))}
        return [entries[n] for n in sorted(entries)]


def _latest_step(history: History) -> list[Entry]:
    """What still stands of the referee's own latest line, block or import."""
    last = history.snapshot.top
    while last:
        step = [history.journal[n] for n in range(history.journal[last].step, last + 1)]
        standing = [entry for entry in step if past.mark(history, entry) != "undone"]
        if standing and standing[0].seat is None:
            return standing
        last = step[0].previous
    raise Refusal("There is nothing to undo.")


@verb("redo", "", "Bring back what was undone, with the same dice", Group.LOG, alone=True)
class Redo(Command, frozen=True):
    def run(self, context: Context) -> None:
        history = context.history
        if not history.snapshot.undone:
            raise Refusal("There is nothing to redo.")
        undo = history.journal[history.snapshot.undone[-1]]
        entries = [history.journal[n] for n, mark in sorted(undo.marks.items()) if mark == "undone"]
        marks: dict[int, Mark] = {entry.n: "" for entry in entries}
        for entry in entries:
            marks |= entry.marks
        correction = Correction(context, [undo], only_players_since=True)
        _take_back(
            context, correction, [undo], _event("redo", context, entries, undo.previous), marks
        )


def _event(
    verb: Literal["undo", "redo"], context: Context, entries: list[Entry], top: int
) -> Undone:
    """The event of an undo or a redo. Players who got a player's line are told that it is gone."""
    history, first = context.history, entries[0]
    summary = past.summary(history, first) + (
        f", and {len(entries) - 1} more" if entries[1:] else ""
    )
    players = (public_entry(e, history.notation, e.seat) for e in entries if e.seat is not None)
    seen = next(filter(None, players), None)
    told = f"{first.seat_name}'s line, {past.summary(history, seen)}" if seen else ""
    context.to = tuple(seen.to) if seen else ()
    return Undone(verb, summary, top, told)


def _take_back(
    context: Context,
    correction: Correction,
    entries: list[Entry],
    event: Undone,
    marks: dict[int, Mark],
) -> None:
    """Reverses some entries, the latest first, and records it. Consecutive ones go as one."""
    history = context.history
    by_hand = any(isinstance(history.journal[n].event, SessionMarked) for n in marks)
    runs: list[range] = []
    for entry in entries:
        first = runs.pop().start if runs and runs[-1].stop == entry.n else entry.n
        runs.append(range(first, entry.n + 1))
    for run in reversed(runs):
        before, after = history.state_at(run.start - 1), history.state_at(run[-1])
        correction.apply(after, before, since=run[-1], with_sessions=by_hand)
    settled, state = correction.settle(), correction.state
    if passed := next((t for t in state.threads.values() if t.dates_passed(state.clock)), None):
        message = f"The clock would still be past the date of '{excerpt(passed.text)}'."
        raise Refusal(f"{message} Undo the later lines first, or set the clock with: time")
    context.record_as_is(event, state, marks=marks, settled=settled, secret=bool(context.to))
