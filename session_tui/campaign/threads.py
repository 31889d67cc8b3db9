"""An open thread: a promise, a question or a bill."""

from session_tui.rules.value import Value

MOST_THREADS = 200


class Thread(Value, frozen=True):
    """Something still open, perhaps with a date, a repeat and a payment."""

    id: int
    text: str
    due: int | None = None
    """For one that repeats, the next date."""
    every: int = 0
    """The seconds between repeats."""
    amount: int = 0
    """What it posts to the party's purse on each date."""
    announced: bool = False
    """Whether its only date has come, and the log has said so."""
    secret: bool = False
    place: int = 0
    paid: bool = False
    """Whether its only date has come, and its payment was posted."""

    def dates_passed(self, now: int) -> int:
        """How many of its dates have come, and have yet to be announced."""
        if self.due is None or self.announced or now < self.due:
            return 0
        return (now - self.due) // self.every + 1 if self.every else 1
