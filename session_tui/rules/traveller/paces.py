"""Going faster or slower than usual: a harder roll for less time, or an easier one for more."""

from collections.abc import Collection

from session_tui.common.refusal import Refusal
from session_tui.rules.terms import Option, Term, Terms, find

PACE, TIME = "pace", "time"
"""The slots of a pace, and of the row of the time chart that it starts from."""


def pace_option(word: str, effect: str, forms: frozenset[str]) -> Option:
    return Option(word, PACE, word.replace("-", " "), forms, effect, brief=effect)


def meanwhile_option(forms: frozenset[str]) -> Option:
    return Option("meanwhile", "meanwhile", "meanwhile", forms, "the clock stays")


def at_each_pace(terms: Terms) -> dict[str, Terms]:
    """A roll's words at the usual three paces, and at its own if that is another."""
    unpaced = tuple(term for term in terms if term.slot != PACE)
    chosen = find(terms, PACE)
    words = ("cautious", "", "hasty", chosen.word if chosen else "")
    return {w or "normal": (*unpaced, Term(PACE, w)) if w else unpaced for w in words}


def with_pace(difficulty: str, terms: Terms, paces: Collection[str]) -> str:
    """`Difficult hasty`. A pace that the house rules have since taken away is left out."""
    pace = find(terms, PACE)
    return f"{difficulty} {pace}" if pace and pace.word in paces else difficulty


def off_the_chart(terms: Terms, row: str, ends: str) -> Refusal:
    word = pace.word if (pace := find(terms, PACE)) else TIME
    return Refusal(f"'{word}' takes {row} off the time chart ({ends}).", word=word)
