"""How T5 rolls are written."""

from session_tui.common.prose import Line
from session_tui.rules.characters import Pending
from session_tui.rules.notation import signed
from session_tui.rules.rolls import Plan, Roll
from session_tui.rules.systems.spectacular import FAILURE, INTERESTING, SUCCESS, SpectacularNotation
from session_tui.rules.systems.t5.planning import THIS_IS_HARD
from session_tui.rules.traveller import successes


class T5Notation(SpectacularNotation):
    grades = {grade.word: grade for grade in (SUCCESS, FAILURE, INTERESTING)}
    variation_field = "flux"

    def sum(self, roll: Roll) -> Line:
        plan = roll.plan
        if not plan.count:
            return [(plan.difficulty, "sum")]
        shown = plan.count - plan.hidden
        faces = [*map(str, roll.dice[:shown]), *(f"{face}?" for face in roll.dice[shown:])]
        faces += "?" * (plan.count - len(faces))
        result = f"= {roll.total}" if roll.total is not None else f"as {roll.apparent_total}"
        dice = f"{plan.count}D" + (f" [{' '.join(faces)}]" if roll.pips is None else "")
        dice += " typed" if roll.typed else ""
        text = f"{dice} {result} vs {plan.goal} ({'; '.join(map(', '.join, _reasons(plan)))})"
        if plan.hidden and roll.total is not None:
            seems = "a success" if roll.apparent_success else "a failure"
            return [(text, "sum"), (f" players see {roll.apparent_total}, {seems}", "secret")]
        return [(text, "sum")]

    def working(self, plan: Plan) -> list[tuple[str, list[str]]]:
        dice, target = _reasons(plan)
        hidden = [f"{plan.hidden} hidden"] if plan.hidden else []
        figure = (f"{plan.count}D", [*dice, *hidden]) if dice[1:] else (dice[0], hidden)
        return [figure, (f"Target {plan.goal}", target)]

    def gain(self, roll: Roll) -> int:
        return successes.gain(bool(roll.success), self.merit(roll.grade))

    def brief(self, plan: Plan) -> str:
        return f"{plan.count}D≤{plan.goal}"

    def fields(self, plan: Plan) -> dict[str, object]:
        hard = any(step.label == THIS_IS_HARD for step in plan.steps) if plan.count else None
        return {"dice_count": plan.count or None, "target": plan.goal, "this_is_hard": hard}

    def variation(self, number: int) -> str:
        return f"Flux {number:+}"

    def pending(self, pending: Pending) -> str:
        return f"practised {pending.name[0].upper()}{pending.name[1:]} to {pending.value}D"

    def public(self, roll: Roll) -> Roll:
        plan = roll.plan
        return Roll(
            Plan(plan.id, plan.who, plan.skill, plan.form, difficulty=plan.difficulty, veiled=True),
            success=roll.success,
            grade=roll.grade,
            apparent_success=roll.apparent_success,
        )


def _reasons(plan: Plan) -> tuple[list[str], list[str]]:
    (base, *shifts), (score, *modifiers) = plan.steps, plan.modifiers
    return (
        [f"{base.value}D {base.label}".strip(), *signed(shifts)],
        [f"{score.value} {score.label}", *signed(modifiers)],
    )
