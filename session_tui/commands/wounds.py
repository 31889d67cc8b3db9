"""Dealing damage and healing it, for `hurt`, `heal` and attacks."""

from msgspec.structs import replace

from session_tui.campaign.events import Checked, Event, Named, Wounded
from session_tui.commands.context import Context
from session_tui.rules.characters import Character
from session_tui.rules.sheets import Sheets


def wound(
    context: Context, who: Character, amount: int | None, pool: str = "", *, heals: bool = False
) -> tuple[Character, Wounded]:
    """The character afterwards, and the event that tells of it."""
    sheets = context.rules.sheets
    event = Wounded(Named.of(who), amount, pool, 0, 0, heals, runs_on=not pool)
    after = applied(sheets, who, event)
    now = {each.name: each for each in sheets.pools(after)}
    order = [each for each in sheets.wound_order(who) if pool in ("", each.name)]
    reached = [now[each.name] for each in order if now[each.name] != each]
    first, *then = reached or order[:1]
    event = replace(event, pool=first.name, now=first.now, full=first.full, then=tuple(then))
    return after, replace(event, condition=sheets.condition(after))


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
