"""A task's course, round by round, for a chart."""

from collections.abc import Iterable
from typing import NamedTuple

from session_tui.campaign.entries import VOID
from session_tui.campaign.events import Progress, TaskStatus
from session_tui.campaign.index import facet
from session_tui.campaign.narration import Record
from session_tui.store.log import Log


class Standing(NamedTuple):
    """One side after one round."""

    name: str
    total: int
    chance: float | None


class Series(NamedTuple):
    """One side through the race, under its latest roller's name. None is a round without it."""

    name: str
    totals: list[int | None]
    chances: list[float | None]
    last_total: int


class Race:
    """Keeps the last status of each round. A round under way counts as the next one."""

    latest: TaskStatus

    def __init__(self, course: Iterable[TaskStatus] = ()) -> None:
        self._rounds: dict[int, dict[int, Standing]] = {}
        for status in course:
            self.add(status)

    def add(self, status: TaskStatus) -> None:
        """A correction can take a race back, and its later rounds then go."""
        number = status.round + status.under_way
        while self._rounds and next(reversed(self._rounds)) > number:
            self._rounds.popitem()
        # A side that drops out keeps the total that it had reached in this round.
        earlier = self._rounds.get(number, {})
        kept = {slot: side._replace(chance=None) for slot, side in earlier.items()}
        self._rounds[number], self.latest = kept | _standings(status), status

    @property
    def rounds(self) -> list[int]:
        return list(self._rounds)

    @property
    def top(self) -> int:
        """The highest figure that a chart of the totals has to show."""
        totals = (side.total for sides in self._rounds.values() for side in sides.values())
        return max(1, self.latest.target, *totals)

    @property
    def has_chances(self) -> bool:
        """Whether there are rivals, and the seat ever knew their chances."""
        sides = self.series()
        return len(sides) > 1 and any(c is not None for side in sides for c in side.chances)

    def series(self) -> list[Series]:
        """Every side that took part. They go by slot, which outlasts a rename and a swap."""
        last = {slot: side for sides in self._rounds.values() for slot, side in sides.items()}
        still_in, found = _standings(self.latest), []
        for slot, side in last.items():
            course = [sides.get(slot) for sides in self._rounds.values()]
            totals = [then.total if then else None for then in course]
            chances = [then.chance if then else None for then in course]
            name = side.name if slot in still_in else f"{side.name} (out)"
            found.append(Series(name, totals, chances, side.total))
        return found


def _standings(status: TaskStatus) -> dict[int, Standing]:
    """By slot."""
    return {
        status.slots[at] if status.slots else at + 1: Standing(
            name, total, status.chances[at] if status.chances else None
        )
        for at, (name, total) in enumerate(status.totals.items())
    }


def statuses(record: Record) -> tuple[TaskStatus, ...]:
    """Where an entry leaves the tasks that it bears on, if it counts."""
    counts = record.mark not in VOID and not record.entry.reveals
    return record.entry.tasks if counts else ()


def race_until(log: Log, task: int, n: int) -> Race | None:
    """The task's course up to entry `n`, back to where this seat first saw it."""
    found: list[TaskStatus] = []
    token = facet("id", task)
    rows = (pair for chunk in log.rows(range(1, n + 1), backwards=True) for pair in chunk)
    for record in log.records(number for number, row in rows if token in row.facets[0]):
        found += [status for status in statuses(record) if status.id == task]
        event = record.entry.event
        action = event.action if isinstance(event, Progress) else None
        if action == "start" or (action == "reveal" and not log.referee):
            break
    return Race(reversed(found)) if found else None
