"""Copying one branch of a campaign, or what is intact of it, into a new campaign."""

import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec import DecodeError
from msgspec.structs import replace

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Message
from session_tui.campaign.state import Session, State, applied, difference
from session_tui.store import bodies, journal, records
from session_tui.store.branches import Branch
from session_tui.store.cache import cached_state
from session_tui.store.campaigns import Campaigns
from session_tui.store.files import Damaged
from session_tui.store.folder import FORMAT, Folder, Settings
from session_tui.store.history import History

_LOST = Message("", "This entry was lost to a damaged file.")


class Remains(NamedTuple):
    """What can be read of one history."""

    settings: Settings
    entries: Iterable[Entry] = ()
    """In order, with gaps where some are lost."""
    states: dict[int, State] = {}
    """The state after certain entries, from snapshots of this very history."""
    cut_short: bool = False


def remains_of(folder: Folder, branch: Branch, settings: Settings) -> Remains:
    """The entries of a branch in today's format, and the first snapshot after each loss."""
    found, states, after_loss = branch.records, {}, False
    for n in range(1, branch.newest.last + 1):
        after_loss = after_loss or n not in found
        chain = found[n]["chain"] if n in found else n + 1 in found and found[n + 1]["follows"]
        if after_loss and chain and (state := cached_state(folder, chain)):
            states[n], after_loss = state, False
    return Remains(settings, _decode(branch), states, branch.newest.cut_short)


def _decode(branch: Branch) -> Iterator[Entry]:
    for n in sorted(branch.records):
        with suppress(DecodeError):
            yield bodies.decode(n, branch.records[n]["body"])


def save_copy(campaigns: Campaigns, folder: Folder, remains: Remains, name: str) -> tuple[int, int]:
    """Makes a campaign in which entries keep their numbers. Gives how many were kept and lost."""
    with campaigns.building(name, replace(remains.settings, format=FORMAT)) as copy:
        if folder.house_rules.exists():
            shutil.copyfile(folder.house_rules, copy.house_rules)
        copy.sectors.mkdir()
        for path in folder.sectors.glob("*.json"):
            with suppress(Damaged):
                records.save(copy.sectors / path.name, records.load(path, object))
        history, entries, lost = History(copy), _fill_gaps(remains), 0
        while batch := list(islice(entries, journal.MOST_ENTRIES)):
            history.append(batch)
            lost += sum(entry.event == _LOST for entry in batch)
        kept, state = history.snapshot.last - lost, history.snapshot.state
        sectors_intact = all(copy.sector(name).exists() for name in state.sectors.values())
        if lost or remains.cut_short or not sectors_intact:
            history.append([_closing_entry(history)])
    return kept, lost


def _fill_gaps(remains: Remains) -> Iterator[Entry]:
    """Stands in for each lost entry. The next snapshot restores what the lost ones changed."""
    state, last = State(), Entry(0, 0.0, State().clock, _LOST)
    for entry in remains.entries:
        for n in range(last.n + 1, entry.n + 1):
            last = entry if n == entry.n else Entry(n, last.at, last.clock, _LOST, step=n)
            if n in remains.states:
                last = replace(last, change=difference(state, remains.states[n]))
            state = applied(state, last.change)
            yield last


def _closing_entry(history: History) -> Entry:
    """The entry that drops whatever refers to things that were lost. Undo stops at it."""
    old, n = history.snapshot.state, history.snapshot.last + 1
    sessions: dict[int, Session] = {}
    for number in range(max(old.sessions, default=0), 0, -1):
        known = old.sessions.get(number)
        sessions[number] = known or replace(sessions[number + 1], number=number, title="(lost)")
    new = replace(
        old,
        sessions=sessions,
        tasks={i: t for i, t in old.tasks.items() if all(s.id in old.characters for s in t.sides)},
        sectors={s: f for s, f in old.sectors.items() if history.folder.sector(f).exists()},
        serial=max([old.serial, *old.characters, *old.tasks]),
    )
    event = Message("", "The campaign was copied from a damaged one.")
    return Entry(n, time.time(), old.clock, event, difference(old, new), step=n)
