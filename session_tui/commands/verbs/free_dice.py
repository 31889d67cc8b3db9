"""`roll`: dice that belong to no check. The verb also leads to checks and to calls."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign import answers
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    DiceRolled,
    Target,
)
from session_tui.campaign.view import View
from session_tui.commands import rolling
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import typed_faces
from session_tui.commands.parse.dice_words import read_free_dice
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import calls
from session_tui.commands.verbs.checks import Check
from session_tui.common import names
from session_tui.common.text import in_quotes
from session_tui.rules import dice
from session_tui.rules.terms import Terms


@verb(
    "roll",
    "[DICE [TARGET] [LABEL] | for WHO]",
    "Roll free dice, such as 2D+1, or else what was asked for",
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
        if parser.verb_typed and (answer := calls.read_answer(parser)):
            return answer
        if parser and parser.verb_typed and _is_check(parser):
            parser.verb = "check"
            return Check.parse(parser)
        return cls(*read_free_dice(parser))

    def words(self, view: View) -> Iterable[str]:
        rest = [str(self.target or ""), in_quotes(self.label) if self.label else ""]
        return [self.expression, *rest, *map(str, self.terms)]

    def preview(self, context: Context) -> None:
        typed_faces([rolling.free_handful(self.expression, secret=self.secret)], self.terms)

    def roll(self, context: Context, *, secret: bool) -> DiceRolled:
        handful = rolling.free_handful(self.expression, secret=secret)
        (faces,) = context.dice.roll([handful], self.terms)
        made = rolling.free_roll(self.expression, faces, self.terms)
        return replace(made, label=self.label, target=self.target)

    def run(self, context: Context) -> Fields:
        event = self.roll(context, secret=self.secret)
        context.record(event)
        return answers.free_dice_fields(event)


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
