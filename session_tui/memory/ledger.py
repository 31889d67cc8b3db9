"""An account's ledger: its lines, each with the balance that it left."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from session_tui.campaign.events import Move, Posted
from session_tui.campaign.index import account_token
from session_tui.campaign.money import Account
from session_tui.campaign.narration import Record
from session_tui.campaign.view import View
from session_tui.common.prose import Line, listed
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log

LATEST = 10


class LedgerLine(NamedTuple):
    """One change to an account."""

    record: Record
    moment: int
    amount: int
    balance: int
    """Worked out afresh, so that it holds after any correction."""
    reason: str


def lines(log: Log, view: View, account: Account, until: int | None = None) -> Iterator[LedgerLine]:
    """An account's lines, latest first. For a view of the past, `until` is its last entry."""
    balance, token = view.balance(account), account_token(account)
    for record in log.gathered(lambda memo: token in memo, until):
        posted = record.entry.event
        assert isinstance(posted, Posted)
        moment = record.entry.clock if posted.due is None else posted.due
        for move in posted.moves:
            if move.account.key == account.key:
                yield LedgerLine(record, moment, move.amount, balance, _reason(posted, move))
                balance -= move.amount


def _reason(posted: Posted, move: Move) -> str:
    payer, *payees = posted.moves
    other = ""
    if move is not payer:
        other = f"from {payer.account.name or 'the party'}"
    elif payees:
        other = "to " + listed((payee.account.name or "the party" for payee in payees), "and")
    times = f"{posted.times:,} times" if posted.times > 1 else ""
    return ", ".join(filter(None, [other, posted.reason, times]))


def statement(log: Log, view: View, account: Account) -> Iterator[Line]:
    """The balance, and the latest lines with their dates and reasons."""
    balance, public = view.balance(account), view.state.holdings.of(account)
    yield [
        (f"{account}: ", ""),
        (account.amount(balance), "bad" if balance < 0 else "strong"),
        (" in debt" if balance < 0 else "", "bad"),
        (f" ◆ players see {account.amount(public)}" if public != balance else "", "secret"),
    ]
    latest = list(islice(lines(log, view, account), LATEST))
    width = max((len(account.amount(line.amount, "+")) for line in latest), default=0)
    for line in reversed(latest):
        yield [
            (f"  {calendar.date(line.moment)}  ", "dim"),
            (account.amount(line.amount, "+").rjust(width), "bad" if line.amount < 0 else "good"),
            (f"  {line.reason}".rstrip(), ""),
            (" ◆" if line.record.is_secret else "", "secret"),
        ]
