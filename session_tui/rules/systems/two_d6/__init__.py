"""The 2D6 editions, Cepheus and Mongoose: two dice and modifiers, rolled high against a target."""

from session_tui.rules.systems.two_d6.notation import TwoD6Notation as Notation
from session_tui.rules.systems.two_d6.system import TwoD6 as Rules

__all__ = ["Notation", "Rules"]
