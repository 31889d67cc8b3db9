"""Lines of text with meaning attached, which each medium styles in its own way."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal[
    "sum",
    "aside",
    "",
    "strong",
    "dim",
    "accent",
    "good",
    "bad",
    "star",
    "secret",
    "banner",
    "whisper",
    "chosen",
]
"""A narrow pane moves a roll's arithmetic (`sum`), and any `aside` after it, to their own rows."""
Span: TypeAlias = tuple[str, Tone]
Line: TypeAlias = list[Span]


def plain(line: Iterable[Span]) -> str:
    return "".join(text for text, _ in line)


def toned(texts: Iterable[str], tone: Tone = "") -> list[Line]:
    """A line for each text."""
    return [[(text, tone)] for text in texts]


def listed(items: Iterable[str], last: str = "or", most: int = 14) -> str:
    """`a, b or c`, cut short if there are very many."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """A chance that reads 0% or 100% only when it is certain."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def plural(name: str) -> str:
    """`Goons`, `Spies` or `Bosses`."""
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith(("ss", "x", "ch", "sh")) else f"{name.removesuffix('s')}s"
