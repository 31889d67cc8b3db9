"""`roll`: dice that belong to no check."""

from collections.abc import Iterable

from session_tui.campaign import reports
from session_tui.campaign.events import (
    DiceRolled,
    Target,
)
from session_tui.campaign.reports import Fields
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Handful, typed_faces
from session_tui.commands.parse.dice_words import read_free_dice
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs.checks import Check
from session_tui.common import names
from session_tui.common.text import in_quotes
from session_tui.rules import dice
from session_tui.rules.terms import MODIFIER, Terms


@verb(
    "roll",
    "DICE [TARGET] [LABEL]",
    "Roll free dice, such as 2D+1 or d20; the verb may be left out",
    Group.ROLLS,
    players=True,
    secret=True,
)
class RollDice(Command, frozen=True):
    expression: str
    label: str = ""
    target: Target | None = None
    terms: Terms = ()
    """Typed dice, and the modifiers that amendments have added."""

    @classmethod
    def parse(cls, parser: Parser) -> Command:
        parser.expect(parser.view.cast_ids if parser.seat.referee else [])
        if parser and parser.verb_typed and _is_check(parser):
            parser.verb = "check"
            return Check.parse(parser)
        return cls(*read_free_dice(parser))

    def words(self, view: View) -> Iterable[str]:
        rest = [str(self.target or ""), in_quotes(self.label) if self.label else ""]
        return [self.expression, *rest, *map(str, self.terms)]

    def _handful(self, expression: dice.Expression) -> Handful:
        return Handful(expression.sides, self.secret, needs_faces=not expression.summed)

    def preview(self, context: Context) -> None:
        typed_faces([self._handful(dice.read(self.expression)[0])], self.terms)

    def run(self, context: Context) -> Fields:
        expression, _ = dice.read(self.expression)
        (fallen,) = context.dice.roll([self._handful(expression)], self.terms)
        added = [term for term in self.terms if term.slot == MODIFIER]
        event = DiceRolled(
            " ".join([self.expression, *map(str, added)]),
            fallen.known,
            expression.sides,
            expression.total(fallen.faces) + sum(int(term.word) for term in added),
            self.label,
            fallen.typed,
            fallen.pips,
            self.target,
        )
        context.record(event)
        return reports.free_dice_fields(event)


def _is_check(parser: Parser) -> bool:
    """`roll Kara Spot` is a check. A lone `d` is a die, unless a skill follows it."""
    word = parser.peek()
    if names.exact(word.text, parser.view.cast_ids):
        return True
    if word.is_keyword("d", "dd") and not names.matching(word.text, parser.view.cast_ids):
        return False
    if word.is_keyword("d", "good", "bad") and (
        parser.peek(1).is_keyword("flux") or not parser.peek(1).text.isalpha()
    ):
        return False
    return word.text[:1].isalpha() and not dice.begins_with_dice(word.text) and "=" not in word.text
