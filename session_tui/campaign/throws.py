"""The dice of an entry that are no check's: free dice, initiative, damage, money and jumps."""

from collections.abc import Iterator
from string import digits
from typing import NamedTuple

from session_tui.campaign.events import Arrived, Checked, DiceRolled, Event, FightChanged, Posted
from session_tui.campaign.narration import together


class Throw(NamedTuple):
    """One throw of such dice, as the statistics and the CSV export count it."""

    form: str
    who: str
    """Empty for dice that are a seat's and no character's."""
    total: int
    roll: DiceRolled | None
    """None if the seat sees only the total, or if no dice were thrown for it alone."""


def throws_of(event: Event) -> Iterator[Throw]:
    """An event's throws. A miss has none: its damage dice are kept only in case it is amended."""
    if isinstance(event, DiceRolled):
        yield Throw("roll", "", event.total, event)
    elif isinstance(event, Posted | Arrived) and event.roll:
        yield Throw(
            "amount" if isinstance(event, Posted) else "jump", "", event.roll.total, event.roll
        )
    elif isinstance(event, FightChanged):
        thrown = set()
        for each in event.rolls:
            # A group rolls once, but members with other modifiers are listed apart.
            dice = each.who[0].name.rstrip(digits), each.roll and each.roll.dice
            roll = None if dice in thrown else each.roll
            thrown.add(dice)
            yield Throw("initiative", together(each.who), each.total, roll)
    elif isinstance(event, Checked) and (hit := event.damage) and hit.dealt is not None:
        yield Throw("damage", event.rolls[0].plan.who, hit.dealt, hit.roll)
