"""Traveller5 with the house rules: six-sided dice, rolled low against a target."""

from session_tui.rules.systems.t5.notation import T5Notation as Notation
from session_tui.rules.systems.t5.system import T5 as Rules

__all__ = ["Notation", "Rules"]
