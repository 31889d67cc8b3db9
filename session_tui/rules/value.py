"""Small immutable values, and the reading of numbers."""

import re

from msgspec import Struct

from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"


class Value(Struct, frozen=True, omit_defaults=True):
    """Compared by content, and stored without the fields that hold their defaults.

    One that is `array_like` is stored as a list, so a new field must go at its end.
    """


def number(text: str, what: str, low: int, high: int) -> int:
    """A whole number within bounds, or a refusal that states them."""
    text = text.replace("−", "-")
    if re.fullmatch(r"[+-]?[0-9]{1,12}", text) and low <= int(text) <= high:
        return int(text)
    wanted = f"a whole number from {low:,} to {high:,}"
    raise Refusal(f"{what} takes {wanted}, not '{excerpt(text)}'.", word=text)


def ehex(digit: str) -> int | None:
    """The value of one eHex digit, if it is one."""
    return EHEX.index(digit.upper()) if len(digit.upper()) == 1 and digit.upper() in EHEX else None


def level(text: str, what: str, high: int = len(EHEX) - 1) -> int:
    """A number written in decimal or as one eHex digit."""
    digit = ehex(text)
    return number(text if digit is None else str(digit), what, 0, high)
