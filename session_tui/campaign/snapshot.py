"""What the entries so far add up to."""

from msgspec import Struct, field, json

from session_tui.campaign.entries import Entry, Mark
from session_tui.campaign.events import Undone
from session_tui.campaign.state import State, applied


class Snapshot(Struct):
    """The journal folded up to some entry: the state, and what undo and the log need."""

    state: State = field(default_factory=State)
    last: int = 0
    """The number of entries."""
    public: int = 0
    """How many of them all players get."""
    private: dict[int, list[int]] = {}
    """For each seat, the private entries that it gets as well."""
    top: int = 0
    """The last entry of the step that a bare undo looks at first."""
    last_by_player: int = 0
    undone: list[int] = []
    """The undo entries that redo can take back, the next one last."""
    marks: dict[int, Mark] = {}
    written: dict[int, int] = {}
    """How many bytes each player's seat has added in this game session."""

    def take(self, entry: Entry) -> None:
        """Folds in the next entry."""
        if entry.change.sessions.get(len(self.state.sessions) + 1):
            self.written = {}
        self.state = applied(self.state, entry.change)
        self.last = entry.n
        self.public = entry.public or self.public
        for seat in entry.to:
            self.private.setdefault(seat, []).append(entry.n)
        for n, mark in entry.marks.items():
            if mark:
                self.marks[n] = mark
            else:
                self.marks.pop(n, None)
        if entry.seat is not None:
            self.last_by_player = entry.n
            self.written[entry.seat] = self.written.get(entry.seat, 0) + len(json.encode(entry))
        elif not isinstance(event := entry.event, Undone):
            self.top, self.undone = entry.n, []
        elif event.verb == "undo":
            self.top, self.undone = event.top, [*self.undone, entry.n]
        else:
            self.top, self.undone = event.top, self.undone[:-1]
