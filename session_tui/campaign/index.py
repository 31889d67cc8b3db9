"""What each entry can be found by. Rows are derived, so they can always be made again."""

from session_tui.campaign.entries import Entry, Message, Note, Progress, Thrown, rolls_of
from session_tui.campaign.narration import Record, ending, narrate
from session_tui.common.prose import plain
from session_tui.common.text import fold, key
from session_tui.rules.rolls import Roll
from session_tui.rules.system import Notation
from session_tui.rules.value import Value


class IndexRow(Value, frozen=True, array_like=True, gc=False):
    text: str
    """The narration, without case or accents."""
    facets: tuple[str, ...]
    """One string of `facet`s for each roll, or for the entry if it has none."""
    clock: int
    ending: str = ""


def facet(kind: str, value: object) -> str:
    """A token that occurs in a row's facets only whole."""
    return f"\t{kind}:{key(str(value))}\t"


def row(entry: Entry, notation: Notation) -> IndexRow:
    event = entry.event
    shared = (facet("is", "secret") if entry.secret else "") + (
        facet("is", "revealed") if entry.reveals else ""
    )
    ended = ""
    match event:
        case Note():
            shared += facet("is", "note")
        case Thrown():
            shared += facet("is", "roll")
        case Message(who=int(who)):
            shared += facet("id", who)
        case Progress(task=task):
            shared += facet("task", task.name) + facet("id", task.id)
            ended = ending(task) if event.ends else ""
            if not event.rolls:
                shared += "".join(facet("who", name) for name in task.totals)
    if entry.seat is not None and not rolls_of(event):
        shared += facet("id", entry.seat) + facet("who", entry.seat_name)
    facets = tuple(shared + _roll_facets(roll) for roll in rolls_of(event)) or (shared,)
    text = " ".join(map(plain, narrate(Record(entry, 0), notation)))
    return IndexRow(fold(text), facets, entry.clock, ended)


def _roll_facets(roll: Roll) -> str:
    plan = roll.plan
    found = [("is", "roll"), ("id", plan.id), ("who", plan.who), ("skill", plan.skill)]
    if roll.success is not None:
        found.append(("outcome", "success" if roll.success else "failure"))
    if roll.spectacular:
        found += [("outcome", "spectacular"), ("outcome", f"spectacular-{roll.spectacular}")]
    return "".join(facet(*pair) for pair in found)
