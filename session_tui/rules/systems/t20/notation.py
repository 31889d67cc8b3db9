"""How T20 rolls are written."""

from session_tui.common.prose import Line
from session_tui.rules.characters import Pending
from session_tui.rules.notation import signed
from session_tui.rules.rolls import Plan, Roll, total
from session_tui.rules.systems.spectacular import FAILURE, SUCCESS, SpectacularNotation
from session_tui.rules.tasks import Task


class T20Notation(SpectacularNotation):
    grades = {grade.word: grade for grade in (SUCCESS, FAILURE)}
    variation_field = "flux"

    def sum(self, roll: Roll) -> Line:
        plan = roll.plan
        text = ""
        if plan.sides:
            die = f"take {plan.fixed}" if plan.fixed else f"d20 [{roll.dice[0]}]"
            text = " ".join([die + (" typed" if roll.typed else ""), *signed(plan.modifiers), "= "])
        text += str(roll.total)
        if plan.goal is not None and plan.form != "round":
            why = ", ".join(_rating(plan))
            text += f" vs DC {plan.goal}" + (f" ({why})" if why else "")
        return [(text, "sum")]

    def working(self, plan: Plan) -> list[tuple[str, list[str]]]:
        die = f"take {plan.fixed} " if plan.fixed else "d20"
        figures = [(f"{die}{self.brief(plan)}", signed(plan.modifiers))]
        if plan.goal is not None:
            reasons = _rating(plan) if len(plan.steps) > 1 else []
            figures.append((f"DC {plan.goal} {plan.difficulty}".strip(), reasons))
        return figures

    def gain(self, roll: Roll) -> int:
        return max(0, roll.total or 0)

    def brief(self, plan: Plan) -> str:
        return f"{total(plan.modifiers):+}"

    def fields(self, plan: Plan) -> dict[str, object]:
        return {"dc": plan.goal, "modifier": total(plan.modifiers) if plan.sides else None}

    def task_fields(self, task: Task) -> dict[str, object]:
        return {"dc": task.goal}

    def goal(self, number: int) -> str:
        return f"DC {number}"

    def pending(self, pending: Pending) -> str:
        if not pending.value:
            return f"no {pending.kind} from {pending.name}"
        if pending.kind == "aid":
            return f"{pending.value:+} aid from {pending.name}"
        return f"led by {pending.name}"


def _rating(plan: Plan) -> list[str]:
    if len(plan.steps) < 2:
        return [plan.difficulty] if plan.difficulty else []
    base, *shifts = plan.steps
    return [f"{base.label} {base.value}".strip(), *signed(shifts)]
