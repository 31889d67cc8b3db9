"""How 2D6 rolls are written."""

from session_tui.common.prose import Line, Span
from session_tui.rules.characters import Pending
from session_tui.rules.notation import signed
from session_tui.rules.rolls import Grade, Item, Odds, Plan, Roll, total
from session_tui.rules.systems.spectacular import SpectacularNotation
from session_tui.rules.systems.two_d6 import chances
from session_tui.rules.traveller import successes

SUCCESS = Grade("exceptional-success", "success", 1)
FAILURE = Grade("exceptional-failure", "failure", -1)


class TwoD6Notation(SpectacularNotation):
    grades = {grade.word: grade for grade in (SUCCESS, FAILURE)}
    graded = "Exceptional"
    margin_name = "Effect"
    variation_field = "time_die"

    def sum(self, roll: Roll) -> Line:
        plan = roll.plan
        if not plan.count:
            return [(str(roll.total), "sum")]
        counted = chances.kept(roll.dice, plan.keep)
        faces = (str(face) if at in counted else f"({face})" for at, face in enumerate(roll.dice))
        dice = f"{_dice(plan)} [{' '.join(faces) or roll.pips}]" + " typed" * roll.typed
        shown = [item for item in plan.modifiers if item.value or plan.form == "opposed"]
        why = f" ({', '.join(reasons)})" if (reasons := _target_reasons(plan)) else ""
        return [(" ".join([dice, *signed(shown), f"= {roll.total} vs {plan.goal}+{why}"]), "sum")]

    def working(self, plan: Plan) -> list[tuple[str, list[str]]]:
        figure = f"{_dice(plan)}{' ' * bool(plan.keep)}{total(plan.modifiers):+}"
        target = f"Target {plan.goal}+"
        if plan.steps[1:]:
            return [(figure, signed(plan.modifiers)), (target, _target_reasons(plan))]
        return [(figure, signed(plan.modifiers)), (f"{target} {plan.difficulty}".strip(), [])]

    def verdict(self, roll: Roll) -> Span:
        if roll.margin is None:
            return super().verdict(roll)
        effect = f", {self.margin(roll)}"
        if roll.grade:
            return f"★ {self.grade_name(roll)}{effect}", "star"
        return (f"✓ success{effect}", "good") if roll.success else (f"✗ failure{effect}", "bad")

    def margin(self, roll: Roll) -> str:
        return "" if roll.margin is None else f"Effect {roll.margin:+}"

    def gain(self, roll: Roll) -> int:
        return successes.gain(bool(roll.success), self.merit(roll.grade))

    def extra_damage(self, hit: Roll) -> list[Item]:
        return [Item("Effect", hit.margin)] if hit.margin else []

    def brief(self, plan: Plan) -> str:
        luck = {1: "▲", -1: "▼"}.get(plan.keep // 2, "")
        return f"{luck}{total(plan.modifiers):+}≥{plan.goal}"

    def short_skill(self, skill: str) -> str:
        return skill.partition(" (")[2].removesuffix(")") or skill

    def varying(self, plan: Plan) -> str:
        return f"{total(plan.modifiers):+}"

    def fields(self, plan: Plan) -> dict[str, object]:
        known = {"modifier": total(plan.modifiers), "boon": plan.keep > 0, "bane": plan.keep < 0}
        return {"target": plan.goal, **(known if plan.count else dict.fromkeys(known))}

    def result_fields(self, roll: Roll) -> dict[str, object]:
        return {**super().result_fields(roll), "effect": roll.margin}

    def odds_fields(self, odds: Odds) -> dict[str, object]:
        return {**super().odds_fields(odds), "effects": dict(odds.bands)}

    def variation(self, number: int) -> str:
        return f"1D [{number}]"

    def pending(self, pending: Pending) -> str:
        return f"{pending.value:+} aid from {pending.name}"


def _dice(plan: Plan) -> str:
    return "2D" if not plan.keep else "3D boon" if plan.keep > 0 else "3D bane"


def _target_reasons(plan: Plan) -> list[str]:
    """A difficulty that is a modifier has been named among those."""
    base, *shifts = plan.steps
    if shifts:
        return [f"{base.label} {base.value}".strip(), *signed(shifts)]
    is_named = not base.label or any(item.label == base.label for item in plan.modifiers)
    return [] if is_named else [base.label]
