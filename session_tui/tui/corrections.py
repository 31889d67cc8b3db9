"""The keys that offer to correct an entry, which the Log and the breakdown share."""

from session_tui.campaign.events import Note
from session_tui.campaign.narration import Record
from session_tui.tui.widgets.canvas import Propose, pane_key

CORRECTIONS = [
    pane_key("a", "correct('amend')", "amend", "Amend the roll, or the note"),
    pane_key("u", "correct('undo')", "undo", "Undo this line alone"),
    pane_key("v", "correct('reveal')", "reveal", "Show it to the players"),
]


def proposal(verb: str, record: Record) -> Propose:
    """The line goes to the prompt, which says what it would do, and waits there for Enter."""
    event = record.entry.event
    if verb != "amend":
        return Propose(f"{verb} #{record.number}")
    return Propose(f"{verb} #{record.number} {event.text if isinstance(event, Note) else ''}")
