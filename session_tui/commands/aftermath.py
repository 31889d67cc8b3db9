"""What a line brings about by passing time or a turn. It is part of the same undoable step."""

from msgspec.structs import replace

from session_tui.campaign.events import Event, Named, Posted, Tagged, ThreadChanged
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
    """Records what has fallen due, and which conditions have ended, since `before`."""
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
    """Records that a thread's dates have come, in one entry however many they are."""
    next_date = (thread.due or 0) + thread.every * times
    once = not thread.every
    after = replace(thread, due=next_date, announced=once, paid=once and bool(thread.amount))
    state = context.state.with_thread(after)
    came = ThreadChanged(thread, "due", times)
    event: Event = came
    if thread.amount:
        amounts = [(Account(), thread.amount * times)]
        state, moves = postings.posted(state, amounts, secret=thread.secret)
        event = Posted(moves, thread.text, due=came.last_date, times=times)
    context.record(event, state, secret=thread.secret, follows=True, remark="")


def _end_tags(context: Context) -> None:
    for who in context.truth.cast:
        for tag in [tag for tag in who.tags if _is_over(context, tag)]:
            who = who.without_tag(tag)
            context.record_for(Tagged(Named.of(who), tag, ends=True), who, follows=True, remark="")


def _is_over(context: Context, tag: Tag) -> bool:
    """Whether a condition has run its time.

    In a fight the clock stands at the start of the round, so it cannot end a tag within it.
    """
    state = context.state
    if tag.ends is None:
        return False
    if tag.round and state.fight:
        time_has_passed = state.clock >= tag.ends + context.rules.tables.round_seconds
        return time_has_passed or state.fight.has_reached(Turn(tag.turn, tag.round))
    return state.clock >= tag.ends
