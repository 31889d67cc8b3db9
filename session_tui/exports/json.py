"""The log as one JSON document, with an entry on each line."""

from collections.abc import Iterable, Iterator

from msgspec import json

from session_tui.campaign.narration import Record
from session_tui.client import Client
from session_tui.exports import fields


def write(client: Client, records: Iterable[Record]) -> Iterator[str]:
    log, settings = client.log, client.folder.settings
    head = {"campaign": client.folder.name, "rules": settings.rules, "seat": client.seat.name}
    yield json.encode(head).decode()[:-1] + ',"entries":['
    numbers = set()
    for count, record in enumerate(records):
        entry = fields.everything(log, record)
        numbers.add(entry["session"])
        yield ("," if count else "") + "\n" + json.encode(entry).decode()
    sessions = [
        {"number": session.number, "title": session.title, "real_time": fields.moment(session.at)}
        for session in log.sessions()
        if session.number in numbers
    ]
    yield f'\n],"sessions":{json.encode(sessions).decode()}}}\n'
