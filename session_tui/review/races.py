"""A task's course, round by round, for a chart."""

from collections.abc import Iterable
from typing import NamedTuple

from session_tui.campaign.entries import VOID, Progress, TaskStatus
from session_tui.campaign.index import facet
from session_tui.campaign.narration import Record
from session_tui.store.log import Log


class Series(NamedTuple):
    name: str
    totals: list[int]
    chances: list[float | None]


class Race:
    """Keeps the last standing of each round. A round under way counts as the next one."""

    def __init__(self, standings: Iterable[TaskStatus] = ()) -> None:
        self._rounds: dict[int, TaskStatus] = {}
        for standing in standings:
            self.add(standing)

    def add(self, standing: TaskStatus) -> None:
        self._rounds[standing.round + standing.under_way] = standing

    @property
    def latest(self) -> TaskStatus:
        return self._rounds[max(self._rounds)]

    @property
    def rounds(self) -> list[int]:
        return sorted(self._rounds)

    def series(self) -> list[Series]:
        """Sides go by their position, which a rename does not change."""
        standings = [self._rounds[number] for number in self.rounds]
        return [
            Series(
                name,
                [list(standing.totals.values())[side] for standing in standings],
                [standing.chances[side] if standing.chances else None for standing in standings],
            )
            for side, name in enumerate(self.latest.totals)
        ]


def status_of(record: Record) -> TaskStatus | None:
    event = record.entry.event
    counts = record.mark not in VOID and not record.entry.reveals
    return event.task if counts and isinstance(event, Progress) else None


def race_until(log: Log, task: int, n: int) -> Race | None:
    """The task's course up to entry `n`, back to where this seat first saw it."""
    standings, token = [], facet("id", task)
    rows = (pair for chunk in log.rows(range(1, n + 1), backwards=True) for pair in chunk)
    for record in log.records(number for number, row in rows if token in row.facets[0]):
        if standing := status_of(record):
            standings.append(standing)
        event = record.entry.event
        if isinstance(event, Progress) and event.begins and not (log.referee and event.task.round):
            break
    return Race(reversed(standings)) if standings else None
