"""`set TASK swap`, `vs` and `drop`: a change in who rolls for a task."""

from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands import rolling, task_steps
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.verbs import rounds
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.tasks import MOST_SIDES, Side, Task
from session_tui.rules.terms import HELPERS, MODIFIER, find, helper_skills, merged
from session_tui.rules.value import Value


class SideEdit(Value, frozen=True):
    """A side that leaves, one that joins, or with both a roller who takes over."""

    leaves: int = 0
    joins: Roller | None = None

    @classmethod
    def parse(cls, parser: Parser, task: Task) -> "SideEdit | None":
        """None if the words are for some other edit."""
        sides = {side.name: side for side in task.sides}
        if parser.accept(*options.VERSUS):
            return cls(joins=_read_roller(parser, task, task.sides[0]))
        if parser.accept("swap"):
            alone = len(sides) == 1 and parser and not names.matching(parser.peek().text, sides)
            old = task.sides[0] if alone else parser.choose("Who hands over?", sides, "side")
            parser.skip("for", "with", "to")
            return cls(old.id, _read_roller(parser, task, old))
        word = parser.peek(1).text
        held = (*task.terms, *(term for side in task.sides for term in side.terms))
        labels = {text: text for term in held for text in (term.word, term.value)}
        is_term = names.matching(word, labels) and not names.exact(word, sides)
        if not is_term and names.matching(word, sides) and parser.accept("drop"):
            return cls(parser.choose("Which side?", sides, "side").id)
        return None

    def words(self, view: View) -> Iterator[str]:
        yield "vs" if not self.leaves else "swap" if self.joins else "drop"
        if self.leaves:
            yield quoted(view.name(self.leaves))
        if self.joins:
            yield from rolling.side_words(view, [self.joins], ())

    def run(self, context: Context, old: Task) -> Fields:
        task_steps.refuse_if_over(old)
        if context.secret and not old.secret:
            raise Refusal(f"Players can see {old.name}; reveal whoever joins it first.")
        sides = [replace(side, slot=slot) for slot, side in old.slots.items()]
        gone = next((side for side in sides if side.id == self.leaves), None)
        state, slot = context.state.with_new_id()
        if self.joins is None:
            if not (sides := [side for side in sides if side is not gone]):
                raise Refusal(f"That is its only side. To end it: abandon {quoted(old.name)}")
            details = f"{context.truth.name(self.leaves)} drops out"
        elif gone:
            new = _successor(context.truth, old, gone, self.joins)
            sides = [new if side is gone else side for side in sides]
            details = f"{new.name} takes over from {gone.name} with {new.skill}"
        else:
            new = task_steps.new_side(context.truth, self.joins, old.terms)
            task_steps.check_head_start(new, old)
            sides.append(replace(new, slot=MOST_SIDES + slot))
            details = f"{new.name} joins with {new.skill} from {new.total}"
        if len(sides) > MOST_SIDES:
            raise Refusal(f"There can be at most {MOST_SIDES} sides.")
        # The parts of the goal came from the first side's sheet, which may have been an NPC's.
        steps = old.steps if sides[0].veiled else old.public_steps
        task = replace(old, sides=tuple(sides), steps=steps)
        if not task.waiting:
            task, state, _ = rounds.end_round(context, task, state, ())
        fields = task_steps.record(context, task, state, "edit", details=details)
        task_steps.mention_stale_prices(context)
        return fields


def _read_roller(parser: Parser, task: Task, like: Side) -> Roller:
    """`WHO [SKILL] [WORDS]`. With no skill named, it is that of another side."""
    parser.prepared, was = task.prepared, parser.prepared
    who = parser.character()
    if any(side.id == who.id for side in task.sides):
        raise Refusal(f"{who.name} is a side of {task.name} already.", word=who.name)
    skill = (
        like.skill if rollers.skill_is_left_out(parser, who) else rollers.read_skill(parser, who)
    )
    terms = tuple(rollers.read_roller_terms(parser, who, skill, "task"))
    parser.prepared = was
    if shared := next((t for t in terms if not options.is_personal(parser.rules, t)), None):
        message = f"'{shared}' is for the whole task. Set it on a line of its own."
        raise Refusal(message, word=str(shared))
    return Roller(who.id, rollers.held_as(who, skill), terms)


def _successor(view: View, task: Task, old: Side, roller: Roller) -> Side:
    """The side with another roller, who keeps its modifiers and helpers unless it was veiled."""
    if find(roller.terms, "start"):
        raise Refusal("Whoever takes over keeps the side's total.", word="start")
    slots = (MODIFIER,) if roller.who in helper_skills(old.terms) else (MODIFIER, HELPERS)
    kept = () if old.veiled else tuple(term for term in old.terms if term.slot in slots)
    new = task_steps.new_side(view, replace(roller, terms=merged(kept, roller.terms)), task.terms)
    return replace(new, total=old.total, rolled=old.rolled, slot=old.slot)
