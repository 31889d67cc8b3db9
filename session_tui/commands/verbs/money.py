"""`cr` and `pay`: the party's purse, and each character's."""

from collections.abc import Iterator
from itertools import pairwise

from session_tui.campaign.money import Account
from session_tui.campaign.view import View
from session_tui.commands import postings
from session_tui.commands.parse import amounts, lists
from session_tui.commands.parse.amounts import read_amount, starts_amount
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.commands.postings import Posting
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.text import parts, quoted


@verb(
    "cr",
    "[WHO] [+N | -N | =N] [REASON]",
    "Change the party's purse or a character's, or show its ledger",
    Group.MONEY,
    players=True,
    secret=True,
)
class Credits(Posting, frozen=True):
    @classmethod
    def parse(cls, parser: Parser) -> "Credits":
        parser.expect(parser.view.cast_ids)
        account = Account()
        if parser and (parser.peek().quoted or not starts_amount(parser.peek().text)):
            amounts.split_name_from_amount(parser)
            if "," in parser.peek().text:
                raise Refusal("'cr' is for one purse. For several, say: pay N each to WHO,WHO")
            account = _read_purse(parser)
        if account.npc:
            parser.referee_only("An NPC's purse")
        if not parser:
            return cls(account)
        if not parser.seat.referee and account.purse != parser.seat.who:
            line = f"cr {quoted(parser.seat.name)} {parser.line[parser.peek().start :]}"
            raise Refusal("Only the referee may change any purse but your own.", lines=[line])
        if not account.purse:
            _refuse_late_owner(parser)
        return cls(account).with_signed_amount(parser, parser.take("").text)


@verb(
    "pay",
    "N [from WHO] [to WHO] [REASON]",
    "Pay from the party's purse, or hand credits over",
    Group.MONEY,
    secret=True,
)
class Pay(Posting, frozen=True):
    @classmethod
    def parse(cls, parser: Parser) -> "Pay":
        to = _read_payees(parser) if parser and not starts_amount(parser.peek().text) else []
        text = parser.take("How much?").text
        if text[:1] in "+-−–=":
            raise Refusal("'pay' takes its amount without a sign.", word=text, instead=[text[1:]])
        amount, payer, each = read_amount(parser, text), Account(), parser.accept("each")
        while (word := _preposition(parser)) and not (to if word == "to" else payer.purse):
            parser.take(word)
            if word == "to":
                to = _read_payees(parser)
            else:
                payer = _read_purse(parser)
        if to[1:] and not (each or parser.accept("each")):
            raise Refusal(
                f"Say each, if each of them gets {text}.", word=text, instead=[f"{text} each"]
            )
        if payer in to:
            advice = "" if payer.purse else f" To pay each member: pay {text} each to party"
            raise Refusal(f"{payer} would be paying itself.{advice}")
        _refuse_if_late(parser)
        return cls(payer, "-", amount, to=tuple(to)).with_reason(parser)

    def words(self, view: View) -> Iterator[str]:
        amount, *rest = self._amount_and_reason(self.amount)
        yield from (amount, "each" if self.to[1:] else "")
        yield f"from {self._name(view, self.account)}" if self.account.purse else ""
        if self.to:
            payees = [account.purse for account in self.to if account.purse]
            yield f"to {lists.spell(view, payees) or PARTY}"
        yield from rest


def _preposition(parser: Parser) -> str:
    """`to` or `from`, if a purse follows. Before any other word they begin the reason."""
    word, name = parser.peek(), parser.peek(1).text.split(",")[0]
    parser.expect(["to", "from"])
    if not word.is_keyword("to", "from") or name.lower() in ("the", "a", "an"):
        return ""
    known = lists.known(parser.view)
    is_slip = name[:1].isupper() and names.nearest(name, known, 0.75)
    return word.text.lower() if not name or is_slip or names.matching(name, known) else ""


def _party_words(parser: Parser) -> list[str]:
    return [part for who in parser.view.party for part in parts(who.name)]


def _refuse_late_owner(parser: Parser) -> None:
    """In `cr +500 to Kara`, her purse is likely to be meant, and not just the reason."""
    amount, *reason = parser.words[parser.at :]
    start = reason[:2] if reason and reason[0].is_keyword("to", "for") else reason[:1]
    if start and not start[-1].quoted and names.exact(name := start[-1].text, _party_words(parser)):
        line = parser.line
        moved = (
            f"{line[: amount.start]}{name} {line[amount.start : amount.end]}{line[start[-1].end :]}"
        )
        message = f"For {name}'s purse, the name comes first. If it is only the reason, quote it."
        raise Refusal(message, word=name, lines=[moved])


def _refuse_if_late(parser: Parser) -> None:
    """In `pay 500 wages to Kara`, her purse is likely to be meant, and not just the reason."""
    party, first = _party_words(parser), parser.peek()
    if not first.quoted and names.exact(first.text, party):
        message = f"Say to {first.text}, or from {first.text}. If it is only the reason, quote it."
        raise Refusal(
            message, lines=[f"{parser.line[: first.start]}to {parser.line[first.start :]}"]
        )
    for word, name in pairwise(parser.words[parser.at :]):
        if word.is_keyword("to", "from") and names.exact(name.text, party):
            phrase, line = parser.line[word.start - 1 : name.end], parser.line
            moved = line[: parser.end] + phrase + line[parser.end :].replace(phrase, "", 1)
            message = f"Put '{phrase.strip()}' right after the amount, or quote the reason."
            raise Refusal(message, word=name.text, lines=[moved])


def _read_purse(parser: Parser) -> Account:
    return (
        Account() if parser.accept(PARTY) else postings.purse_of(parser.character("Whose purse?"))
    )


def _read_payees(parser: Parser) -> list[Account]:
    """`party` is the party's own purse, unless each member is to get the amount."""
    if parser.peek().is_keyword(PARTY) and not any(w.is_keyword("each") for w in parser.words):
        return [_read_purse(parser)]
    return [postings.purse_of(who) for who in lists.read(parser, "To whom?", down=True).characters]
