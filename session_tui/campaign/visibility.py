"""The one gate for secrets. What players get is built afresh from named fields."""

from msgspec.structs import replace

from session_tui.campaign.entries import (
    Checked,
    Entry,
    Event,
    Message,
    Note,
    Progress,
    Retraced,
    TaskStatus,
    Thrown,
)
from session_tui.campaign.state import State
from session_tui.rules.characters import Character
from session_tui.rules.rolls import Roll
from session_tui.rules.system import Notation
from session_tui.rules.tasks import Side, Task


def public_state(state: State) -> State:
    known = {who.id: _character(who) for who in state.characters.values() if not who.secret}
    party = {who.id for who in known.values() if not who.npc}
    return State(
        characters=known,
        boons={who: boons for who, boons in state.boons.items() if who in party},
        tasks={task.id: _task(task) for task in state.tasks.values() if not task.secret},
        sessions={n: session for n, session in state.sessions.items() if not session.secret},
        scene=tuple(item for item in state.scene if item.who is None or item.who in party),
        world=state.world,
        clock=state.clock,
        played=state.played,
    )


def _character(who: Character) -> Character:
    return Character(who.id, who.name, who.place, npc=True) if who.npc else who


def _task(task: Task) -> Task:
    sides = (
        Side(side.id, side.name, side.skill, (), side.total, side.rolled, veiled=True)
        if side.veiled
        else side
        for side in task.sides
    )
    return replace(task, sides=tuple(sides), steps=task.public_steps)


def is_public(event: Event, secret: bool) -> bool:
    """Whether players get an entry at all."""
    if isinstance(event, Message):
        return not secret and bool(event.text)
    if isinstance(event, Progress):
        return not secret and bool(event.text or event.rolls)
    return not secret and not isinstance(event, Retraced)


def public_entry(entry: Entry, notation: Notation) -> Entry | None:
    if not entry.public:
        return None
    aside = isinstance(entry.event, Message | Progress) and entry.event.aside
    return Entry(
        entry.n,
        entry.at,
        entry.clock,
        public_event(entry.event, notation),
        remark="" if aside else entry.remark,
        seat=entry.seat,
        seat_name=entry.seat_name,
        public=entry.public,
        amends=entry.amends,
        reveals=entry.reveals,
    )


def public_event(event: Event, notation: Notation) -> Event:
    match event:
        case Note() | Thrown():
            return event
        case Message():
            return Message(event.text, who=event.who)
        case Checked():
            return _check(event, notation)
        case Progress():
            return Progress(
                _standing(event.task),
                event.text,
                rolls=tuple(_roll(roll, notation) for roll in event.rolls),
                tiebreak=() if event.task.veiled else event.tiebreak,
                flux=event.flux,
                seconds=event.seconds,
                ends=event.ends,
                begins=event.begins,
            )
        case Retraced():
            return Message("")


def _standing(task: TaskStatus) -> TaskStatus:
    return replace(task, chances=None) if task.veiled else task


def _check(check: Checked, notation: Notation) -> Checked:
    rolls = [_roll(roll, notation) for roll in check.rolls]
    veiled = any(roll.plan.veiled for roll in check.rolls)
    uncertain = any(roll.plan.hidden for roll in check.rolls)
    if veiled and check.form == "opposed":
        rolls = [replace(roll, chance=None) for roll in rolls]
    return Checked(
        tuple(rolls),
        aided=check.aided,
        winner=None if uncertain else check.winner,
        unable=check.unable,
        tiebreak=() if veiled else check.tiebreak,
        flux=check.flux,
        seconds=check.seconds,
    )


def _roll(roll: Roll, notation: Notation) -> Roll:
    if roll.plan.hidden:
        roll = Roll(
            roll.plan,
            roll.dice[: -roll.plan.hidden],
            roll.typed,
            apparent_total=roll.apparent_total,
            apparent_success=roll.apparent_success,
        )
    return notation.veiled(roll) if roll.plan.veiled else roll
