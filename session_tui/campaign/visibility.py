"""The one gate for secrets. What players get is built afresh, from the fields classed as theirs."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeVar, assert_never

from msgspec.structs import replace

from session_tui.campaign import events
from session_tui.campaign.calls import Call
from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Checked, Event, Progress, TaskStatus, rolls_of
from session_tui.campaign.fights import Combatant, Fight, Turn
from session_tui.campaign.money import PARTY_PURSE, Account, Holdings
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.state import SceneTerm, Session, State
from session_tui.campaign.threads import Thread
from session_tui.rules.characters import Character, Pending, Tag, Trait
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Duration, Item, Plan, Roll
from session_tui.rules.tasks import Side, Task
from session_tui.rules.terms import Term
from session_tui.rules.traveller.worlds import World

T = TypeVar("T")


class Fields(NamedTuple):
    """Who may see each field of a stored struct. A test fails until every one is named here."""

    everyone: str
    unless_npc: str = ""
    """Or unless it is a hidden clock or a blind call."""
    referee: str = ""


FIELDS: dict[type, Fields] = {
    State: Fields(
        "characters pending tasks clocks fight calls threads holdings visited sessions scene "
        "world clock played",
        referee="secret_holdings sectors serial",
    ),
    Character: Fields(
        "id name place npc group away",
        "scores skills pools wounds flat home traits tags",
        "secret prepared",
    ),
    Task: Fields(
        "id name sides target time every place terms difficulty goal steps round limit variation "
        "status winner decided_by",
        referee="secret",
    ),
    Side: Fields("id name skill total rolled veiled slot", "terms"),
    ProgressClock: Fields("id name size place hidden", "filled", "secret prepared"),
    Fight: Fields("order turns acted rolled"),
    Call: Fields("id who skill blind target damage", "terms"),
    Combatant: Fields("id initiative", referee="tiebreak"),
    Thread: Fields("id text due every amount announced place paid", referee="secret"),
    Holdings: Fields("purses stocks"),
    Account: Fields("purse name npc"),
    Turn: Fields("who round"),
    Session: Fields("number first at clock title begun ended", referee="secret"),
    SceneTerm: Fields("term who"),
    Term: Fields("slot word value source"),
    Tag: Fields("name modifier ends round turn"),
    Trait: Fields("kind name skill value"),
    Pending: Fields("kind value helper name for_helpers"),
    World: Fields("name uwp hex sector"),
    Entry: Fields(
        "n at clock event remark seat seat_name public to amends reveals follows settled",
        referee="change line command secret part step previous invitation marks",
    ),
    events.Message: Fields("text who", referee="aside"),
    events.Note: Fields("text"),
    events.Whispered: Fields("speaker hearer text"),
    events.Called: Fields("who skill blind withdrawn", "words"),
    events.Entered: Fields("who others", referee="sheet prepared"),
    events.Left: Fields("who others"),
    events.WentAway: Fields("who back"),
    events.Tagged: Fields("", "who tag length ends"),
    events.FightChanged: Fields("action rolls round"),
    events.InitiativeRoll: Fields("who total", "roll"),
    events.TurnBegan: Fields("who round"),
    events.Ticked: Fields("bar action by"),
    events.Damage: Fields("to dealt condition in_fight", "roll"),
    events.Edited: Fields("who old_name", "words"),
    events.Advanced: Fields("", "who gain"),
    events.Wounded: Fields("", "who amount pool now full heals runs_on then condition"),
    events.SceneChanged: Fields("", "action terms who for_npcs"),
    events.Arrived: Fields("world seconds roll parsecs"),
    events.Posted: Fields("moves reason roll due times outright"),
    events.Move: Fields("account amount", "balance"),
    events.ThreadChanged: Fields("thread action times"),
    events.ClockSet: Fields("moment outright"),
    events.SessionMarked: Fields("number title ends"),
    events.DiceRolled: Fields("expression dice sides total label typed pips target"),
    events.Undone: Fields("verb summary top", referee="players_summary"),
    Checked: Fields("rolls aided winner unable variation seconds damage", "tiebreak"),
    Progress: Fields("task action details rolls variation seconds ends idle", "tiebreak", "aside"),
    TaskStatus: Fields(
        "id name target totals round under_way status winner decided_by veiled slots", "chances"
    ),
    events.Named: Fields("id name npc"),
    events.Target: Fields("number under"),
    # Of an NPC's roll, `Notation.public` picks what players get.
    Roll: Fields(
        "plan total success grade bonus apparent_success",
        "dice typed pips margin chance apparent_total",
    ),
    Plan: Fields(
        "id who skill form difficulty veiled",
        "count sides fixed keep steps modifiers goal edge hidden duration helpers",
    ),
    Item: Fields("label value source"),
    Duration: Fields("base step lowest highest"),
}
_SHOWN = {
    (kind, npc): (fields.everyone if npc else f"{fields.everyone} {fields.unless_npc}").split()
    for kind, fields in FIELDS.items()
    for npc in (False, True)
}


def _shown(value: T, *, npc: bool = False, **replaced: Any) -> T:
    """A copy with only the fields that players may see. The rest take their defaults."""
    fields = {name: getattr(value, name) for name in _SHOWN[type(value), npc]}
    return type(value)(**fields | replaced)


def public_state(state: State, seat: int) -> State:
    """The table as one player may see it."""
    known = {i: _shown(who, npc=who.npc) for i, who in state.characters.items() if not who.secret}
    party = {who.id for who in known.values() if not who.npc}
    purses, own = state.holdings.purses, {PARTY_PURSE, *party}
    tasks = {task.id: _task(task) for task in state.tasks.values() if not task.secret}
    calls = (call for call in state.calls.values() if not call.blind or call.who == seat)
    return _shown(
        state,
        characters=known,
        pending={who: pending for who, pending in state.pending.items() if who in party},
        tasks=tasks,
        clocks={i: _shown(c, npc=c.hidden) for i, c in state.clocks.items() if not c.secret},
        threads={i: _shown(thread) for i, thread in state.threads.items() if not thread.secret},
        holdings=_shown(state.holdings, purses={who: purses[who] for who in purses.keys() & own}),
        fight=state.fight and _fight(state.fight, {*known, *tasks}),
        calls={call.id: _shown(call, npc=call.blind) for call in calls},
        sessions={n: session for n, session in state.sessions.items() if not session.secret},
        scene=tuple(item for item in state.scene if item.who is None or item.who in party),
    )


def shows_condition(who: Character, fight: Fight | None) -> bool:
    """Whether players can tell that someone is down. An NPC's wounds show only in lost turns."""
    return not who.secret and (not who.npc or bool(fight and who.id in fight.ids))


def _fight(fight: Fight, known: Collection[int]) -> Fight:
    return Fight(
        tuple(_shown(combatant) for combatant in fight.order if combatant.id in known),
        tuple(turn for turn in fight.turns if turn.who in known) or (Turn(0, fight.round),),
        tuple(who for who in fight.acted if who in known),
        {task: number for task, number in fight.rolled.items() if task in known},
    )


def _task(task: Task) -> Task:
    sides = tuple(_shown(side, npc=side.veiled) for side in task.sides)
    return _shown(task, sides=sides, steps=task.public_steps)


def is_public(event: Event) -> bool:
    """Whether players get an entry for the event at all, unless it is secret."""
    match event:
        case events.Message():
            return bool(event.text)
        case events.Edited():
            return bool(event.old_name) or not event.who.npc
        case events.Advanced() | events.Wounded() | events.Tagged():
            return not event.who.npc
        case events.Ticked():
            return not (event.bar.hidden and event.action == "tick")
        case events.Posted():
            return not all(move.account.npc for move in event.moves)
        case events.SceneChanged():
            return not event.for_npcs
        case events.Undone():
            return bool(event.players_summary)
        case Progress():
            return bool(event.details or not event.aside)
        case (
            events.Note()
            | events.Whispered()
            | events.Called()
            | events.Entered()
            | events.Left()
            | events.WentAway()
            | events.FightChanged()
            | events.TurnBegan()
            | events.ThreadChanged()
            | events.Arrived()
            | events.ClockSet()
            | events.SessionMarked()
            | events.DiceRolled()
            | Checked()
        ):
            return True
        case _:
            assert_never(event)


def _hides_remark(entry: Entry) -> bool:
    """Whether players get an entry without its remark.

    The referee's remark on something that they see only in part may tell them the rest.
    """
    match event := entry.event:
        case Checked() | events.Called() if entry.to:
            in_part = True
        case events.Entered() | events.Left() | events.WentAway() | events.Edited():
            in_part = event.who.npc
        case events.Ticked():
            in_part = event.bar.hidden
        case events.FightChanged():
            in_part = any(roll.who[0].npc for roll in event.rolls)
        case Checked(damage=events.Damage(to)) if to.npc:
            in_part = True
        case events.Message():
            in_part = bool(event.aside)
        case Progress() if not event.rolls:
            in_part = event.task.veiled or bool(event.aside)
        case _:
            in_part = any(roll.plan.veiled or roll.plan.hidden for roll in rolls_of(event))
    return in_part and entry.seat is None


def with_guarded_remarks(line: Sequence[Entry]) -> list[Entry]:
    """The entries of one line. If one keeps the remark from players, no other may show it."""
    if len(line) < 2 or not line[-1].remark or not any(map(_guards_remark, line)):
        return list(line)
    return [e if _hides_remark(e) or not e.public else replace(e, remark="") for e in line]


def _guards_remark(entry: Entry) -> bool:
    """Whether the remark may be about a blind roll or an NPC, of which players get less.

    A secret entry has no say: a line for all tasks reads the same with a secret one among them.
    """
    if entry.public or entry.to:
        return _hides_remark(entry)
    return not entry.secret and entry.seat is None


def public_entry(entry: Entry, notation: Notation, seat: int = 0) -> Entry | None:
    """An entry as one player gets it, if they do. With no seat, as all players do."""
    if not (entry.public or seat in entry.to):
        return None
    event = entry.event
    return _shown(
        entry,
        to=dict.fromkeys(entry.to, 0),
        event=_blind(event) if entry.to and isinstance(event, Checked) else _event(event, notation),
        remark="" if entry.remark and _hides_remark(entry) else entry.remark,
        settled=tuple(_shown(task, npc=task.veiled) for task in entry.settled),
    )


def _event(event: Event, notation: Notation) -> Event:
    match event:
        case Checked():
            return _check(event, notation)
        case Progress(task):
            rolls = tuple(_roll(roll, notation) for roll in event.rolls)
            return _shown(event, npc=task.veiled, task=_shown(task, npc=task.veiled), rolls=rolls)
        case events.Edited():
            return _shown(event, npc=event.who.npc)
        case events.Called():
            return _shown(event, npc=event.blind)
        case events.Posted():
            return _shown(event, moves=tuple(_shown(m, npc=m.account.npc) for m in event.moves))
        case events.ThreadChanged(thread):
            return _shown(event, thread=_shown(thread))
        case events.Ticked(bar):
            return _shown(event, bar=_shown(bar, npc=bar.hidden))
        case events.FightChanged():
            return _shown(event, rolls=tuple(_shown(r, npc=r.who[0].npc) for r in event.rolls))
        case events.Undone():
            return events.Undone(event.verb, event.players_summary, 0)
        case _:
            return _shown(event)


def _blind(check: Checked) -> Checked:
    """Of a blind roll, its player learns only that it was made."""
    plans = (roll.plan for roll in check.rolls)
    return Checked(tuple(Roll(Plan(p.id, p.who, p.skill, veiled=True)) for p in plans))


def _check(check: Checked, notation: Notation) -> Checked:
    rolls = [_roll(roll, notation) for roll in check.rolls]
    npc = any(roll.plan.veiled for roll in check.rolls)
    uncertain = any(roll.plan.hidden for roll in check.rolls)
    if npc and check.form == "opposed":
        rolls = [replace(roll, chance=None) for roll in rolls]
    if damage := check.damage:
        seen = damage.in_fight or not damage.to.npc
        condition = damage.condition if seen else ""
        damage = _shown(damage, npc=npc or damage.dealt is None, condition=condition)
    winner = None if uncertain else check.winner
    return _shown(check, npc=npc, rolls=tuple(rolls), winner=winner, damage=damage)


def _roll(roll: Roll, notation: Notation) -> Roll:
    if roll.plan.hidden:
        roll = Roll(
            roll.plan,
            roll.dice[: -roll.plan.hidden],
            typed=roll.typed,
            apparent_total=roll.apparent_total,
            apparent_success=roll.apparent_success,
        )
    return notation.public(roll) if roll.plan.veiled else roll
