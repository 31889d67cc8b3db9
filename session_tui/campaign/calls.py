"""A call for a roll, which waits until its player answers or the referee withdraws it."""

from session_tui.rules.terms import Terms, helper_skills
from session_tui.rules.value import Value

MOST_CALLS = 10
"""That may wait for one character, open and blind ones each."""


class Call(Value, frozen=True):
    """A check that the referee has worded, and that a player is to roll."""

    id: int
    who: int
    skill: str
    terms: Terms = ()
    blind: bool = False
    """Whether its terms and its result are the referee's alone."""
    target: int = 0
    """For an attack, whom it is at."""
    damage: str = ""

    @property
    def cast(self) -> set[int]:
        """Everyone who must still be at the table for it to be rolled."""
        return {self.who, self.target or self.who, *helper_skills(self.terms)}
