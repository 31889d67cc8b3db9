"""Carrying out a line that has been read, or trying it out."""

from collections.abc import Sequence
from typing import NamedTuple

from session_tui.campaign.entries import NO_COMMAND
from session_tui.campaign.events import Undone
from session_tui.campaign.odds import RollOdds
from session_tui.campaign.view import View
from session_tui.commands import aftermath
from session_tui.commands.command import Command
from session_tui.commands.context import Answer, Context
from session_tui.commands.dice_source import DiceSource
from session_tui.commands.lines import Reading
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.store.history import History

_TRIAL_DICE = DiceSource()


class Preview(NamedTuple):
    """What a line would do. No die is rolled for it, and nothing is saved."""

    view: View
    """The table after the line, if it needs no dice."""
    reading: Reading
    refusal: Refusal | None = None
    odds: Sequence[RollOdds] = ()
    answer: Answer = Answer()


def trial(history: History, view: View, seat: Seat, work: Transaction | None) -> Transaction:
    """A transaction that is never saved, which goes on from the table or from a block."""
    tried = Transaction(history, view, seat, _TRIAL_DICE, trial=True)
    if work:
        tried.state, tried.entries = work.state, list(work.entries)
    return tried


def preview(work: Transaction, line: str, reading: Reading) -> Preview:
    """Tries a line out in a transaction that is never saved."""
    view = work.view(referee=work.seat.referee)
    if reading.command is None:
        return Preview(view, reading, reading.refusal)
    context = _context(work, line, reading.command)
    try:
        reading.command.preview(context)
    except Refusal as refusal:
        return Preview(view, reading, refusal, context.odds)
    return Preview(context.view, reading, None, context.odds, context.answer())


def carry_out(work: Transaction, line: str, reading: Reading, *, in_block: bool) -> Answer:
    """Runs a line, and then whatever it brings about. The caller saves the transaction."""
    command, refusal, verb, *_ = reading
    if in_block and verb and verb.alone:
        raise Refusal(f"'{verb.name}' works on its own, and not in a block.")
    if command is None:
        raise refusal or Refusal("That line cannot be read.")
    context, before = _context(work, line, command), work.state
    fields = command.run(context)
    if work.entries and not isinstance(work.entries[-1].event, Undone):
        aftermath.settle(context, before)
    return context.answer(fields)


def _context(work: Transaction, line: str, command: Command) -> Context:
    stored = NO_COMMAND if work.trial else command.stored()
    return Context(work, clean(line), stored, secret=command.secret, remark=command.remark)
