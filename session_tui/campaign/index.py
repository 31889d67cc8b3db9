"""What each entry can be found by. Rows are derived, so they can always be made again."""

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import (
    Arrived,
    Called,
    DiceRolled,
    Edited,
    Entered,
    Note,
    Posted,
    Progress,
    ThreadChanged,
    Whispered,
    rolls_of,
    subjects,
)
from session_tui.campaign.money import Account
from session_tui.campaign.narration import Record, ending, narrate
from session_tui.common.prose import plain
from session_tui.common.text import fold, key
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Roll
from session_tui.rules.value import Value

GRADED = "graded"
"""The outcome that every result with a grade has."""
NOTE = "note "
"""What the memo of a note begins with."""


class IndexRow(Value, frozen=True, array_like=True, gc=False):
    """What a search looks at in place of an entry."""

    text: str
    """The narration, without case or accents."""
    facets: tuple[str, ...]
    """One string of `facet`s for each roll, or for the entry if it has none."""
    clock: int
    ending: str = ""
    memo: str = ""
    """For the few entries that a sheet or a ledger gathers, what it picks them by."""
    to: tuple[int, ...] = ()
    """For a private entry, the seats that get it."""


def facet(kind: str, value: object) -> str:
    """A token that occurs in a row's facets only whole."""
    return f"\t{kind}:{key(str(value))}\t"


def account_token(account: Account) -> str:
    """What the memo of a ledger line holds for each account that it changes."""
    return f"\t{account.key}\t"


def row(entry: Entry, notation: Notation) -> IndexRow:
    """An entry's row of the index. For the players' index, give it the entry as they get it."""
    event, rolls = entry.event, rolls_of(entry.event)
    kinds = {
        "secret": entry.secret,
        "revealed": entry.reveals,
        "note": isinstance(event, Note),
        "whisper": isinstance(event, Whispered),
        "call": isinstance(event, Called),
        "money": isinstance(event, Posted),
        "thread": isinstance(event, ThreadChanged),
        "roll": isinstance(event, DiceRolled),
    }
    found: list[tuple[str, object]] = [("is", kind) for kind, holds in kinds.items() if holds]
    found += [("id", about) for about in subjects(event)]
    if isinstance(event, Progress):
        found.append(("task", event.task.name))
        found += [("who", name) for name in event.task.totals if not rolls]
    if isinstance(event, DiceRolled) and event.margin is not None:
        found.append(("outcome", "success" if event.margin >= 0 else "failure"))
    if entry.seat is not None and not rolls:
        found += [("id", entry.seat), ("who", entry.seat_name)]
    found += [("id", task.id) for task in entry.settled]
    shared = "".join(facet(*pair) for pair in found)
    facets = tuple(shared + _roll_facets(roll) for roll in rolls) or (shared,)
    text = " ".join(map(plain, narrate(Record(entry, 0), notation)))
    ended = ending(event.task) if isinstance(event, Progress) and event.ends else ""
    return IndexRow(fold(text), facets, entry.clock, ended, _memo(entry), tuple(entry.to))


def _memo(entry: Entry) -> str:
    match event := entry.event:
        case Note():
            return NOTE + fold(event.text)
        case Posted():
            return "".join(account_token(move.account) for move in event.moves)
        case Arrived():
            return facet("world", event.world.key)
        case Entered() if entry.remark:
            return "".join(facet("id", who) for who in subjects(event))
        case Edited() if event.old_name:
            return facet("id", event.who.id)
    return ""


def _roll_facets(roll: Roll) -> str:
    plan = roll.plan
    found = [("is", "roll"), ("id", plan.id), ("who", plan.who), ("skill", plan.skill)]
    if roll.success is not None:
        found.append(("outcome", "success" if roll.success else "failure"))
    if roll.grade:
        found += [("outcome", GRADED), ("outcome", roll.grade)]
    return "".join(facet(*pair) for pair in found)
