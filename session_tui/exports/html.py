"""The log as one page that needs no other file, with a chart of each race."""

from collections.abc import Iterable, Iterator
from html import escape

from session_tui.campaign.events import Note
from session_tui.campaign.narration import Record
from session_tui.client import Client
from session_tui.common.prose import Line
from session_tui.common.shipped import DATA
from session_tui.exports.svg import figure
from session_tui.review.races import Race, statuses
from session_tui.review.sessions import by_session, dateline, real_time, summary
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{name}</title>
<style>
{style}</style>
</head>
<body>
<h1>{name}</h1>
"""


def head(name: str, *sheets: str) -> str:
    """A page as far as its heading, with the usual style sheet and any others."""
    style = "".join((DATA / sheet).read_text("utf-8") for sheet in ("recap.css", *sheets))
    return _HEAD.format(name=escape(name), style=style)


def write(client: Client, records: Iterable[Record]) -> Iterator[str]:
    log = client.log
    yield head(client.folder.name)
    races: dict[int, Race] = {}
    for session, its_records in by_session(log, records):
        facts = dateline(log, session)
        yield f"<section>\n<h2>{escape(session.heading)}</h2>\n"
        yield f'<p class="dim">{facts} · {escape(summary(log, session))}</p>\n'
        yield from _session(log, its_records, races)
        yield "</section>\n"
    yield "</body>\n</html>\n"


def _session(log: Log, records: Iterable[Record], races: dict[int, Race]) -> Iterator[str]:
    """A race is drawn where it ends, or else as it stands at the end of the session."""
    day = ""
    unfinished: dict[int, Race] = {}
    for record in records:
        if day != (today := calendar.long_date(record.entry.clock)):
            day = today
            yield f"<h3>{day}</h3>\n"
        yield _entry(record, log.lines(record))
        for status in statuses(record):
            race = unfinished[status.id] = races.setdefault(status.id, Race())
            race.add(status)
            if status.status not in ("running", "paused"):
                del races[status.id], unfinished[status.id]
                yield figure(race)
    yield from map(figure, unfinished.values())


def _entry(record: Record, lines: list[Line]) -> str:
    entry = record.entry
    kind = "note" if isinstance(entry.event, Note) else ""
    classes = " ".join(filter(None, ["entry", kind, record.mark]))
    told = "<br>".join(
        "".join(
            f'<span class="{tone}">{escape(text)}</span>' if tone else escape(text)
            for text, tone in line
        )
        for line in lines
    )
    return (
        f'<div class="{classes}"><span class="clock">{calendar.clock(entry.clock)}</span>'
        f'<p>{told}</p><span class="clock">{real_time(entry.at, "%H:%M")}</span></div>\n'
    )
