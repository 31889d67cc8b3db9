"""Where faces come from: the app's dice, a player's own, or a roll that is judged again."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from session_tui.common.prose import counted
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules.value import number


class DiceSource:
    def __init__(self, seed: int | None = None) -> None:
        self._sources = [
            random.SystemRandom() if seed is None else random.Random(f"{seed} {kind}")
            for kind in ("open", "npc", "secret")
        ]

    def face(self, sides: int, secret: bool, veiled: bool = False) -> int:
        """With a seed, what players see never depends on how many hidden dice fell before it."""
        return self._sources[2 if secret else veiled].randint(1, sides)


class Faces(NamedTuple):
    faces: tuple[int, ...]
    typed: bool = False


class Replay(NamedTuple):
    """The dice of an earlier line."""

    falls: list[Faces]
    fluxes: list[int]
    tiebreak: list[int]


def _given(text: str) -> list[str]:
    return [face.strip() for face in text.split(",") if face.strip()]


def count_typed(text: str) -> int:
    return len(_given(text))


def typed_faces(text: str, sides: Sequence[int]) -> list[int]:
    if len(given := _given(text)) != len(sides):
        kinds = " and ".join(f"{sides.count(n)}d{n}" for n in dict.fromkeys(sides))
        needed = f"{counted(len(sides), 'die', 'dice')} ({kinds})" if sides else "no dice"
        error = Unfinished if len(given) < len(sides) else Refusal
        raise error(f"This needs {needed}, but dice= gives {len(given)}.", word="dice")
    return [number(face, f"A d{n}", 1, n) for face, n in zip(given, sides, strict=True)]
