"""What can be said of a roll before it is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.campaign.reports import Fields
from session_tui.common.prose import Line, percent
from session_tui.rules.rolls import Attempt, Odds, Plan
from session_tui.rules.system import Notation, System


class RollOdds(NamedTuple):
    attempt: Attempt
    plan: Plan
    odds: Odds


def prospects(rules: System, attempts: Sequence[Attempt]) -> list[RollOdds]:
    plans = [rules.plan(attempt) for attempt in attempts]
    opposed = attempts[0].form == "opposed"
    odds = rules.contest_odds(plans) if opposed else map(rules.odds, plans)
    return list(map(RollOdds, attempts, plans, odds))


def rare_odds(odds: Odds) -> list[str]:
    """The Spectacular results that can happen."""
    labelled = zip(("success", "failure", "interesting"), odds[1:], strict=True)
    return [f"★ {label} {fine_percent(chance)}" for label, chance in labelled if chance > 1e-18]


def fine_percent(chance: float) -> str:
    if chance >= 0.0095:
        return percent(chance)
    return f"{chance * 100:.1g}%" if chance >= 0.0001 else "<0.01%"


def prospect_lines(prospect: RollOdds, notation: Notation) -> Iterator[Line]:
    plan, odds = prospect.plan, prospect.odds
    aim = "to win" if plan.form == "opposed" else "to succeed"
    yield [
        (plan.who, "strong"),
        (f" {plan.skill}: ", ""),
        (f"{percent(odds.success)} {aim}", "accent"),
        ("".join(f" · {rare}" for rare in rare_odds(odds)), "dim"),
    ]
    for figure, reasons in notation.working(plan):
        yield [(f"  {figure}", ""), (f": {', '.join(reasons)}" if reasons else "", "dim")]
    if plan.duration:
        yield [(f"  Takes {plan.duration}", "")]


def prospect_fields(prospect: RollOdds, notation: Notation) -> Fields:
    plan = prospect.plan
    return {"name": plan.who, "odds": prospect.odds._asdict(), **notation.fields(plan)}
