"""Worlds and their Universal World Profiles."""

import re
from functools import cached_property

from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.rules.value import Value, ehex

UWP = lazy_pattern(r"[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]", re.IGNORECASE | re.ASCII)


class World(Value, frozen=True, dict=True):
    name: str
    uwp: str
    hex: str = ""
    sector: str = ""

    @cached_property
    def key(self) -> str:
        return key(self.name)

    @property
    def law(self) -> int | None:
        return self._digit(6)

    @property
    def tech(self) -> int | None:
        return self._digit(8)

    @property
    def description(self) -> str:
        law, tech = ("unknown" if digit is None else digit for digit in (self.law, self.tech))
        place = f" ({self.sector} {self.hex})" if self.sector else ""
        return f"{self}{place}: law {law}, TL {tech}"

    def parsecs_to(self, other: "World") -> int | None:
        """Known only within one sector, whose even columns lie half a hex lower."""
        if not self.sector or self.sector != other.sector:
            return None
        (x, y), (to_x, to_y) = ((int(w.hex[:2]), int(w.hex[2:])) for w in (self, other))
        across, down = to_x - x, (to_y - (to_x + 1) // 2) - (y - (x + 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    def _digit(self, position: int) -> int | None:
        """X is an eHex digit, but Traveller Map reserves it for what is unknown."""
        digit = self.uwp[position]
        return None if digit == "X" or self.uwp[1:7] == "XXXXXX" else ehex(digit)

    def __str__(self) -> str:
        return f"{self.name or self.hex} {self.uwp}".strip()


def reading(world: World | None, digit: str, word: str) -> int:
    """The world's `law` or `tech` digit, for a word that was given no value of its own."""
    if world is None:
        advice = f"Say {word}=N, or first: world NAME UWP"
        raise Refusal(
            f"'{word}' reads the current world, and none is set. {advice}",
            word=word,
            instead=[f"{word}=9"],
        )
    found: int | None = getattr(world, digit)
    if found is None:
        raise Refusal(
            f"The {digit} level of the world {world} is unknown. Say {word}=N.",
            word=word,
            instead=[f"{word}=9"],
        )
    return found
