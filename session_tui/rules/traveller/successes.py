"""Extended tasks that count successes, in the editions whose totals are too small to add up."""

from collections.abc import Iterator

from session_tui.rules.terms import Option, sizing

LENGTHS = ("needs=3",)


def gain(success: bool, merit: int) -> int:
    """A success counts 1. A grade with merit makes it 2, and one with demerit takes 1 away."""
    return {1: 2, -1: -1}.get(merit, int(success))


def sizing_options() -> Iterator[Option]:
    yield sizing("needs", "successes needed", 3)
    yield sizing("target", "the same as needs=", 3)
