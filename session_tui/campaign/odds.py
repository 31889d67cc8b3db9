"""What can be said of a roll before it is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.campaign.answers import Fields
from session_tui.common.prose import Line, percent
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Attempt, Grade, Odds, Plan
from session_tui.rules.system import System


class RollOdds(NamedTuple):
    """An attempt, with the plan that the rules make of it and its odds."""

    attempt: Attempt
    plan: Plan
    odds: Odds


def odds_of(rules: System, attempts: Sequence[Attempt]) -> list[RollOdds]:
    plans = [rules.plan(attempt) for attempt in attempts]
    opposed = attempts[0].form == "opposed"
    odds = rules.contest_odds(plans) if opposed else map(rules.odds, plans)
    return list(map(RollOdds, attempts, plans, odds))


def grade_odds(odds: Odds, notation: Notation) -> dict[Grade, str]:
    """The chance of each grade that can come up."""
    chances = odds.grades.items()
    return {notation.grades[word]: fine_percent(p) for word, p in chances if p > 1e-18}


def band_odds(odds: Odds) -> list[str]:
    """The chance of each band of margins that can come up."""
    return [f"{label}: {fine_percent(chance)}" for label, chance in odds.bands.items() if chance]


def fine_percent(chance: float) -> str:
    if chance >= 0.0095:
        return percent(chance)
    return f"{chance * 100:.1g}%" if chance >= 0.0001 else "<0.01%"


def odds_lines(roll: RollOdds, notation: Notation) -> Iterator[Line]:
    plan, odds = roll.plan, roll.odds
    aim = "to win" if plan.form == "opposed" else "to succeed"
    grades = grade_odds(odds, notation).items()
    yield [
        (plan.who, "strong"),
        (f" {plan.skill}: ", ""),
        (f"{percent(odds.success)} {aim}", "accent"),
        ("".join(f" · ★ {grade.short} {chance}" for grade, chance in grades), "dim"),
    ]
    for figure, reasons in notation.working(plan):
        yield [(f"  {figure}", ""), (f": {', '.join(reasons)}" if reasons else "", "dim")]
    if odds.bands:
        yield [(f"  {notation.margin_name}", ""), (f" {' · '.join(band_odds(odds))}", "dim")]
    if plan.duration:
        yield [(f"  Takes {plan.duration}", "")]


def odds_fields(roll: RollOdds, notation: Notation) -> Fields:
    plan = roll.plan
    return {"name": plan.who, "odds": notation.odds_fields(roll.odds), **notation.fields(plan)}
