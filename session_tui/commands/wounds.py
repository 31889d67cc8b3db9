"""Dealing damage and healing it, for `hurt`, `heal` and attacks."""

from msgspec.structs import replace

from session_tui.campaign.events import Named, Wounded
from session_tui.campaign.wounds import applied
from session_tui.commands.context import Context
from session_tui.rules.characters import Character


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
