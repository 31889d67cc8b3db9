"""Free dice expressions, in both the `2d6` and the `2D` tradition."""

import re
from collections.abc import Callable, Iterator, Sequence
from operator import floordiv, mul
from typing import NamedTuple, TypeAlias

from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt
from session_tui.rules.value import number

MOST_DICE = 1000
MOST_FACES = 10_000
DEEPEST = 20
LARGEST = 10**15

_Part: TypeAlias = Callable[[Iterator[int]], int]

_ATOM = r"""
    (?P<flux>(?:(?:good|bad)[ -]?)?flux)
  | (?P<count>\A[0-9]+\ (?=d[0-9%])|[0-9]+)?d(?P<faces>[0-9]+|%|d)?
    (?:\ ?(?P<choice>k[hl]?|d[hl])(?P<chosen>[0-9]+)(?![0-9a-wyz]))?
  | (?P<number>[0-9]+)
"""
_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_OPERAND = lazy_pattern(rf"\s*(?:{_ATOM})", _FLAGS)
_SIGNS = lazy_pattern(r"[\s+-]*")
_PLUS = lazy_pattern(r"\s*(?=[+-])")
_TIMES = lazy_pattern(r"\s*(?:\*|x(?=[\s+-]*(?:[0-9(]|d(?:[0-9%]|\b)|(?:good|bad)?flux)))", _FLAGS)
_OVER = lazy_pattern(r"\s*/")
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\s*\)")
_PASTED = str.maketrans("−–×÷", "--*/")
_FLUX: dict[str, Callable[[int, int], int]] = {
    "f": lambda a, b: a - b,
    "g": lambda a, b: abs(a - b),
    "b": lambda a, b: -abs(a - b),
}


class Expression(NamedTuple):
    """Dice and arithmetic, ready to be totalled."""

    text: str
    sides: tuple[int, ...]
    """Of each die, in the order in which they are rolled."""
    root: _Part
    summed: bool
    """Whether its dice are one set that is simply added up, so that their total is enough."""

    def total(self, faces: Sequence[int]) -> int:
        return self.root(iter(faces))


def read(text: str) -> tuple[Expression, str]:
    """The expression at the start of the text, and the rest of the text."""
    reader = _Reader(text.translate(_PASTED))
    root = reader.sum(0)
    expression = Expression(
        text[: reader.at].strip(), tuple(reader.sides), root, reader.sets == [True]
    )
    return expression, text[reader.at :]


def is_whole(text: str) -> bool:
    """Whether a text is one expression, and nothing else."""
    try:
        return not read(text)[1].strip()
    except Refusal:
        return False


def begins_with_dice(text: str) -> bool:
    """Whether a text can only be the start of an expression."""
    return bool(re.match(r"[(+-]*(?:[0-9]|d[0-9%]|(?:(?:good|bad)[ -]?)?flux\b)", text, _FLAGS))


class _Reader:
    """A recursive-descent parser. Each rule gives a function from the faces to its value."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.sides: list[int] = []
        self.sets: list[bool] = []
        """For each set of dice, whether they are simply added up."""

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sum(self, depth: int) -> _Part:
        parts = [self.product(depth)]
        while self.take(_PLUS):
            parts.append(self.product(depth))
        return lambda faces: sum(part(faces) for part in parts)

    def product(self, depth: int) -> _Part:
        first = self.signed(depth)
        steps: list[tuple[Callable[[int, int], int], _Part]] = []
        while (times := self.take(_TIMES)) or self.take(_OVER):
            steps.append((mul, self.signed(depth)) if times else (floordiv, self.divisor(depth)))

        def product(faces: Iterator[int]) -> int:
            result = first(faces)
            for operation, part in steps:
                result = _bounded(operation(result, part(faces)))
            return result

        return product

    def divisor(self, depth: int) -> _Part:
        """Never dice, so that no roll can fail after they have fallen."""
        dice = len(self.sides)
        part = self.signed(depth)
        if len(self.sides) > dice or not part(iter(())):
            raise Refusal("Divide by a plain number, and not by dice or by 0.", word="/")
        return part

    def signed(self, depth: int) -> _Part:
        signs = self.take(_SIGNS)
        part = self.operand(depth)
        return (lambda faces: -part(faces)) if signs and signs[0].count("-") % 2 else part

    def operand(self, depth: int) -> _Part:
        if self.take(_OPEN):
            if depth == DEEPEST:
                raise Refusal(f"Brackets nest at most {DEEPEST} deep.")
            inner = self.sum(depth + 1)
            if not self.take(_CLOSE):
                raise self.missing("a closing bracket")
            return inner
        if not (atom := self.take(_OPERAND)):
            raise self.missing("dice or a number, such as 2D, d20 or flux,")
        if atom["number"]:
            constant = number(atom["number"], "A number in a roll", 0, 10**9)
            return lambda _: constant
        if atom["flux"]:
            self.need(2, 6)
            self.sets.append(False)
            flux = _FLUX[atom["flux"][0].lower()]
            return lambda faces: flux(next(faces), next(faces))
        return self.dice(atom)

    def dice(self, atom: re.Match[str]) -> _Part:
        count = number((atom["count"] or "1").strip(), "The number of dice", 1, MOST_DICE)
        die = self.die((atom["faces"] or "6").lower(), count)
        choice, keep = (atom["choice"] or "").lower(), count
        if choice.startswith("k"):
            keep = number(atom["chosen"], "The number of dice to keep", 1, count)
        elif choice:
            keep -= number(atom["chosen"], "The number of dice to drop", 1, count - 1)
        highest = choice not in ("kl", "dh")
        self.sets.append(keep == count and (atom["faces"] or "").lower() != "66")
        return lambda faces: sum(sorted((die(faces) for _ in range(count)), reverse=highest)[:keep])

    def die(self, kind: str, count: int) -> _Part:
        if kind == "66":
            self.need(2 * count, 6)
            return lambda faces: 10 * next(faces) + next(faces)
        if kind == "d":
            self.need(count, 6)
            return lambda faces: 10 * next(faces)
        self.need(count, 100 if kind == "%" else number(kind, "A die's faces", 1, MOST_FACES))
        return next

    def need(self, count: int, sides: int) -> None:
        if len(self.sides) + count > MOST_DICE:
            raise Refusal(f"A roll has at most {MOST_DICE:,} dice.")
        self.sides += [sides] * count

    def missing(self, what: str) -> Refusal:
        if rest := self.text[self.at :].split():
            return Refusal(f"Expected {what} at '{excerpt(rest[0])}'.", word=rest[0])
        return Unfinished(f"The roll needs {what.rstrip(',')}.")


def _bounded(result: int) -> int:
    if abs(result) > LARGEST:
        raise Refusal(f"That roll comes to more than {LARGEST:,}.")
    return result
