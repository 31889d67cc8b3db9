"""Purses and stocks: whatever is counted."""

from collections.abc import Iterable

from session_tui.rules.value import Value

PARTY_PURSE = 0
LARGEST = 10**15
MOST_STOCKS = 40


class Account(Value, frozen=True, array_like=True):
    """The party's purse, a character's, or a stock."""

    purse: int = PARTY_PURSE
    name: str = ""
    """The character's, or the stock's."""
    npc: bool = False

    @property
    def is_stock(self) -> bool:
        return self.purse == PARTY_PURSE and bool(self.name)

    @property
    def key(self) -> str:
        """The same for every entry of its ledger, whatever its owner is called."""
        return f"stock {self.name}" if self.is_stock else f"purse {self.purse}"

    def amount(self, number: int, sign: str = "") -> str:
        return f"{number:{sign},}" if self.is_stock else credits(number, sign)

    def __str__(self) -> str:
        return self.name if self.is_stock else f"{self.name or 'The party'}'s purse"


class Holdings(Value, frozen=True):
    """The sums of some ledger lines. A campaign has one for the public and one for the secret."""

    purses: dict[int, int] = {}
    stocks: dict[str, int] = {}

    def of(self, account: Account) -> int:
        if account.is_stock:
            return self.stocks.get(account.name, 0)
        return self.purses.get(account.purse, 0)

    def plus(self, amounts: Iterable[tuple[Account, int]]) -> "Holdings":
        purses, stocks = dict(self.purses), dict(self.stocks)
        for account, amount in amounts:
            if account.is_stock:
                stocks[account.name] = stocks.get(account.name, 0) + amount
            else:
                purses[account.purse] = purses.get(account.purse, 0) + amount
        return Holdings(purses, stocks)


def credits(number: int, sign: str = "") -> str:
    """`Cr 27,500`, `-Cr 100`, or with the sign `+`, `+Cr 500`."""
    return f"{'-' if number < 0 else sign}Cr {abs(number):,}"
