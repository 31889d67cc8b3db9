"""Dealing a recorded wound again, to a sheet that a correction has changed."""

from session_tui.campaign.events import Checked, Event, Wounded
from session_tui.rules.characters import Character
from session_tui.rules.sheets import Sheets


def applied(sheets: Sheets, who: Character, event: Wounded) -> Character:
    amount = sum(who.wounds.values()) if event.amount is None else event.amount
    return sheets.wound(
        who, -amount if event.heals else amount, "" if event.runs_on else event.pool
    )


def in_event(event: Event) -> Wounded | None:
    """The damage or healing that an event holds. Only an NPC's can be inside an attack."""
    if isinstance(event, Checked) and (hit := event.damage) and hit.dealt and hit.to.npc:
        return Wounded(hit.to, hit.dealt, "", 0, 0, runs_on=True)
    return event if isinstance(event, Wounded) else None
