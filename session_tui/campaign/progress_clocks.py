"""A progress clock: a bar that the referee fills by hand."""

from session_tui.rules.value import Value

MOST_CLOCKS = 40
LARGEST_CLOCK = 100


class ProgressClock(Value, frozen=True):
    """A named bar of so many ticks, with no roller."""

    id: int
    name: str
    size: int
    filled: int | None = None
    """None for a seat that may not know."""
    place: int = 0
    hidden: bool = False
    """Players know of it, but not how full it is."""
    secret: bool = False
    prepared: bool = False

    @property
    def status(self) -> str | None:
        if self.filled is None:
            return None
        if self.prepared:
            return "prepared"
        return "done" if self.filled == self.size else "running"

    def __str__(self) -> str:
        return f"{'?' if self.filled is None else self.filled}/{self.size}"
