"""What can happen, as data. `narration` puts it into words.

Each kind states its own tag, which is stored, and so must never change.
"""

from typing import Literal, TypeAlias, assert_never

from session_tui.campaign.money import Account
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.threads import Thread
from session_tui.rules.characters import Character, Pool, Tag
from session_tui.rules.rolls import Roll
from session_tui.rules.tasks import Decider, Status, Task
from session_tui.rules.terms import Terms
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value


class Named(Value, frozen=True, array_like=True):
    """A character, as they were known at the time."""

    id: int
    name: str
    npc: bool = False

    @classmethod
    def of(cls, who: Character) -> "Named":
        return cls(who.id, who.name, who.npc)


class TaskStatus(Value, frozen=True, array_like=True):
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
    slots: tuple[int, ...] = ()
    """As `Task.slots`, in the order of `totals`. It is empty until the sides change."""

    @classmethod
    def of(cls, task: Task, chances: tuple[float, ...] | None = None) -> "TaskStatus":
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
            tuple(side.slot for side in task.sides if side.slot),
        )


class BaseEvent(Value, frozen=True, tag_field="kind"):
    pass


class Message(BaseEvent, frozen=True, tag="message"):
    """Bookkeeping that nothing needs to read but people.

    Players get `text` alone, and no entry if it is empty.
    """

    text: str
    aside: str = ""
    who: int | None = None


class Note(BaseEvent, frozen=True, tag="note"):
    text: str


class Whispered(BaseEvent, frozen=True, tag="whisper"):
    """Words between two seats. None stands for the referee."""

    speaker: Named | None
    hearer: Named | None
    text: str


class Called(BaseEvent, frozen=True, tag="call"):
    """A call for a roll, made or withdrawn."""

    who: tuple[Named, ...]
    skill: str
    words: str = ""
    """Its terms, as they would be typed."""
    blind: bool = False
    withdrawn: bool = False


class Entered(BaseEvent, frozen=True, tag="entered"):
    """Characters made, or brought into the players' sight."""

    who: Named
    sheet: str = ""
    """The words that an NPC was made with."""
    others: tuple[Named, ...] = ()
    prepared: bool = False


class Left(BaseEvent, frozen=True, tag="left"):
    who: Named
    others: tuple[Named, ...] = ()


class WentAway(BaseEvent, frozen=True, tag="away"):
    who: Named
    back: bool = False


class Tagged(BaseEvent, frozen=True, tag="tagged"):
    """A condition given, or ended."""

    who: Named
    tag: Tag
    length: str = ""
    """In words."""
    ends: bool = False


class Edited(BaseEvent, frozen=True, tag="edited"):
    who: Named
    words: str = ""
    old_name: str = ""
    """Empty unless it was changed."""


class Advanced(BaseEvent, frozen=True, tag="advanced"):
    """A character improved by one of the system's own verbs."""

    who: Named
    gain: str


class Wounded(BaseEvent, frozen=True, tag="wounded"):
    """Damage taken or healed, with how it left the first pool that it reached."""

    who: Named
    amount: int | None
    """None for healing in full."""
    pool: str
    now: int
    full: int
    heals: bool = False
    runs_on: bool = False
    """Whether no pool was named."""
    then: tuple[Pool, ...] = ()
    """The further pools that it reached."""
    condition: str = ""
    """Such as `down`, if it leaves them so."""


class SceneChanged(BaseEvent, frozen=True, tag="scene"):
    action: Literal["set", "drop", "end"]
    terms: Terms = ()
    who: Named | None = None
    for_npcs: bool = False
    """Whether it bears on NPCs alone."""


class ClockSet(BaseEvent, frozen=True, tag="clock"):
    moment: int
    outright: bool = False
    """Whether a date or a time of day was given, and not just a length of time."""


class SessionMarked(BaseEvent, frozen=True, tag="session"):
    number: int
    title: str = ""
    ends: bool = False


class Target(Value, frozen=True):
    """A number that free dice are to reach, or with `under` to stay within."""

    number: int
    under: bool = False

    def __str__(self) -> str:
        return f"{'<=' if self.under else '>='}{self.number}"


class DiceRolled(BaseEvent, frozen=True, tag="roll"):
    """Free dice. Where only their total was typed, `pips` has it and `dice` is empty."""

    expression: str
    dice: tuple[int, ...]
    sides: tuple[int, ...]
    total: int
    label: str = ""
    typed: bool = False
    pips: int | None = None
    target: Target | None = None

    @property
    def margin(self) -> int | None:
        """By how much the total made its target, or below 0 missed it. None if it had none."""
        if self.target is None:
            return None
        over = self.total - self.target.number
        return -over if self.target.under else over


class Arrived(BaseEvent, frozen=True, tag="arrived"):
    """The party's world, set outright or reached by a jump."""

    world: World
    seconds: int | None = None
    """For a jump, how long it took."""
    roll: DiceRolled | None = None
    parsecs: int | None = None


class Move(Value, frozen=True):
    """One line of one account's ledger."""

    account: Account
    amount: int
    balance: int | None = None
    """What it left. A public line counts only the public ones before it."""


class Posted(BaseEvent, frozen=True, tag="posted"):
    """Money or supplies gained, spent or handed over."""

    moves: tuple[Move, ...]
    reason: str = ""
    roll: DiceRolled | None = None
    due: int | None = None
    """For a thread's payment, the last date that it covers."""
    times: int = 1
    outright: bool = False
    """Whether the balance was given, and not the change."""


class ThreadChanged(BaseEvent, frozen=True, tag="thread"):
    thread: Thread
    """For a date that has come, as it was before."""
    action: Literal["open", "due", "done"]
    times: int = 1

    @property
    def last_date(self) -> int:
        return (self.thread.due or 0) + self.thread.every * (self.times - 1)


class Damage(Value, frozen=True):
    """An attack's damage. The dice are kept for a miss too, which an amendment may make a hit."""

    to: Named
    dealt: int | None = None
    """None for a miss."""
    condition: str = ""
    roll: DiceRolled | None = None
    in_fight: bool = False


class Checked(BaseEvent, frozen=True, tag="check"):
    """One check, several at once, or a roll that prepares another."""

    rolls: tuple[Roll, ...]
    aided: str = ""
    winner: str | None = None
    unable: tuple[str, ...] = ()
    tiebreak: tuple[int, ...] = ()
    variation: int | None = None
    seconds: int | None = None
    damage: Damage | None = None

    @property
    def form(self) -> str:
        return self.rolls[0].plan.form


TaskAction: TypeAlias = Literal[
    "round", "start", "edit", "reprice", "pause", "resume", "abandon", "reveal"
]


class Progress(BaseEvent, frozen=True, tag="task"):
    """A task begun, edited or rolled for."""

    task: TaskStatus
    action: TaskAction = "round"
    details: str = ""
    aside: str = ""
    """Details that are the referee's alone."""
    rolls: tuple[Roll, ...] = ()
    tiebreak: tuple[int, ...] = ()
    variation: int | None = None
    seconds: int | None = None
    ends: bool = False
    idle: tuple[str, ...] = ()
    """The sides that were down, and lost the round."""


class InitiativeRoll(Value, frozen=True):
    """The place in a fight of one character, or of a group that rolled once."""

    who: tuple[Named, ...]
    total: int
    roll: DiceRolled | None = None
    """None if the referee gave the number."""


class FightChanged(BaseEvent, frozen=True, tag="fight"):
    action: Literal["start", "join", "end"]
    rolls: tuple[InitiativeRoll, ...] = ()
    round: int = 1


class TurnBegan(BaseEvent, frozen=True, tag="turn"):
    who: Named
    round: int


class Ticked(BaseEvent, frozen=True, tag="tick"):
    """A progress clock begun, filled or edited, as that left it."""

    bar: ProgressClock
    action: Literal["start", "tick", "edit"]
    by: int = 0


class Undone(BaseEvent, frozen=True, tag="undo"):
    """An undo or a redo. The entry's marks say which entries it bears on."""

    verb: Literal["undo", "redo"]
    summary: str
    top: int
    """The last entry of the step that a bare undo looks at next."""
    players_summary: str = ""
    """Given if it was a player's line, since they are to be told."""


Event: TypeAlias = (
    Message
    | Note
    | Whispered
    | Called
    | Entered
    | Left
    | WentAway
    | Tagged
    | Edited
    | Advanced
    | Wounded
    | SceneChanged
    | Arrived
    | ClockSet
    | SessionMarked
    | DiceRolled
    | Checked
    | Progress
    | FightChanged
    | TurnBegan
    | Ticked
    | Posted
    | ThreadChanged
    | Undone
)


def rolls_of(event: Event) -> tuple[Roll, ...]:
    return event.rolls if isinstance(event, Checked | Progress) else ()


def is_roll(event: Event) -> bool:
    return isinstance(event, DiceRolled) or bool(rolls_of(event))


def subjects(event: Event) -> list[int]:
    """The ids of whatever an event is about, those who rolled aside."""
    match event:
        case Entered() | Left():
            return [who.id for who in (event.who, *event.others)]
        case WentAway() | Tagged() | Edited() | Advanced() | Wounded() | TurnBegan():
            return [event.who.id]
        case SceneChanged():
            return [event.who.id] if event.who else []
        case Message():
            return [event.who] if event.who else []
        case Whispered():
            return [who.id for who in (event.speaker, event.hearer) if who]
        case Called():
            return [who.id for who in event.who]
        case Checked():
            return [event.damage.to.id] if event.damage else []
        case Progress():
            return [event.task.id]
        case FightChanged():
            return [who.id for roll in event.rolls for who in roll.who]
        case Ticked():
            return [event.bar.id]
        case Posted():
            return [move.account.purse for move in event.moves if move.account.purse]
        case ThreadChanged():
            return [event.thread.id]
        case Note() | Arrived() | ClockSet() | SessionMarked() | DiceRolled() | Undone():
            return []
        case _:
            assert_never(event)
