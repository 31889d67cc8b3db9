"""An entry as its record holds it: JSON, without what follows from its number and its time."""

from msgspec import UNSET, Raw, json
from msgspec.structs import replace

from session_tui.campaign.entries import Entry
from session_tui.rules.compact import compact

_NOT_PLAYED = -1.0
"""Stands for no change of `played`, where the usual change would otherwise be assumed."""

_ENTRY = json.Decoder(Entry)


def encode(entry: Entry) -> bytes:
    change = entry.change
    if _usually_counts_as_play(entry) and change.played in (entry.at, UNSET):
        change = replace(change, played=_NOT_PLAYED if change.played is UNSET else UNSET)
    fields = compact(replace(entry, change=change))
    for name, usual in (("n", entry.n), ("step", entry.n), ("previous", entry.n - 1)):
        fields[name] = getattr(entry, name)
        if fields[name] == usual:
            del fields[name]
    return json.encode(fields)


def decode(n: int, body: bytes | Raw) -> Entry:
    # Of a field that is given twice, the later counts.
    usual = b'{"n":%d,"step":%d,"previous":%d,' % (n, n, n - 1)
    entry = _ENTRY.decode(usual + memoryview(body)[1:])
    if _usually_counts_as_play(entry) and (played := entry.change.played) in (_NOT_PLAYED, UNSET):
        played = entry.at if played is UNSET else UNSET
        return replace(entry, change=replace(entry.change, played=played))
    return entry


def _usually_counts_as_play(entry: Entry) -> bool:
    """Whether it is the kind of entry that sets `State.played` to its own time."""
    return bool(entry.public) and not (entry.part or entry.follows or entry.marks)
