"""The log as plain text."""

from collections.abc import Iterable, Iterator

from session_tui.campaign.narration import Record
from session_tui.client import Client
from session_tui.common.prose import plain
from session_tui.review.sessions import by_session, real_time
from session_tui.rules.traveller import calendar


def write(client: Client, records: Iterable[Record]) -> Iterator[str]:
    log = client.log
    for session, its_records in by_session(log, records):
        yield f"== {session.heading} ==\n"
        for record in its_records:
            entry = record.entry
            game = f"{calendar.date(entry.clock)} {calendar.clock(entry.clock)}"
            for line in log.lines(record):
                yield f"{record.number:>5}  {real_time(entry.at)}  {game}  {plain(line)}\n"
