"""What a line brings about by passing time or a turn. It is part of the same undoable step."""

from msgspec.structs import replace

from session_tui.campaign.events import Named, Tagged
from session_tui.campaign.fights import Turn
from session_tui.campaign.state import State
from session_tui.commands.context import Context
from session_tui.rules.characters import Tag


def settle(context: Context, before: State) -> None:
    state = context.state
    if (state.clock, state.fight) == (before.clock, before.fight):
        return
    context.begin_line()
    for identity, tags in [(who.id, who.tags) for who in state.characters.values() if who.tags]:
        for tag in (tag for tag in tags if _is_over(context, tag)):
            who = context.state.characters[identity]
            after = replace(who, tags=tuple(other for other in who.tags if other != tag))
            event, state = (
                Tagged(Named.of(who), tag, ends=True),
                context.state.with_characters(after),
            )
            context.record(event, state, secret=who.secret, follows=True, remark="")


def _is_over(context: Context, tag: Tag) -> bool:
    """In a fight the clock stands at the start of the round, so it cannot end a tag within it."""
    state = context.state
    if tag.ends is None:
        return False
    if tag.round and state.fight:
        time_has_passed = state.clock >= tag.ends + context.rules.tables.round_seconds
        return time_has_passed or state.fight.has_reached(Turn(tag.turn, tag.round))
    return state.clock >= tag.ends
