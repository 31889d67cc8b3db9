"""An entry as its record holds it: JSON, without what follows from the rest of it.

What is left out here is part of the format, so none of it may change without a migration.
"""

from msgspec import UNSET, Raw, json
from msgspec.structs import force_setattr, replace

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Checked, Event, Note
from session_tui.common.compact import compact

_NOT_PLAYED = -1.0
"""Stands for no change of `played`, where the usual change would otherwise be assumed."""

_ENTRY = json.Decoder(Entry)


def encode(entry: Entry) -> bytes:
    change, command = entry.change, bytes(entry.command)
    if _usually_counts_as_play(entry) and change.played in (entry.at, UNSET):
        change = replace(change, played=_NOT_PLAYED if change.played is UNSET else UNSET)
    if command.startswith(usual := _usual_start_of_command(entry.event)):
        command = b"{" + command.removeprefix(usual).removeprefix(b",")
    fields = compact(replace(entry, change=change, command=Raw(command)))
    for name, number in (("n", entry.n), ("step", entry.n), ("previous", entry.n - 1)):
        fields[name] = getattr(entry, name)
        if fields[name] == number:
            del fields[name]
    return json.encode(fields)


def decode(n: int, body: bytes | Raw) -> Entry:
    # Of a field that is given twice, the later counts.
    numbers = b'{"n":%d,"step":%d,"previous":%d,' % (n, n, n - 1)
    entry = _ENTRY.decode(numbers + memoryview(body)[1:])
    if _usually_counts_as_play(entry) and (played := entry.change.played) in (_NOT_PLAYED, UNSET):
        played = entry.at if played is UNSET else UNSET
        force_setattr(entry, "change", replace(entry.change, played=played))
    if not (command := bytes(entry.command)).startswith((b"null", b'{"verb":')):
        rest = b"}" if command == b"{}" else b"," + command[1:]
        force_setattr(entry, "command", Raw(_usual_start_of_command(entry.event) + rest))
    return entry


def _usually_counts_as_play(entry: Entry) -> bool:
    """Whether it is the kind of entry that sets `State.played` to its own time."""
    return bool(entry.public) and not (entry.part or entry.follows or entry.marks)


def _usual_start_of_command(event: Event) -> bytes:
    """The first fields of the command that most often gives an event. The verb always leads."""
    fields: dict[str, object] = {"verb": event.__struct_config__.tag}
    if isinstance(event, Note):
        fields["text"] = event.text
    elif isinstance(event, Checked):
        fields["rollers"] = [(roll.plan.id, roll.plan.skill) for roll in event.rolls]
    return json.encode(fields)[:-1]
