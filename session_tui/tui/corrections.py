"""The keys that offer to correct an entry, which the Log and the breakdown share."""

from textual.binding import Binding

from session_tui.campaign.events import Note
from session_tui.campaign.narration import Record
from session_tui.tui.widgets.canvas import Propose

CORRECTIONS = [
    Binding("a", "correct('amend')", "amend", show=False, tooltip="Amend the roll, or the note"),
    Binding("u", "correct('undo')", "undo", show=False, tooltip="Undo this line alone"),
    Binding("v", "correct('reveal')", "reveal", show=False, tooltip="Show it to the players"),
]


def proposal(verb: str, record: Record) -> Propose:
    """The line goes to the prompt, which says what it would do, and waits there for Enter."""
    event = record.entry.event
    if verb != "amend":
        return Propose(f"{verb} #{record.number}")
    return Propose(f"{verb} #{record.number} {event.text if isinstance(event, Note) else ''}")
