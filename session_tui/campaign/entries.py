"""What the journal holds. An entry is never changed, and says all that happened in it."""

from typing import Literal, TypeAlias

from msgspec import Raw

from session_tui.campaign.events import Event, Progress, TaskStatus
from session_tui.campaign.state import Change
from session_tui.rules.value import Value

Mark: TypeAlias = Literal["", "undone", "amended", "revealed"]
VOID: tuple[Mark, ...] = ("undone", "amended")
"""The marks of an entry that no longer counts."""
GONE: tuple[Mark, ...] = ("undone", "revealed")
"""The marks that take an entry out of a player's log. What was revealed has a new, public entry."""

NO_COMMAND = Raw(b"null")


class Entry(Value, frozen=True):
    """One event, with the line that caused it and what it did to the table."""

    n: int
    at: float
    """Real time, in seconds since 1970."""
    clock: int
    event: Event
    change: Change = Change()
    line: str = ""
    command: Raw = NO_COMMAND
    """The line as it was understood, in the first of its entries. `registry.load` reads it."""
    remark: str = ""
    seat: int | None = None
    """The character whose player gave the line; None for the referee."""
    seat_name: str = "referee"
    secret: bool = False
    public: int = 0
    """Its number among the entries that all players get; 0 if they do not."""
    to: dict[int, int] = {}
    """For a private entry, which is secret from the rest: each seat, with its number there."""
    part: int = 0
    """How many entries before it came from the same line."""
    step: int = 0
    """The first entry of its step: a line, a pasted block or an import, which is saved whole."""
    previous: int = 0
    """The last entry of the referee's step before this one."""
    amends: int = 0
    """The last entry of the roll or note that it corrects."""
    reveals: int = 0
    """The secret entry whose event it repeats for the players."""
    follows: bool = False
    """Whether it tells of what the line before it brought about, such as a condition's end."""
    invitation: bool = False
    """Whether it tells of a change to the invitations, which undo cannot reach."""
    marks: dict[int, Mark] = {}
    """What it makes of earlier entries."""
    settled: tuple[TaskStatus, ...] = ()
    """For a correction: where it leaves the tasks that had gone on since the line corrected."""

    @property
    def tasks(self) -> tuple[TaskStatus, ...]:
        """Where it leaves each task that it bears on."""
        return self.settled or ((self.event.task,) if isinstance(self.event, Progress) else ())
