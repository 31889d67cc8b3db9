"""Whether a die's faces came up as evenly as a fair die's would."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt

FEWEST_PER_FACE = 5
"""Below this many expected throws of each face, the chi-squared test cannot be trusted."""
SUSPICIOUS = 0.01


def chance_if_fair(counts: Sequence[int]) -> float | None:
    """Pearson's test: how often a fair die would look at least this uneven. None if too few."""
    expected = sum(counts) / len(counts)
    if expected < FEWEST_PER_FACE:
        return None
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if not half:
        return 1.0
    freedom = len(counts) - 1
    # The chi-squared tail is a finite sum, after one erfc if the degrees of freedom are odd.
    start, tail = (0.5, erfc(sqrt(half))) if freedom % 2 else (0.0, 0.0)
    powers = (start + step for step in range(freedom // 2))
    return min(1.0, tail + sum(exp(k * log(half) - half - lgamma(k + 1)) for k in powers))


def verdict(counts: Sequence[int]) -> str:
    chance = chance_if_fair(counts)
    if chance is None:
        return f"too few to tell ({FEWEST_PER_FACE * len(counts)} needed)"
    if chance >= SUSPICIOUS:
        return f"no sign of bias (p = {chance:.2f})"
    odds = f"p = {chance:.3f}" if chance >= 0.001 else "p < 0.001"
    return f"uneven: a fair die does this less than 1 time in 100 ({odds})"
