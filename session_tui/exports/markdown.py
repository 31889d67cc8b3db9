"""The log as the story of an evening, in Markdown."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from session_tui.campaign.events import Note, Undone
from session_tui.campaign.narration import Record
from session_tui.client import Client
from session_tui.common.prose import Line
from session_tui.review.sessions import by_session, dateline, real_time, summary
from session_tui.rules.traveller import calendar

# CommonMark's own marks, then those that Obsidian and forums add: tags, maths, highlights,
# comments, mentions, emoji codes and bare links.
_MARKS = re.compile(
    r"[\\`*_\[\]|~#$^@{}]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=[/a-z])|(?<=www)\.", re.I
)


def literal(text: str) -> str:
    return escape(_MARKS.sub(r"\\\g<0>", text), quote=False)


def _styled(line: Line) -> str:
    pieces = []
    for text, tone in line:
        if tone in ("strong", "star") and (core := text.strip()):
            before, _, after = text.partition(core)
            pieces.append(f"{before}**{literal(core)}**{after}")
        else:
            pieces.append(literal(text))
    return "".join(pieces)


def write(client: Client, records: Iterable[Record]) -> Iterator[str]:
    log = client.log
    yield f"# {literal(client.folder.name)}\n"
    for session, its_records in by_session(log, records):
        facts = dateline(log, session)
        yield f"\n## {literal(session.heading)}\n\n{facts} · {literal(summary(log, session))}\n"
        day, listing = "", False
        for record in its_records:
            entry = record.entry
            if isinstance(entry.event, Undone):
                continue
            if day != (today := calendar.long_date(entry.clock)):
                yield f"\n### {today}\n"
                day, listing = today, False
            clocks = f"`{calendar.clock(entry.clock)}`", f"*({real_time(entry.at, '%H:%M')})*"
            lines = [f"{clocks[0]} {_styled(line)} {clocks[1]}\n" for line in log.lines(record)]
            if isinstance(entry.event, Note):
                yield f"\n> {lines[0]}"
            else:
                yield ("\n" if not listing else "") + "".join(f"- {line}" for line in lines)
            listing = not isinstance(entry.event, Note)
