"""The `at WHO DICE` of a check: damage that is dealt if it succeeds."""

from msgspec.structs import replace

from session_tui.campaign.events import Checked, Damage, Event, Named
from session_tui.campaign.odds import RollOdds
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling, wounds
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Faces, Handful
from session_tui.commands.parse import options
from session_tui.commands.parse.dice_words import read_amount
from session_tui.commands.parse.parser import Parser
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.rolls import total
from session_tui.rules.value import Value


class Attack(Value, frozen=True):
    """Whom a check is aimed at, and the damage that it does."""

    target: int
    damage: str
    """Dice, or a plain number."""

    @classmethod
    def parse(cls, parser: Parser, attacker: int) -> "Attack":
        if not parser.seat.referee:
            advice = "Tell them your target, and they will ask you to roll it."
            message = f"The referee sets an attack's difficulty and damage. {advice}"
            raise Refusal(message, word="at")
        parser.take("at")
        if (target := parser.character("At whom?")).id == attacker:
            raise Refusal(f"{target.name} would be their own target.", word=target.name)
        parser.accept("for")
        if not parser or options.is_option(parser.peek()):
            raise Unfinished(f"Give the damage right after {target.name}, as in 2d6+1.")
        if parser.peek().text.lower().endswith("+effect"):
            word = parser.take("").text
            message = "Leave out +Effect: where the rules add it to damage, the app does."
            raise Refusal(message, word=word, instead=[word.rpartition("+")[0]])
        return cls(target.id, read_amount(parser, ""))

    def words(self, view: View) -> list[str]:
        return ["at", quoted(view.name(self.target)), self.damage]

    def handful(self, roll: RollOdds, *, secret: bool) -> Handful:
        if roll.plan.hidden:
            raise Refusal("An attack cannot be uncertain: its damage would tell the result.")
        handful = rolling.free_handful(self.damage, secret=secret, veiled=roll.plan.veiled)
        return handful._replace(optional=True)

    def record(self, context: Context, event: Checked, state: State, faces: Faces) -> Event:
        """Records the check with its damage. Players learn of their wounds even if it is secret."""
        target, (hit,) = state.characters[self.target], event.rolls
        roll = rolling.free_roll(self.damage, faces)
        in_fight = bool(state.fight and target.id in state.fight.ids)
        damage = Damage(Named.of(target), roll=roll, in_fight=in_fight)
        if not hit.success:
            return context.record(replace(event, damage=damage), state)
        dealt = max(0, roll.total + total(context.view.notation.extra_damage(hit)))
        target, wound = wounds.wound(context, target, dealt)
        event = replace(event, damage=replace(damage, dealt=dealt, condition=wound.condition))
        if target.npc:
            return context.record(event, state.with_characters(target))
        seen = context.record(event, state)
        context.record_for(wound, target)
        return seen
