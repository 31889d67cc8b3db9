"""How T20 rolls are written."""

from session_tui.common.prose import Line
from session_tui.rules.rolls import Plan, Roll, total
from session_tui.rules.system import Notation, signed


class T20Notation(Notation):
    def sum(self, roll: Roll) -> Line:
        plan = roll.plan
        text = ""
        if plan.sides:
            die = f"take {plan.fixed}" if plan.fixed else f"d20 [{roll.dice[0]}]"
            text = " ".join([die + (" typed" if roll.typed else ""), *signed(plan.modifiers), "= "])
        text += str(roll.total)
        if plan.goal is not None:
            why = "" if plan.form == "round" else ", ".join(_rating(plan))
            text += f" vs DC {plan.goal}" + (f" ({why})" if why else "")
        return [(text, "sum")]

    def working(self, plan: Plan) -> list[tuple[str, list[str]]]:
        die = f"take {plan.fixed} " if plan.fixed else "d20"
        figures = [(f"{die}{self.brief(plan)}", signed(plan.modifiers))]
        if plan.goal is not None:
            reasons = _rating(plan) if len(plan.steps) > 1 else []
            figures.append((f"DC {plan.goal} {plan.difficulty}".strip(), reasons))
        return figures

    def brief(self, plan: Plan) -> str:
        return f"{total(plan.modifiers):+}"

    def fields(self, plan: Plan) -> dict[str, object]:
        return {"dc": plan.goal, "modifier": total(plan.modifiers) if plan.sides else None}

    def veiled(self, roll: Roll) -> Roll:
        plan = roll.plan
        return Roll(
            Plan(plan.id, plan.who, plan.skill, plan.form, goal=plan.goal, veiled=True),
            total=roll.total,
            success=roll.success,
            margin=roll.margin,
            spectacular=roll.spectacular,
            bonus=roll.bonus,
        )


def _rating(plan: Plan) -> list[str]:
    if len(plan.steps) < 2:
        return [plan.difficulty] if plan.difficulty else []
    base, *shifts = plan.steps
    return [f"{base.label} {base.value}".strip(), *signed(shifts)]
