"""The words of a T20 line."""

from collections.abc import Iterator, Mapping

from session_tui.common.text import parts
from session_tui.rules import terms
from session_tui.rules.systems.t20.tables import T20Tables
from session_tui.rules.terms import ABILITY, DIFFICULTY, Option, counting, uses
from session_tui.rules.traveller import calendar

_ROLLS = uses("check opposed aid lead round")
_RATED = uses("check lead task")
_SHIFTED = uses("check opposed aid lead task scene")


def options(tables: T20Tables, ladder: Mapping[str, int]) -> Iterator[Option]:
    for name, dc in ladder.items():
        yield Option("-".join(parts(name)), DIFFICULTY, name, _RATED, f"DC {dc}", brief=str(dc))
    yield counting("dc", "a bare DC", _RATED, 0, 1000, 15)._replace(slot=DIFFICULTY)
    for score in tables.characteristics:
        yield Option(score, ABILITY, score.title(), uses(_ROLLS, "task"), personal=True)
    for word, circumstance in tables.circumstances.items():
        label = circumstance.shown(word)
        shift = f"{circumstance.levels * tables.level:+} DC"
        yield Option(word, word, label, _SHIFTED, shift, brief=shift)
    yield _digit("gear", "gear TL", "tech", 21, "against the character's mastery")
    yield Option("by-hand", "by-hand", "by hand", _SHIFTED, "caps gear")
    yield _digit("law", "law hinders", "law", 16, "harder under stricter law")
    yield _digit("law-helps", "law helps", "law", 16, "easier under stricter law")
    yield terms.levels_option(_SHIFTED)
    for face in (10, 20):
        effect = f"the die counts as {face}"
        yield Option(
            f"take{face}", "take", f"take {face}", _ROLLS, effect, personal=True, sure=True
        )
    yield terms.standing_helpers_option()
    yield terms.untrained_option(uses(_ROLLS, "task"))
    yield terms.sizing("checks", "how many checks", 4, slot="checks")
    yield terms.sizing("time", "how long, as 2m", 2, slot="time")._replace(
        read=calendar.checked_span, example="2m"
    )
    yield terms.sizing("target", "target", 100)
    yield terms.every_option(calendar.checked_span)


def _digit(word: str, label: str, digit: str, steps: int, effect: str) -> Option:
    return terms.digit_option(word, label, _SHIFTED, effect, digit, steps)
