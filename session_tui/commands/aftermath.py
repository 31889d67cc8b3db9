"""What a line brings about by passing time or a turn. It is part of the same undoable step."""

from msgspec.structs import replace

from session_tui.campaign.events import Named, Posted, Tagged, ThreadChanged
from session_tui.campaign.fights import Turn
from session_tui.campaign.money import Account
from session_tui.campaign.state import State
from session_tui.campaign.threads import Thread
from session_tui.commands import postings
from session_tui.commands.context import Context
from session_tui.common.prose import listed
from session_tui.rules.characters import Tag
from session_tui.rules.traveller import calendar


def settle(context: Context, before: State) -> None:
    state = context.state
    if (state.clock, state.fight) == (before.clock, before.fight):
        return
    context.begin_line()
    for thread in context.truth.threads:
        if times := thread.dates_passed(state.clock):
            _announce(context, thread, times)
    _end_tags(context)
    hurt = [who.name for who in context.view.party if who.wounds]
    if hurt and state.clock - before.clock >= calendar.DAY:
        context.notice(f"Still hurt: {listed(hurt, 'and')}. To mend them: heal WHO N")


def _announce(context: Context, thread: Thread, times: int) -> None:
    """However many of its dates have passed, a thread takes one line."""
    due, details = thread.due or 0, {"secret": thread.secret, "follows": True, "remark": ""}
    after = replace(thread, due=due + thread.every * times, announced=not thread.every)
    state = context.state.with_thread(after)
    event = ThreadChanged(thread, "due", times)
    if thread.amount:
        amounts = [(Account(), thread.amount * times)]
        state, moves = postings.posted(state, amounts, secret=thread.secret)
        context.record(
            Posted(moves, thread.text, due=event.last_date, times=times), state, **details
        )
    else:
        context.record(event, state, **details)


def _end_tags(context: Context) -> None:
    state = context.state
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
