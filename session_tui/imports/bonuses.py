"""From a skill's whole bonus, as in `Pilot +8`, to the level at which a roll adds just that."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from msgspec.structs import replace

from session_tui.rules.characters import Character
from session_tui.rules.rolls import Item, total
from session_tui.rules.sheets import Sheets


@runtime_checkable
class _AddsModifiers(Protocol):
    """Sheets on which a skill's bonus is more than its level."""

    def own_modifiers(self, who: Character, skill: str) -> Iterator[Item]: ...


def bonus(sheets: Sheets, who: Character, skill: str) -> int:
    if isinstance(sheets, _AddsModifiers):
        return total([*sheets.own_modifiers(who, skill)])
    return who.skills[skill]


def with_bonuses(sheets: Sheets, who: Character, wanted: dict[str, int]) -> Character:
    """The character with whatever levels give these bonuses, even if one is below zero."""
    # One skill's ranks can give another a synergy, which may in turn take away a third's.
    for skill in [*wanted] * 3:
        level = who.skills[skill] + wanted[skill] - bonus(sheets, who, skill)
        who = replace(who, skills=who.skills | {skill: level})
    return who
