"""The ledger as CSV, with a row for each change to an account."""

from collections import Counter
from collections.abc import Iterator

from session_tui.campaign.events import Posted
from session_tui.campaign.money import Account
from session_tui.client import Client
from session_tui.exports.spreadsheet import csv_line
from session_tui.memory import ledger
from session_tui.rules.traveller import calendar

HEADER = "number,game_date,game_time,account,unit,amount,balance,reason,secret\r\n"


def write(client: Client) -> Iterator[str]:
    """Every account that the seat may see, oldest line first."""
    log, view = client.log, client.view
    rows = [(line, each) for each in _accounts(client) for line in ledger.lines(log, view, each)]
    # Of a transfer's lines, the payer's comes first.
    rows.sort(key=lambda row: (row[0].record.entry.n, row[0].amount))
    yield HEADER
    # Summed from the first line, since players have no balance for someone who has left.
    balances: Counter[str] = Counter()
    for (record, moment, amount, _, reason), account in rows:
        balances[account.key] += amount
        name = view.state.characters.get(account.purse, account).name or "The party"
        when = calendar.date(moment), calendar.clock(moment)
        figures = "" if account.is_stock else "Cr", amount, balances[account.key]
        secret = record.is_secret or account.npc
        yield csv_line([record.number, *when, name, *figures, reason, secret])


def _accounts(client: Client) -> list[Account]:
    """Each under its latest name. An NPC's purse is the referee's alone."""
    found: dict[str, Account] = {}
    for record in client.log.gathered(lambda memo: memo.startswith(("\tpurse ", "\tstock "))):
        posted = record.entry.event
        assert isinstance(posted, Posted)
        for move in posted.moves:
            found.setdefault(move.account.key, move.account)
    return [account for account in found.values() if client.seat.referee or not account.npc]
