"""`stock`: supplies, and anything else that is counted."""

from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.events import Message
from session_tui.campaign.money import MOST_STOCKS, Account
from session_tui.campaign.view import View
from session_tui.commands.context import Context
from session_tui.commands.parse import amounts
from session_tui.commands.parse.amounts import starts_amount
from session_tui.commands.parse.parser import Parser
from session_tui.commands.postings import Posting
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import in_quotes, quoted


@verb(
    "stock",
    "[NAME [+N | -N | =N] [REASON]] | drop NAME",
    "Count supplies, such as fuel; none can go below 0",
    Group.MONEY,
    players=True,
    secret=True,
)
class Stock(Posting, frozen=True):
    drops: bool = False

    @classmethod
    def parse(cls, parser: Parser) -> "Stock":
        known = {stock.name: stock.name for stock in parser.view.stocks}
        parser.expect(known)
        if not parser:
            return cls()
        amounts.split_name_from_amount(parser)
        drops = parser.accept("drop")
        stock = cls(Account(name=_read_name(parser, known)), drops=drops)
        if drops or parser:
            parser.referee_only("Changing a stock")
        if drops or not parser:
            return stock
        return stock.with_signed_amount(parser, parser.take("").text)

    def words(self, view: View) -> Iterator[str]:
        yield "drop" if self.drops else ""
        yield from super().words(view)

    def _name(self, view: View, account: Account) -> str:
        return account.name and in_quotes(account.name)

    @property
    def only_reads(self) -> bool:
        return not (self.amount or self.drops)

    def run(self, context: Context) -> Fields:
        view, name = context.view, self.account.name
        if self.drops:
            self._drop(context)
            return {"name": name}
        if name:
            return super().run(context)
        stocks = {stock.name: view.balance(stock) for stock in view.stocks}
        listing = " · ".join(f"{name} {amount:,}" for name, amount in stocks.items())
        context.said.append([(listing or "Nothing is in stock.", "")])
        return {"stocks": stocks}

    def _drop(self, context: Context) -> None:
        state, name = context.state, self.account.name
        if state.holdings.of(self.account) or state.secret_holdings.of(self.account):
            raise Refusal(f"There is some {name} left. First: stock {quoted(name)} =0")
        public, hidden = (
            replace(each, stocks={other: n for other, n in each.stocks.items() if other != name})
            for each in (state.holdings, state.secret_holdings)
        )
        event = Message(f"{name} is no longer counted")
        state = replace(state, holdings=public, secret_holdings=hidden)
        context.record(event, state, secret=name not in context.state.holdings.stocks)


def _read_name(parser: Parser, known: dict[str, str]) -> str:
    """A line that adds may name a new stock, unless that looks like a slip for an old one."""
    first = parser.take("Which stock?", known)
    words = [first.text]
    while parser and not starts_amount(parser.peek().text):
        words.append(parser.take("").text)
    name = names.checked(" ".join(words))
    if starts_amount(name) and not first.quoted:
        raise Refusal("The stock's name comes first, as in: stock Fuel +40", word=first.text)
    adds = parser.peek().text[:1] not in ("", "-", "−", "–")
    if not adds or names.exact(name, known):
        return names.choose(name, known, "stock")
    close = [*names.matching(name, known)] or names.nearest(name, known, 0.75)
    if close and not first.quoted:
        message = f"'{name}' could be {listed(close)}. For a new stock, quote its name."
        raise Refusal(message, word=name, instead=map(quoted, close))
    if len(known) >= MOST_STOCKS:
        raise Refusal(f"There are {MOST_STOCKS} stocks, which is the limit. Drop one.")
    return name
