"""Finding a system by name: each is a package here and a file in `data/rules`."""

from functools import lru_cache
from importlib import import_module

from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.shipped import SYSTEMS
from session_tui.rules.notation import Notation
from session_tui.rules.system import System


@lru_cache(maxsize=8)
def system(name: str, variant: str = "", house: str = "") -> System:
    """`house` is the text of the campaign's house rules."""
    rules: System = import_module(_package(name)).Rules(variant, house)
    return rules


def notation(name: str) -> Notation:
    written: Notation = import_module(_package(name)).Notation()
    return written


def _package(name: str) -> str:
    if name not in SYSTEMS:
        raise Refusal(f"There are no '{name}' rules. Choose {listed(SYSTEMS)}.")
    return f"{__name__}.{name}"
