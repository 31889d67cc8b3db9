"""Running a past roll again, from where it began, with other words and the same dice."""

from msgspec.structs import replace

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import (
    Progress,
)
from session_tui.campaign.merging import merge
from session_tui.campaign.state import State, applied, difference
from session_tui.commands import past, registry
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import AddedDice, RecordedDice
from session_tui.commands.rolling import Rolling
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.commands.verbs.free_dice import RollDice
from session_tui.common.refusal import Refusal
from session_tui.rules.system import System
from session_tui.rules.terms import (
    DICE,
    STACKING,
    VARIATION,
    Terms,
    without,
)
from session_tui.store.history import History

_WHOLE_LINE = (DICE, VARIATION, "meanwhile")
"""The slots of words that are for a line, and never for one of its rollers."""


class Amendment(Command, frozen=True):
    """What one `amend` line changes in a past one."""

    entry: int
    who: int = 0
    """The roller whom the words are for; 0 for all in the entry."""
    added: Terms = ()
    dropped: Terms = ()
    text: str = ""
    """For a note, its new wording."""

    def apply(self, roll: Rolling | RollDice, state: State) -> tuple[Rolling | RollDice, State]:
        """The roll's command, and the table that it was made on, as they should have been."""
        state = replace(state, scene=tuple(i for i in state.scene if i.term not in self.dropped))
        if isinstance(roll, RollDice):
            return replace(roll, terms=(*without(roll.terms, self.dropped), *self.added)), state
        chosen = [r for r in roll.rollers if (r.who == self.who if self.who else not r.helps)]
        # A shared word becomes each roller's own, so that it can go for some and stay for others.
        shared = tuple(term for term in roll.terms if term.slot in _WHOLE_LINE)
        each = without(roll.terms, shared)
        sides = [r if r.helps else replace(r, terms=(*each, *r.terms)) for r in roll.rollers]
        for_all = tuple(term for term in self.added if term.slot in _WHOLE_LINE)
        own = without(self.added, for_all)
        for at, roller in enumerate(roll.rollers):
            if roller in chosen:
                sides[at] = replace(
                    sides[at], terms=_with(without(sides[at].terms, self.dropped), own)
                )
        terms = _with(without(shared, self.dropped), for_all)
        return replace(roll, rollers=tuple(sides), terms=terms), state

    def run_again(self, context: Context, versions: list[past.Line]) -> tuple[list[Entry], State]:
        """The entries of the roll as amended, and the table that it would then have left."""
        history, first = context.history, versions[0][0]
        roll, table = as_amended(history, context.rules, versions)
        roll, table = self.apply(roll, _with_hindsight(context, table))
        if isinstance(roll, Rolling):
            own = (term for roller in roll.rollers for term in roller.terms)
            for term in filter(context.truth.is_withdrawn, (*roll.terms, *own)):
                message = f"That roll had '{term}', which the house rules do not have now."
                raise Refusal(message, add=f"drop {term}")
        roll = replace(roll, terms=tuple(term for term in roll.terms if term.slot != DICE))
        dice, added = None, AddedDice(context.dice, self.added)
        for version in versions:
            dice = RecordedDice([entry.event for entry in version], added, dice)
        assert dice
        again = Transaction(
            history,
            context.truth,
            Seat(first.seat, first.seat_name),
            dice,
            trial=context.transaction.trial,
        )
        again.state = table
        roll.run(Context(again, secret=roll.secret).as_referee())
        added.refuse_unused()
        if self.secret and not history.journal[self.entry].secret:
            raise Refusal("That would make a public roll secret. Undo it and roll again.")
        after = applied(history.state_at(first.n - 1), difference(table, again.state))
        return again.entries, after


def _with(terms: Terms, added: Terms) -> Terms:
    """A new word replaces one in its slot, unless they stack."""
    slots = {term.slot for term in added} - {*STACKING}
    return (*(term for term in terms if term.slot not in slots), *added)


def as_amended(
    history: History, rules: System, versions: list[past.Line]
) -> tuple[Rolling | RollDice, State]:
    """A roll's command and the table before it, with every amendment so far."""
    firsts = (history.journal[version[0].n - version[0].part] for version in versions)
    roll, *amendments = (registry.load(rules, first.command) for first in firsts)
    state, event = history.state_at(versions[0][0].n - 1), versions[0][0].event
    if not (isinstance(roll, Rolling | RollDice) and all(amendments)):
        raise Refusal(
            "That roll's line was not kept in a form that can be run again. Undo it instead."
        )
    if isinstance(roll, Rolling) and isinstance(event, Progress):
        roll = replace(roll, rollers=tuple(r for r in roll.rollers if r.task == event.task.id))
    for amendment in amendments:
        assert isinstance(amendment, Amendment)
        roll, state = amendment.apply(roll, state)
    return roll, state


def _with_hindsight(context: Context, then: State) -> State:
    """The table for a roll that is judged again. A world first named later counts for it."""
    now, sheets = context.state, context.rules.sheets
    cast = (
        sheets.with_hindsight(who, now.characters.get(i, who)) for i, who in then.characters.items()
    )
    return replace(then.with_characters(*cast), world=then.world or now.world)


def table_after(history: History, versions: list[past.Line]) -> State:
    """The table after a roll and its amendments so far, and nothing that came between them."""
    state = history.state_at(versions[0][-1].n)
    for version in versions[1:]:
        before, after = (history.state_at(n) for n in (version[0].n - 1, version[-1].n))
        state = merge(before, replace(after, sessions=before.sessions, played=before.played), state)
    return state
