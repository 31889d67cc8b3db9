"""All the words of a system: its own, and those that every system has."""

from collections.abc import Iterable

from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.text import KEYWORDS, key
from session_tui.rules.tables import Tables
from session_tui.rules.terms import DICE, HIGHEST_TARGET, MODIFIER, SKILL, Option, counting, uses
from session_tui.rules.value import number

_KEYWORDS = (*KEYWORDS, "end", "name", "who", "flat", "at", "swap", MODIFIER)


def vocabulary(tables: Tables, own: Iterable[Option]) -> dict[str, Option]:
    """House rules may not give a second meaning to a word."""
    every = [*own, *_shared(tables)]
    seen = [key(option.word) for option in every]
    taken = {*_KEYWORDS, *(option.slot for option in every if option.slot != option.word)}
    for word in tables.circumstances:
        if seen.count(key(word)) > 1 or key(word) in taken:
            raise Refusal(f"circumstances.{word}: expected a new word; this one has a meaning")
    for option in every:
        if seen.count(key(option.word)) > 1 or option.word in KEYWORDS:
            raise Refusal(
                f"the difficulty {option.word}: expected a new word; this one has a meaning"
            )
    return {option.word: option for option in every}


def _shared(tables: Tables) -> list[Option]:
    rolling, task = uses("check opposed round", tables.verbs), uses("task")
    return [
        Option("dice", DICE, "typed dice", rolling, "physical dice", _faces, False, referee=True),
        Option(
            "skill",
            SKILL,
            "another skill",
            uses("round"),
            "for this round",
            str,
            False,
            referee=True,
        ),
        counting("limit", "most rounds", task, 0, HIGHEST_TARGET, 8)._replace(once=True),
        Option(
            "tiebreak",
            "tiebreak",
            "tie-break",
            task,
            "coin or roll",
            _tiebreak,
            False,
            example="roll",
        ),
        counting("start", "a head start", task, 0, HIGHEST_TARGET)._replace(
            once=True, personal=True
        ),
    ]


def _faces(text: str) -> str:
    faces = (face.strip() for face in text.split(","))
    return ",".join(str(number(face, "dice=", 0, 10**9)) for face in faces if face)


def _tiebreak(text: str) -> str:
    return names.choose(text, {"coin": "coin", "roll": "roll"}, "tie-break")
