"""`hurt` and `heal`."""

from collections.abc import Iterable

from session_tui.campaign.events import Named, Wounded
from session_tui.campaign.reports import Fields
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import characters
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.value import number


@verb("heal", "WHO N [POOL]", "Recover from damage", Group.CHARACTERS)
@verb("hurt", "WHO N [POOL]", "Take damage", Group.CHARACTERS)
class Wound(Command, frozen=True):
    who: int
    amount: int
    pool: str

    @classmethod
    def parse(cls, parser: Parser) -> "Wound":
        amount = (
            parser.take("")
            if parser.peek().text.isdecimal() and parser.peek(1).text.isalpha()
            else None
        )
        who = parser.character()
        pools = {pool.name: pool.name for pool in parser.rules.sheets.pools(who)}
        pool = None
        while parser and not (amount and pool):
            word = parser.take("")
            if word.is_keyword("for", "by", "to", "damage", "points"):
                continue
            if amount is None and not names.matching(word.text, pools):
                amount = word
            else:
                pool = names.choose(parser.rules.sheets.short(word.text), pools, "pool")
        parser.expect(pools if amount and not pool else [])
        if parser.peek().is_keyword("damage", "points"):
            parser.take("")
        if amount is None:
            raise Unfinished("By how much?")
        if amount.text[:1] in "-−" and amount.text[1:].isdecimal():
            message = f"'{parser.verb}' takes its number without a sign, and not '{amount.text}'."
            raise Refusal(message, word=amount.text, instead=[amount.text[1:]])
        return cls(
            who.id, number(amount.text, f"'{parser.verb}'", 0, 9999), pool or next(iter(pools))
        )

    def words(self, view: View) -> Iterable[str]:
        return [quoted(view.name(self.who)), str(self.amount), self.pool]

    def run(self, context: Context) -> Fields:
        sheets, heals = context.rules.sheets, self.verb == "heal"
        who = context.state.characters[self.who]
        who = sheets.wounded(who, self.pool, -self.amount if heals else self.amount)
        after = next(pool for pool in sheets.pools(who) if pool.name == self.pool)
        event = Wounded(Named.of(who), self.amount, *after, heals=heals)
        return characters.record(context, event, context.state, who)
