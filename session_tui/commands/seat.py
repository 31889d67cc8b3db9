"""Who is giving the lines."""

from typing import NamedTuple


class Seat(NamedTuple):
    who: int | None = None
    """The player's character; None for the referee."""
    name: str = "referee"
    own_dice: bool = True
    amending: bool = False
    """Whether the referee is running this seat's line again, and so may add any word."""

    @property
    def referee(self) -> bool:
        return self.who is None
