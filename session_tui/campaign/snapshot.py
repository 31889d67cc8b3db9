"""The fold: all that is remembered of the entries so far."""

from msgspec import Struct, field, json

from session_tui.campaign.entries import Entry, Mark, Retraced
from session_tui.campaign.state import State, applied


class Snapshot(Struct):
    state: State = field(default_factory=State)
    last: int = 0
    """The number of entries."""
    public: int = 0
    """How many of them are in the players' log."""
    top: int = 0
    """The last entry of the step that undo would take back."""
    undone: list[int] = []
    """The same for each step that redo can bring back, the next one last."""
    marks: dict[int, Mark] = {}
    written: dict[int, int] = {}
    """How many bytes each player's seat has added in this game session."""

    def take(self, entry: Entry) -> None:
        if entry.change.sessions.get(len(self.state.sessions) + 1):
            self.written = {}
        self.state = applied(self.state, entry.change)
        self.last = entry.n
        self.public = entry.public or self.public
        for n, mark in entry.marks.items():
            if mark:
                self.marks[n] = mark
            else:
                self.marks.pop(n, None)
        if entry.seat is not None:
            self.written[entry.seat] = self.written.get(entry.seat, 0) + len(json.encode(entry))
        self._retrace(entry)

    def _retrace(self, entry: Entry) -> None:
        if not isinstance(event := entry.event, Retraced):
            self.top, self.undone = entry.n, []
            return
        self.top = event.top
        if event.verb == "undo":
            self.undone.append(event.step)
        else:
            del self.undone[-1:]
