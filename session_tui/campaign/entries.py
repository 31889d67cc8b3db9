"""What the journal holds. An entry is never changed, and says all that happened in it."""

from typing import Literal, TypeAlias

from session_tui.campaign.state import Change
from session_tui.rules.rolls import Roll
from session_tui.rules.tasks import Decider, Status, Task
from session_tui.rules.value import Value

Mark: TypeAlias = Literal["", "undone", "amended", "revealed"]
VOID: tuple[Mark, ...] = ("undone", "amended")
"""The marks of an entry that no longer counts."""


class Happening(Value, frozen=True, tag_field="kind"):
    """The base of all events. Each states its own tag, which is stored and so never changes."""


class Message(Happening, frozen=True, tag="told"):
    """Bookkeeping, in words. Players get `text` alone, and no entry if it is empty."""

    text: str
    aside: str = ""
    who: int | None = None


class Note(Happening, frozen=True, tag="note"):
    text: str


class Thrown(Happening, frozen=True, tag="thrown"):
    """Free dice."""

    expression: str
    dice: tuple[int, ...]
    sides: tuple[int, ...]
    total: int
    label: str = ""
    typed: bool = False


class Checked(Happening, frozen=True, tag="checked"):
    """One check, several at once, or a roll that prepares another."""

    rolls: tuple[Roll, ...]
    aided: str = ""
    winner: str | None = None
    unable: tuple[str, ...] = ()
    tiebreak: tuple[int, ...] = ()
    flux: int | None = None
    seconds: int | None = None

    @property
    def form(self) -> str:
        return self.rolls[0].plan.form


class TaskStatus(Value, frozen=True):
    """A task as one entry left it."""

    id: int
    name: str
    target: int
    totals: dict[str, int]
    round: int = 0
    under_way: bool = False
    status: Status = "running"
    winner: str | None = None
    decided_by: Decider | None = None
    chances: tuple[float, ...] | None = None
    veiled: bool = False

    @classmethod
    def of(cls, task: Task, chances: tuple[float, ...] | None) -> "TaskStatus":
        return cls(
            task.id,
            task.name,
            task.target,
            {side.name: side.total for side in task.sides},
            task.round,
            task.under_way,
            task.status,
            task.winner,
            task.decided_by,
            chances and tuple(round(chance, 6) for chance in chances),
            task.veiled,
        )


class Progress(Happening, frozen=True, tag="progress"):
    """A task begun, edited or rolled for."""

    task: TaskStatus
    text: str = ""
    aside: str = ""
    rolls: tuple[Roll, ...] = ()
    tiebreak: tuple[int, ...] = ()
    flux: int | None = None
    seconds: int | None = None
    ends: bool = False
    begins: bool = False


class Retraced(Happening, frozen=True, tag="retraced"):
    """An undo or a redo of the step that ends at entry `step`."""

    verb: Literal["undo", "redo"]
    step: int
    text: str
    top: int
    """The step that the next undo would take back."""


Event: TypeAlias = Message | Note | Thrown | Checked | Progress | Retraced


class Entry(Value, frozen=True):
    n: int
    at: float
    """Real time, in seconds since 1970."""
    clock: int
    event: Event
    change: Change = Change()
    line: str = ""
    remark: str = ""
    seat: int | None = None
    """The character whose player gave the line; None for the referee."""
    seat_name: str = "referee"
    secret: bool = False
    public: int = 0
    """Its number in the players' log; 0 if it is not in it."""
    part: int = 0
    """How many entries before it came from the same line."""
    step: int = 0
    """The first entry of its step. A step is saved, undone and redone as a whole."""
    previous: int = 0
    """The last entry of the step that undo reaches after this one."""
    amends: int = 0
    """The last entry of the roll that it judges again."""
    reveals: int = 0
    """The secret entry whose event it repeats for the players."""
    invitation: bool = False
    """Whether it tells of a change to the invitations, which undo cannot reach."""
    marks: dict[int, Mark] = {}
    """What it makes of earlier entries."""


def rolls_of(event: Event) -> tuple[Roll, ...]:
    return event.rolls if isinstance(event, Checked | Progress) else ()


def is_roll(event: Event) -> bool:
    return isinstance(event, Thrown) or bool(rolls_of(event))
