"""Circumstances that shift a difficulty by whole levels, in any system."""

from session_tui.rules.rolls import Item
from session_tui.rules.tables import Tables
from session_tui.rules.terms import Terms


def shifts(tables: Tables, terms: Terms) -> dict[str, Item]:
    """The levels of each circumstance, counted once, and of the referee's calls, which add up."""
    found: dict[str, Item] = {}
    for term in terms:
        if term.slot == "levels":
            found[f"levels {len(found)}"] = Item("referee's call", int(term.value), term.source)
        elif rule := tables.circumstances.get(term.slot):
            item = Item(rule.shown(term.word), rule.levels, term.source)
            group = rule.group or term.word
            if group not in found or item.value > found[group].value:
                found[group] = item
    return found
