"""A task's course, round by round, for a chart."""

from collections.abc import Iterable
from typing import NamedTuple

from session_tui.campaign.entries import VOID
from session_tui.campaign.events import Progress, TaskStatus
from session_tui.campaign.index import facet
from session_tui.campaign.narration import Record
from session_tui.store.log import Log


class Series(NamedTuple):
    name: str
    totals: list[int]
    chances: list[float | None]


class Race:
    """Keeps the last status of each round. A round under way counts as the next one."""

    def __init__(self, course: Iterable[TaskStatus] = ()) -> None:
        self._rounds: dict[int, TaskStatus] = {}
        for status in course:
            self.add(status)

    def add(self, status: TaskStatus) -> None:
        """A correction can take a race back, and its later rounds then go."""
        number = status.round + status.under_way
        while self._rounds and next(reversed(self._rounds)) > number:
            self._rounds.popitem()
        self._rounds[number] = status

    @property
    def latest(self) -> TaskStatus:
        return self._rounds[max(self._rounds)]

    @property
    def rounds(self) -> list[int]:
        return sorted(self._rounds)

    def series(self) -> list[Series]:
        """Sides go by their position, which a rename does not change."""
        course = [self._rounds[number] for number in self.rounds]
        return [
            Series(
                name,
                [list(status.totals.values())[side] for status in course],
                [status.chances[side] if status.chances else None for status in course],
            )
            for side, name in enumerate(self.latest.totals)
        ]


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
