"""`hurt` and `heal`."""

from collections.abc import Iterable

from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands import wounds
from session_tui.commands.context import Context
from session_tui.commands.parse import lists, options
from session_tui.commands.parse.dice_words import read_amount
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import characters
from session_tui.commands.verbs.free_dice import RollDice
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules import dice
from session_tui.rules.terms import (
    Terms,
)

_ALL = "all"
_FILLERS = ("for", "by", "to", "damage", "points")


@verb("heal", "WHO N|DICE|all [POOL]", "Recover from damage", Group.FIGHTS)
@verb("hurt", "WHO N|DICE [POOL]", "Take damage; it runs on into the next pool", Group.FIGHTS)
class Wound(RollDice, frozen=True):
    """Damage or healing, as dice or a plain number. Each who is named takes the one amount."""

    who: tuple[int, ...] = ()
    pool: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "Wound":
        heals, amount, pool = parser.verb == "heal", "", ""
        leads = parser.peek().text[:1].isdecimal() and parser.peek(1).text[:1].isalpha()
        if leads and not names.exact(parser.peek().text, parser.view.cast_ids):
            amount = read_amount(parser, "")
        named = lists.read(parser, down=heals)
        pools = {p.name: p.name for p in parser.rules.sheets.pools(named.characters[0])}
        terms: Terms = ()
        while parser:
            if parser.skip(*_FILLERS):
                continue
            if not terms and (terms := options.read_typed_dice(parser)):
                continue
            if not amount and heals and parser.skip(_ALL, "full", "fully"):
                amount = _ALL
            elif not amount and not _is_pool(parser, pools):
                amount = read_amount(parser, "")
            elif not pool:
                pool = names.choose(parser.rules.sheets.short(parser.take("").text), pools, "pool")
            else:
                parser.finish()
        if amount and not pool:
            parser.expect(pools)
        if not amount:
            parser.expect([_ALL] if heals else [])
            raise Unfinished("By how much?", add=_ALL if heals else "")
        wound = cls(amount, "healing" if heals else "damage", terms=terms, who=named.ids, pool=pool)
        if terms and not wound._has_dice:
            raise Refusal(f"'{amount}' has no dice for dice= to give.", word=str(terms[0]))
        return wound

    @property
    def _has_dice(self) -> bool:
        return self.expression != _ALL and bool(dice.read(self.expression)[0].sides)

    def words(self, view: View) -> Iterable[str]:
        return [lists.spell(view, self.who), self.expression, self.pool, *map(str, self.terms)]

    def preview(self, context: Context) -> None:
        if self._has_dice:
            super().preview(context)
        else:
            self.run(context)

    def run(self, context: Context) -> Fields:
        cast, amount = [context.state.characters[identity] for identity in self.who], None
        if self.expression != _ALL:
            for_npcs = all(who.npc for who in cast)
            roll = self.roll(context, secret=for_npcs)
            amount = max(0, roll.total)
            if roll.sides:
                context.record(roll, secret=for_npcs)
        for who in cast:
            after, event = wounds.wound(context, who, amount, self.pool, heals=self.verb == "heal")
            context.record_for(event, after)
        return characters.answer(context, self.who)


def _is_pool(parser: Parser, pools: dict[str, str]) -> bool:
    """Whether the next word names a pool, and could not be an amount."""
    word = parser.peek().text
    if dice.begins_with_dice(word) or not word.isalpha():
        return False
    return bool(names.matching(parser.rules.sheets.short(word), pools))
