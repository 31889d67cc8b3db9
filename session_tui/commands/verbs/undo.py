"""Undo and redo. Each appends an entry that carries the table back, or forward again."""

from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.campaign.entries import VOID, Entry, Mark, Retraced
from session_tui.campaign.narration import Record
from session_tui.campaign.state import applied
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.common.prose import plain
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.store.history import History


@verb("undo", "", "Take back the latest line", "The log", alone=True)
def undo(context: Context, words: Words) -> None:
    words.finish()
    history = context.step.history
    if not (last := history.snapshot.top):
        raise Refusal("There is nothing to undo.")
    entries = _step(history, last)
    marks: dict[int, Mark] = {n: "" for entry in entries for n in entry.marks}
    marks |= {entry.n: "undone" for entry in entries}
    state = replace(history.state_at(entries[0].n - 1), serial=context.state.serial)
    event = Retraced("undo", last, _summary(context, entries), entries[0].previous)
    context.record_as_is(event, state, marks=marks)
    if entries[0].invitation:
        context.notice("Undo leaves invitations as they are; use invite or uninvite.")


@verb("redo", "", "Bring back what was undone, with the same dice", "The log", alone=True)
def redo(context: Context, words: Words) -> None:
    words.finish()
    history = context.step.history
    if not history.snapshot.undone:
        raise Refusal("There is nothing to redo.")
    entries, state = _step(history, last := history.snapshot.undone[-1]), context.state
    marks: dict[int, Mark] = {entry.n: "" for entry in entries}
    for entry in entries:
        state = applied(state, entry.change)
        marks |= entry.marks
    event = Retraced("redo", last, _summary(context, entries), last)
    context.record_as_is(event, replace(state, serial=context.state.serial), marks=marks)


def _step(history: History, last: int) -> list[Entry]:
    return [history.journal[n] for n in range(history.journal[last].step, last + 1)]


def _summary(context: Context, entries: list[Entry]) -> str:
    first = excerpt(plain(context.step.log.lines(Record(entries[0], 0))[0]), 70)
    return first + (f", and {len(entries) - 1} more" if entries[1:] else "")


def standing(context: Context, facet: str) -> Iterator[Entry]:
    """The entries with a facet that are neither undone nor amended, latest first."""
    log, journal = context.step.log, context.step.history.journal
    for rows in log.rows(range(1, log.last + 1), backwards=True):
        for n, row in rows:
            if facet in row.facets[0] and log.mark(n) not in VOID:
                yield journal[n]
