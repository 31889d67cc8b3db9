"""How a rule system writes its rolls down."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from session_tui.common.prose import Line, Span
from session_tui.common.text import in_quotes
from session_tui.rules.characters import Pending
from session_tui.rules.rolls import Grade, Item, Odds, Plan, Roll
from session_tui.rules.tasks import Task


class Notation(ABC):
    """A system's words and JSON for rolls. It reads no table, so house rules leave the past be."""

    grades: Mapping[str, Grade]
    """By their words."""
    graded: str
    """What the results with a grade are called, all together."""
    margin_name = "margin"
    variation_field = "variation"
    """What exports call the roll that varies a duration."""

    @abstractmethod
    def sum(self, roll: Roll) -> Line:
        """The dice, each modifier and the difficulty."""

    @abstractmethod
    def working(self, plan: Plan) -> list[tuple[str, list[str]]]:
        """Each figure of a plan, with the parts that make it up."""

    @abstractmethod
    def gain(self, roll: Roll) -> int:
        """What a round's roll adds to its side's total."""

    @abstractmethod
    def brief(self, plan: Plan) -> str:
        """A side's strength in a few characters."""

    @abstractmethod
    def fields(self, plan: Plan) -> dict[str, object]:
        """The system's own JSON fields for a roll, made or not."""

    @abstractmethod
    def grade_fields(self, grade: str) -> dict[str, object]:
        """The same for a result's grade, or for none."""

    @abstractmethod
    def odds_fields(self, odds: Odds) -> dict[str, object]: ...

    @abstractmethod
    def grade_name(self, roll: Roll) -> str:
        """The verdict on a roll that has a grade."""

    @abstractmethod
    def pending(self, pending: Pending) -> str: ...

    def public(self, roll: Roll) -> Roll:
        """What players may know of an NPC's roll. The goal or the margin would give more away."""
        plan = Plan(roll.plan.id, roll.plan.who, roll.plan.skill, roll.plan.form, veiled=True)
        return Roll(
            plan, total=roll.total, success=roll.success, grade=roll.grade, bonus=roll.bonus
        )

    def result_fields(self, roll: Roll) -> dict[str, object]:
        """The system's own JSON fields for how a roll fell."""
        return self.grade_fields(roll.grade)

    def merit(self, grade: str) -> int:
        return self.grades[grade].merit if grade else 0

    def extra_damage(self, hit: Roll) -> list[Item]:
        """What a successful attack adds to its damage dice."""
        return []

    def short_skill(self, skill: str) -> str:
        """A skill's name where there is little room."""
        return skill

    def varying(self, plan: Plan) -> str:
        """The figure that differs between plans that are compared."""
        return f"{plan.count}D"

    def margin(self, roll: Roll) -> str:
        """`by 3`, where the margin says more than the verdict does."""
        telling = roll.margin and (roll.margin > 0) == roll.success
        return f"by {abs(roll.margin or 0)}" if telling else ""

    def task_fields(self, task: Task) -> dict[str, object]:
        return {}

    def goal(self, number: int) -> str:
        """A task's fixed goal."""
        return str(number)

    def variation(self, number: int) -> str:
        """What was rolled for a duration."""
        return str(number)

    def verdict(self, roll: Roll) -> Span:
        if roll.blind:
            return ("? rolled blind", "accent")
        if roll.success is None:
            return ("? seems " + ("a success" if roll.apparent_success else "a failure"), "accent")
        margin = (roll.margin or 0) if self.margin(roll) else 0
        return verdict(roll.success, margin, self.grade_name(roll) if roll.grade else "")


def verdict(success: bool, margin: int, grade: str = "") -> Span:
    by = f" by {abs(margin)}" if margin else ""
    if grade:
        return (f"★ {grade}{by}", "star")
    return (f"✓ success{by}", "good") if success else (f"✗ failure{by}", "bad")


def signed(items: Iterable[Item]) -> list[str]:
    """`+2 Dex`, `-1 smoke (scene)`. A player's label is quoted, so that it passes for no other."""
    return [f"{item.value:+} {item_label(item)}".strip() for item in items]


def item_label(item: Item) -> str:
    if item.source == "player":
        return f"player's {in_quotes(item.label) if item.label else 'own'}"
    lasts = item.source in ("scene", "task")
    return f"{item.label} ({item.source})".lstrip() if lasts else item.label
