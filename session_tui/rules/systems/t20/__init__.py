"""T20: a d20, rolled high against a DC."""

from session_tui.rules.systems.t20.notation import T20Notation as Notation
from session_tui.rules.systems.t20.system import T20 as Rules

__all__ = ["Notation", "Rules"]
