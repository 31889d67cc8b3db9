"""What a recap is made from: one seat's entries of a game session, and its view of the table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from string import digits

from msgspec import json
from msgspec.structs import replace

from session_tui.campaign import wounds
from session_tui.campaign.entries import VOID
from session_tui.campaign.events import Entered, Named, Note, Posted, ThreadChanged
from session_tui.campaign.narration import Record
from session_tui.campaign.state import Session, State
from session_tui.campaign.view import View
from session_tui.common.prose import listed, plural
from session_tui.memory.recap_items import in_words
from session_tui.rules.value import Value
from session_tui.store.history import History
from session_tui.store.log import Log


class _Command(Value, frozen=True):
    """The one field of a stored command that matters here."""

    prepared: bool = False


class Facts:
    """One game session as one seat knows it, with every correction made."""

    def __init__(self, history: History, now: View, session: Session) -> None:
        self._history, self._now = history, now
        self.log = Log(history, now.seat)
        self.session, self.span = session, self.log.span(session)
        self.records = self._records()
        """The entries that count, in the order in which things happened."""
        self.start = self.view_after(self.span.start - 1)
        self.end = self._view(self._corrected(history.state_at(self.span[-1])))
        self._groups = {*self.start.groups, *self.end.groups} | {
            event.who.name.rstrip(digits)
            for record in self.records
            if isinstance(event := record.entry.event, Entered) and event.others
        }

    def view_after(self, n: int) -> View:
        return self._view(self._history.state_at(n))

    def _view(self, state: State) -> View:
        return View(self._now.rules, self._now.notation, state, seat=self._now.seat)

    def _records(self) -> list[Record]:
        """A correction made in the next session still belongs to this one."""
        records = list(self.log.records(self.span))
        following = self._now.state.sessions.get(self.session.number + 1)
        if following and any(record.mark == "amended" for record in records):
            records += (r for r in self.log.records(self.log.span(following)) if r.entry.amends)
        placed = [self._in_place(record) for record in records if self._counts(record)]
        return [record for n, record in sorted(placed, key=lambda pair: pair[0]) if n in self.span]

    def _counts(self, record: Record) -> bool:
        """Of a secret that was revealed, the referee has both entries, and players the second."""
        entry = record.entry
        if record.mark in VOID or (entry.reveals and self.log.referee):
            return False
        if record.is_secret and isinstance(entry.event, Note):
            command: _Command | None = json.decode(entry.command, type=_Command | None)
            return not (command and command.prepared)
        return True

    def _in_place(self, record: Record) -> tuple[int, Record]:
        """An amendment takes the place, the time and the remark of what it corrects."""
        first = entry = record.entry
        while first.amends and (earlier := self.log.record(first.amends)):
            if (
                self.log.session_of(earlier.entry.n).number + 1
                < self.log.session_of(entry.n).number
            ):
                break
            first = earlier.entry
        if first is not entry:
            record = record._replace(entry=replace(entry, clock=first.clock, remark=first.remark))
        return first.n, record

    def _corrected(self, state: State) -> State:
        """The money and threads at the session's end, allowing for what was undone since."""
        then, now = self._history.marks_at(self.span[-1]), self._history.snapshot.marks
        for n in sorted({n for n, _ in then.items() ^ now.items() if n < self.span.stop}):
            if (stands := now.get(n) not in VOID) == (then.get(n) not in VOID):
                continue
            entry = self._history.journal[n]
            if not self.log.gated(entry) or (entry.reveals and self.log.referee):
                continue
            match entry.event:
                case Posted(moves):
                    amounts = ((m.account, m.amount if stands else -m.amount) for m in moves)
                    state = replace(state, holdings=state.holdings.plus(amounts))
                case ThreadChanged(thread, "open" | "done" as action):
                    state = state.without_thread(thread.id)
                    if stands == (action == "open"):
                        state = state.with_thread(replace(thread, secret=entry.secret))
        return state

    @cached_property
    def worst(self) -> dict[int, str]:
        """The worst that became of each who fell. Wounds are dealt afresh, for the corrections."""
        history, sheets = self._history, self._now.rules.sheets
        then, now = history.marks_at(self.span[-1]), history.snapshot.marks
        taken: dict[int, dict[str, int]] = {}
        worst: dict[int, str] = {}
        for n in self.span:
            wound = wounds.in_event((entry := history.journal[n]).event)
            if not (wound and (who := history.state_at(n - 1).characters.get(wound.who.id))):
                continue
            who = replace(who, wounds=taken.setdefault(who.id, who.wounds))
            if then.get(n) not in VOID and now.get(n) != "undone" and not entry.reveals:
                who = wounds.applied(sheets, who, wound)
                taken[who.id] = who.wounds
                if not wound.heals and (condition := sheets.condition(who)):
                    worst[who.id] = condition
        return worst

    def name(self, who: Named) -> str:
        """What someone was called by the session's end."""
        return self.end.state.characters.get(who.id, who).name

    def names(self, cast: Iterable[Named]) -> str:
        """`Tesk and three Goons`."""
        return self.crowd({who.id: self.name(who) for who in cast}.values())

    def crowd(self, names: Iterable[str]) -> str:
        """The names as a list, in which the members of a group are only counted."""
        return listed(self._counted(list(names)), "and")

    def _counted(self, names: list[str]) -> Iterator[str]:
        stems = (stem if (stem := n.rstrip(digits)) in self._groups else n for n in names)
        for name, count in Counter(stems).items():
            if name in names:
                yield name
            elif count == 1:
                yield f"{'an' if name[0] in 'AEIO' else 'a'} {name}"
            else:
                yield f"{in_words(count)} {plural(name)}"
