"""The Universal Personality Profile: a character's six scores as eHex digits."""

import re
from collections.abc import Mapping

from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.rules.value import EHEX, ehex

SCORES = ("str", "dex", "end", "int", "edu", "soc")
PSI = "psi"
"""A seventh score, which only some sheets have."""
LENGTH = len(SCORES)
HIGHEST = len(EHEX) - 1


def looks_like_one(word: str) -> bool:
    """`Gunner` is six eHex digits too, so it takes a numeral, or only the letters A to F."""
    return len(word) == LENGTH and bool(re.search(r"[0-9]|^[A-Fa-f]+$", word))


def read(text: str) -> dict[str, int]:
    scores = [score for score in map(ehex, text) if score is not None]
    if not len(scores) == len(text) == LENGTH:
        wanted = "six eHex digits (0-9 and A-Z without I or O), such as 777A98"
        raise Refusal(f"'{excerpt(text)}' is not a UPP, which has {wanted}.", word=text)
    return dict(zip(SCORES, scores, strict=True))


def write(scores: Mapping[str, int]) -> str:
    """A score that no digit can hold stands in brackets."""
    return "".join(EHEX[n] if (n := scores[s]) <= HIGHEST else f"({n})" for s in SCORES)
