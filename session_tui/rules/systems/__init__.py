"""Finding a system by name: each has a package here and a file in `data/rules`."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.rules.notation import Notation
from session_tui.rules.system import System


class Edition(NamedTuple):
    """What can be said of a system without loading it."""

    package: str
    title: str
    summary: str
    variants: Mapping[str, str] = {"": ""}
    """The forms of the rules that a new campaign can choose from, each with a label."""


EDITIONS = {
    "t20": Edition(
        "t20",
        "T20",
        "a d20 against a DC",
        {"bits": "BITS difficulties", "official": "official difficulties"},
    ),
    "t5": Edition("t5", "T5", "dice rolled low, with house rules"),
    "cepheus": Edition("two_d6", "Cepheus", "2D6, as in the Cepheus Engine"),
    "mongoose": Edition("two_d6", "Mongoose", "2D6, with boons and banes"),
}


@lru_cache(maxsize=8)
def system(name: str, variant: str = "", house: str = "") -> System:
    """`house` is the text of the campaign's house rules."""
    rules: System = _package(name).Rules(name, variant, house)
    return rules


def notation(name: str) -> Notation:
    written: Notation = _package(name).Notation()
    return written


def _package(name: str) -> ModuleType:
    if name not in EDITIONS:
        raise Refusal(f"There are no '{name}' rules. Choose {listed(EDITIONS)}.")
    return import_module(f"{__name__}.{EDITIONS[name].package}")
