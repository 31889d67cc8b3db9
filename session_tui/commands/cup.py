"""Where faces come from: the app's dice, a player's own, or a roll that is judged again."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from session_tui.prose import counted
from session_tui.refusal import Refusal, Unfinished
from session_tui.rules.value import number


class Cup:
    def __init__(self, seed: int | None = None) -> None:
        # Secret rolls have their own sequence, so a seeded public roll never depends on them.
        self._sources = [
            random.SystemRandom() if seed is None else random.Random(f"{seed} {secret}")
            for secret in (False, True)
        ]

    def face(self, sides: int, *, secret: bool) -> int:
        return self._sources[secret].randint(1, sides)


class Replay(NamedTuple):
    """The dice of an earlier line."""

    faces: list[int]
    typed: bool
    fluxes: list[int]
    tiebreak: list[int]
    counts: list[int]
    """How many of the faces each roller had."""


def typed_faces(text: str, sides: Sequence[int]) -> list[int]:
    given = [face.strip() for face in text.split(",") if face.strip()]
    if len(given) != len(sides):
        kinds = " and ".join(f"{sides.count(n)}d{n}" for n in dict.fromkeys(sides))
        needed = f"{counted(len(sides), 'die', 'dice')} ({kinds})" if sides else "no dice"
        error = Unfinished if len(given) < len(sides) else Refusal
        raise error(f"This needs {needed}, but dice= gives {len(given)}.", word="dice")
    return [number(face, f"A d{n}", 1, n) for face, n in zip(given, sides, strict=True)]
