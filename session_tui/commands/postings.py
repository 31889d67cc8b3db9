"""Entering amounts in the ledger, in public or in secret."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, Self

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    Move,
    Posted,
)
from session_tui.campaign.money import Account
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import typed_faces
from session_tui.commands.parse import amounts, options
from session_tui.commands.parse.amounts import read_amount
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.common.refusal import Refusal
from session_tui.common.text import in_quotes, quoted
from session_tui.memory import ledger
from session_tui.rules.characters import Character
from session_tui.rules.terms import (
    Terms,
)


class Posting(Command, frozen=True):
    """What `cr`, `pay` and `stock` share: a line changes an account, or with no amount shows it."""

    account: Account = Account()
    sign: Literal["+", "-", "="] = "+"
    amount: str = ""
    """A number, or dice."""
    reason: str = ""
    terms: Terms = ()
    to: tuple[Account, ...] = ()
    """Those who each get the amount."""

    def with_signed_amount(self, parser: Parser, text: str) -> Self:
        """Reads a word that has been taken, and all that follows it."""
        signed = re.fullmatch(r"=?([+\-−–])=?(.*)|(=)(.*)", text)
        if not signed:
            read_amount(parser, text)
            ways = [f"{sign}{text}" for sign in "+-="]
            message = f"'{text}' needs a sign: {ways[0]} adds, {ways[1]} takes, {ways[2]} sets."
            raise Refusal(message, word=text, instead=ways)
        sign: Literal["+", "-", "="] = "=" if signed[3] else "+" if signed[1] == "+" else "-"
        figure = signed[2] or signed[4] or parser.take("How much?").text
        return replace(self, sign=sign, amount=read_amount(parser, figure)).with_reason(parser)

    def with_reason(self, parser: Parser) -> Self:
        terms: Terms = ()
        words = []
        while parser:
            if typed := options.read_typed_dice(parser):
                terms = options.together([*terms, *typed])
            else:
                words.append(amounts.reason_word(parser))
        if terms and self.amount.isdecimal():
            raise Refusal(f"{self.amount} has no dice for dice= to give.", word=str(terms[0]))
        return replace(self, reason=" ".join(filter(None, [self.reason, *words])), terms=terms)

    def words(self, view: View) -> Iterator[str]:
        yield self._name(view, self.account)
        yield from self._amount_and_reason(self.amount and self.sign + self.amount)

    def _amount_and_reason(self, amount: str) -> list[str]:
        return [amount, *map(str, self.terms), self.reason and in_quotes(self.reason)]

    def _name(self, view: View, account: Account) -> str:
        name = view.name(account.purse) if account.purse else account.name
        return name and quoted(name)

    @property
    def only_reads(self) -> bool:
        return not self.amount

    def preview(self, context: Context) -> None:
        if self.amount and not self.amount.isdecimal():
            typed_faces([rolling.free_handful(self.amount, secret=self.secret)], self.terms)
        else:
            self.run(context)

    def run(self, context: Context) -> Fields:
        if self.amount:
            self._post(context)
        else:
            context.said += ledger.statement(context.log, context.view, self.account)
        return {"name": self.account.name or PARTY, "balance": context.view.balance(self.account)}

    def _post(self, context: Context) -> None:
        roll, state = None, context.state
        if not self.amount.isdecimal():
            handful = rolling.free_handful(self.amount, secret=self.secret, veiled=self.account.npc)
            roll = rolling.free_roll(self.amount, context.dice.roll([handful], self.terms)[0])
        amount = roll.total if roll else int(self.amount)
        if self.verb == "pay":
            amount = max(0, amount)
        if self.sign == "=":
            change = amount - state.holdings.of(self.account)
            change -= state.secret_holdings.of(self.account) if self.secret else 0
        else:
            change = amount * max(1, len(self.to)) * (1 if self.sign == "+" else -1)
        moved = [(self.account, change), *((account, amount) for account in self.to)]
        state, moves = posted(state, moved, secret=self.secret)
        context.record(Posted(moves, self.reason, roll, outright=self.sign == "="), state)
        if (true := context.view.balance(self.account)) != moves[0].balance:
            context.notice(f"With what is secret, it stands at {self.account.amount(true)}.")


def posted(
    state: State, amounts: Sequence[tuple[Account, int]], *, secret: bool
) -> tuple[State, tuple[Move, ...]]:
    """The table afterwards, and the ledger's lines. A public one shows nothing of the secret."""
    if secret:
        state = replace(state, secret_holdings=state.secret_holdings.plus(amounts))
    else:
        state = replace(state, holdings=state.holdings.plus(amounts))
    moves = []
    for account, amount in amounts:
        public, hidden = state.holdings.of(account), state.secret_holdings.of(account)
        if account.is_stock and (left := min(public, public + hidden)) < 0:
            have = f"{left - amount:,} {account.name}"
            raise Refusal(f"There is only {have}, and a stock cannot go below 0.")
        moves.append(Move(account, amount, public + hidden if secret else public))
    return state, tuple(moves)


def revealed(state: State, event: Posted) -> tuple[Posted, State]:
    """A secret posting, as the players are then told it."""
    amounts = [(move.account, move.amount) for move in event.moves]
    hidden = state.secret_holdings.plus((account, -amount) for account, amount in amounts)
    state, moves = posted(replace(state, secret_holdings=hidden), amounts, secret=False)
    return replace(event, moves=moves), state


def purse_of(who: Character) -> Account:
    return Account(who.id, who.name, who.npc)
