"""Game sessions, as a list of them shows each."""

import time
from collections.abc import Iterable, Iterator
from itertools import groupby

from session_tui.campaign.entries import VOID
from session_tui.campaign.index import GRADED, facet
from session_tui.campaign.narration import Record
from session_tui.campaign.state import Session
from session_tui.common.prose import counted
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log

_ROLL, _NOTE, _GRADED = (
    facet("is", "roll"),
    facet("is", "note"),
    facet("outcome", GRADED),
)
_REPEAT = facet("is", "revealed")


def real_time(at: float, form: str = "%Y-%m-%d %H:%M") -> str:
    return time.strftime(form, time.localtime(at))


def game_dates(log: Log, session: Session) -> str:
    """From the first roll or note to the last entry, so that setting the clock up is left out."""
    rows = [row for chunk in log.rows(log.span(session)) for _, row in chunk]
    played = [row for row in rows if _ROLL in row.facets[0] or _NOTE in row.facets[0]]
    clocks = [row.clock for row in (*played[:1], *rows[-1:])] or [session.clock]
    return " to ".join(dict.fromkeys(map(calendar.date, clocks)))


def dateline(log: Log, session: Session) -> str:
    return f"Played {real_time(session.at, '%Y-%m-%d')} · {game_dates(log, session)}"


def summary(log: Log, session: Session) -> str:
    facets: list[str] = []
    endings: list[str] = []
    for rows in log.rows(log.span(session)):
        for n, row in rows:
            repeat = log.referee and _REPEAT in row.facets[0]
            if not repeat and log.mark(n) not in VOID:
                facets += row.facets
                endings += filter(None, [row.ending])
    rolls, notes, rare = (sum(kind in f for f in facets) for kind in (_ROLL, _NOTE, _GRADED))
    counts = [
        counted(rolls, "roll"),
        f"{rare} {log.notation.graded}" if rare else "",
        counted(notes, "note") if notes else "",
    ]
    return "; ".join([", ".join(filter(None, counts)), *endings[-2:]])


def by_session(log: Log, records: Iterable[Record]) -> Iterator[tuple[Session, Iterator[Record]]]:
    return groupby(records, lambda record: log.session_of(record.entry.n))
