"""The fields of an answer, as `do --json` gives them."""

from collections.abc import Sequence
from typing import TypeAlias

from session_tui.campaign.events import Checked, DiceRolled
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.reports import is_overdue
from session_tui.campaign.threads import Thread
from session_tui.campaign.view import View
from session_tui.campaign.visibility import shows_condition
from session_tui.rules.characters import Character
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Roll
from session_tui.rules.tasks import Task
from session_tui.rules.traveller import calendar

Fields: TypeAlias = dict[str, object]


def roll_fields(roll: Roll, notation: Notation) -> Fields:
    fields: Fields = {
        "name": roll.plan.who,
        "skill": roll.plan.skill,
        "dice": list(roll.dice) if roll.plan.sides and roll.pips is None else None,
        "typed": roll.typed,
        "total": roll.total,
        "success": roll.success,
        "margin": roll.margin,
        **notation.result_fields(roll),
        **notation.fields(roll.plan),
    }
    if roll.bonus is not None:
        fields["bonus"] = roll.bonus
    if roll.apparent_success is not None:
        fields |= {"apparent_total": roll.apparent_total, "apparent_success": roll.apparent_success}
    return fields


def check_fields(check: Checked, notation: Notation) -> Fields:
    rolls = [roll_fields(roll, notation) for roll in check.rolls]
    more: Fields = {} if check.seconds is None else {"seconds": check.seconds}
    if check.damage:
        more["damage"] = check.damage.dealt
    if check.form == "party":
        return {"rolls": rolls, "unable": list(check.unable), **more}
    if check.form == "opposed":
        grade = next((roll.grade for roll in check.rolls if roll.plan.who == check.winner), "")
        return {"rolls": rolls, "winner": check.winner, **notation.grade_fields(grade), **more}
    return rolls[0] | more


def free_dice_fields(roll: DiceRolled) -> Fields:
    fields: Fields = {"dice": list(roll.dice) if roll.pips is None else None, "total": roll.total}
    if roll.margin is not None:
        fields |= {"success": roll.margin >= 0, "margin": roll.margin}
    return fields


def character_fields(view: View, who: Character) -> Fields:
    fields: Fields = {"name": who.name, "away": who.away}
    if view.referee or shows_condition(who, view.state.fight):
        fields["down"] = who.id in view.down
    if who.npc and not view.referee:
        return fields
    return fields | {
        "skills": who.skills,
        "characteristics": who.scores,
        "pools": {pool.name: pool.now for pool in view.rules.sheets.pools(who)},
        "tags": [tag.name for tag in who.tags],
    }


def cast_fields(view: View, ids: Sequence[int]) -> Fields:
    """For a line about one character or several."""
    cast = [view.state.characters[identity] for identity in ids]
    each = [character_fields(view, who) for who in cast]
    return ({"each": each} if each[1:] else each[0]) | {"names": [who.name for who in cast]}


def task_fields(view: View, task: Task) -> Fields:
    outlook = view.forecast(task)
    sides = [side.name for side in task.sides]
    return {
        "name": task.name,
        "target": task.target,
        "round": task.round,
        "status": task.status,
        "totals": {side.name: side.total for side in task.sides},
        "waiting": [side.name for side in task.waiting if task.live],
        "winner": task.winner,
        "decided_by": task.decided_by,
        "chances": outlook and dict(zip(sides, outlook.chances, strict=True)),
        "rounds_left": outlook and outlook.rounds,
        **view.notation.task_fields(task),
    }


def clock_fields(clock: ProgressClock) -> Fields:
    return {"name": clock.name, "filled": clock.filled, "size": clock.size, "status": clock.status}


def fight_fields(view: View) -> Fields:
    return {
        "round": view.state.fight and view.state.fight.turns[0].round,
        "turn": view.turn and view.turn.name,
        "order": [who.name for who, _ in view.order],
        "initiative": {who.name: combatant.initiative for who, combatant in view.order},
    }


def call_fields(view: View) -> Fields:
    """The calls that still wait."""
    each = ({"name": view.name(c.who), "skill": c.skill, "blind": c.blind} for c in view.calls)
    return {"calls": list(each)}


def thread_fields(view: View, thread: Thread) -> Fields:
    return {
        "text": thread.text,
        "due": None if thread.due is None else calendar.date(thread.due),
        "overdue": is_overdue(view, thread),
        "paid": thread.paid,
        "every": thread.every or None,
        "amount": thread.amount or None,
    }
