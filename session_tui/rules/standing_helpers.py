"""What a round is worth to a side whose standing helpers roll before it."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from session_tui.rules import forecast
from session_tui.rules.characters import Pending
from session_tui.rules.rolls import Attempt
from session_tui.rules.system import System


def gains(rules: System, attempt: Attempt, helpers: Sequence[Attempt]) -> forecast.Gains:
    """Exact: each total of the helpers' bonuses is weighed by its chance."""
    if not helpers:
        return rules.gains(rules.plan(attempt))
    chances = {0: 1.0}
    for helper in helpers:
        so_far, chances = chances, {}
        for (had, p), (bonus, q) in product(
            so_far.items(), rules.bonuses(rules.plan(helper)).items()
        ):
            chances[had + bonus] = chances.get(had + bonus, 0.0) + p * q
    outcomes: list[tuple[int, float]] = []
    for bonus, chance in chances.items():
        aided = replace(attempt, pending=(*attempt.pending, Pending(helpers[0].form, bonus)))
        for low, high, each in rules.gains(rules.plan(aided)):
            outcomes += [(gain, chance * each) for gain in range(low, high + 1)]
    return forecast.gains(outcomes)
