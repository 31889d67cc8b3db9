"""Who is giving the lines."""

from typing import NamedTuple


class Seat(NamedTuple):
    """The referee, or the player of one character."""

    who: int | None = None
    """The player's character; None for the referee."""
    name: str = "referee"
    own_dice: bool = True
    confined: bool = False
    """Whether it is kept from the files and ports of the machine that it runs on."""

    @property
    def referee(self) -> bool:
        return self.who is None
