"""`amend`: a past roll, run again from where it began with other words and the same dice."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.entries import Entry, Mark
from session_tui.campaign.events import (
    Checked,
    DiceRolled,
    Event,
    Note,
    Progress,
    TaskStatus,
    is_roll,
    rolls_of,
)
from session_tui.campaign.index import facet
from session_tui.campaign.merging import merge
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State, applied, difference
from session_tui.campaign.view import View
from session_tui.commands import past, registry, task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.corrections import Correction
from session_tui.commands.dice_source import RecordedDice
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.rolling import Rolling, term_words
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.commands.verbs.free_dice import RollDice
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.rolls import Plan
from session_tui.rules.system import System
from session_tui.rules.terms import (
    DICE,
    MODIFIER,
    STACKING,
    VARIATION,
    Term,
    Terms,
    without,
)
from session_tui.store.history import History


@verb(
    "amend",
    "[#N] [WHO] WORDS",
    "Judge a roll again with other words, or reword a note",
    Group.ROLLS,
    alone=True,
)
class Amend(Command, frozen=True):
    entry: int
    who: int = 0
    """The roller whom the words are for; 0 for all in the entry."""
    added: Terms = ()
    dropped: Terms = ()
    text: str = ""
    """For a note, its new wording."""

    @classmethod
    def parse(cls, parser: Parser) -> "Amend":
        history, given = parser.history, past.read_number(parser)
        entry = past.latest_form(history, given) if given else _latest_roll(history)
        if isinstance(entry.event, Note):
            if not parser.at or not (text := parser.rest()):
                raise Unfinished("What should the note say?")
            return cls(entry.n, text=text)
        if not is_roll(entry.event):
            what = f"#{entry.n} ({past.summary(history, entry)})"
            raise Refusal(f"{what} is neither a roll nor a note. To take it back: undo #{entry.n}")
        line = [entry] if given else past.line_of(history, past.versions(history, entry)[0][0])
        rolls = [past.latest_form(history, each) for each in line if is_roll(each.event)]
        return cls.of_roll(parser, rolls)

    @classmethod
    def of_roll(cls, parser: Parser, entries: Sequence[Entry]) -> "Amend":
        """Reads the words that amend one of some entries of a line."""
        entry, who = _read_roller(parser, entries)
        plans = [roll.plan for roll in rolls_of(entry.event) if who in (0, roll.plan.id)]
        plans = [plan for plan in plans if plan.form == "round"] or plans
        use = "check" if not plans or plans[0].form == PARTY else plans[0].form
        parser.roller = parser.view.state.characters.get(plans[0].id) if plans else None
        roller = parser.roller
        matters = rollers.matters(parser, roller, plans[0].skill, use) if roller else None
        added: list[Term] = []
        dropped: list[Term] = []
        while parser:
            if parser.accept("drop"):
                dropped += options.read_dropped(parser, _droppable(parser, entry, who), "that roll")
            elif parser.peek().is_keyword("secret"):
                raise Refusal(
                    "A roll that was public cannot become secret. Undo it and roll again.",
                    word="secret",
                )
            else:
                added.append(
                    _allowed(parser, options.read_term(parser, use, matters), entry, plans)
                )
        parser.expect([*options.offers(parser, use), "drop"])
        if not (added or dropped):
            raise Unfinished("Which words were forgotten?")
        return cls(entry.n, who, options.together(added), tuple(dict.fromkeys(dropped)))

    def words(self, view: View) -> Iterable[str]:
        who = view.state.characters.get(self.who)
        dropped = (f"drop {word}" for word in term_words(view, self.dropped))
        return [
            f"#{self.entry}",
            self.text,
            quoted(who.name) if who else "",
            *dropped,
            *term_words(view, self.added),
        ]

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
        return replace(
            roll, rollers=tuple(sides), terms=_with(without(shared, self.dropped), for_all)
        ), state

    def run(self, context: Context) -> Fields:
        history = context.history
        versions = past.versions(history, history.journal[self.entry])
        latest, repeats = versions[-1], past.repeats(history, versions[-1])
        marks: dict[int, Mark] = {entry.n: "amended" for entry in (*latest, *repeats)}
        correction = Correction(context, [entry for version in versions for entry in version])
        made = [replace(latest[0], event=Note(self.text))]
        if not self.text:
            made, new = self._run_again(context, versions)
            old = _table_after(history, versions)
            new = replace(new, sessions=old.sessions, played=old.played)
            correction.apply(old, new, since=versions[0][-1].n)
        settled = {task.id: task for task in correction.settle()}
        for at, entry in enumerate(made):
            event, before = entry.event, latest[at] if at < len(latest) else entry
            shown = any(repeat.reveals == before.n for repeat in repeats)
            now: tuple[TaskStatus, ...] = ()
            if isinstance(event, Progress):
                task = correction.state.tasks.get(event.task.id)
                shown |= bool(task and not task.secret)
                if event.task.id in settled:
                    now = (settled[event.task.id],)
                    undecided = replace(event.task, status="running", winner=None, decided_by=None)
                    event = replace(event, ends=False, task=undecided)
            secret = before.secret and not shown
            details = {"marks": {} if at else marks, "settled": now, "secret": secret}
            context.record(event, correction.state, amends=latest[-1].n, **details)
        return _fields(context, made[0].event)

    def _run_again(self, context: Context, versions: list[past.Line]) -> tuple[list[Entry], State]:
        """The entries of the roll as amended, and the table that it would then have left."""
        history, first = context.history, versions[0][0]
        roll, table = _as_amended(history, context.rules, versions)
        roll, table = self.apply(roll, _with_hindsight(context, table))
        if isinstance(roll, Rolling):
            own = (term for roller in roll.rollers for term in roller.terms)
            for term in filter(context.truth.is_withdrawn, (*roll.terms, *own)):
                message = f"That roll had '{term}', which the house rules do not have now."
                raise Refusal(message, add=f"drop {term}")
        dice = RecordedDice([entry.event for entry in versions[-1]], context.dice)
        again = Transaction(
            history,
            context.truth,
            Seat(first.seat, first.seat_name),
            dice,
            trial=context.transaction.trial,
        )
        again.state = table
        roll.run(Context(again, secret=roll.secret))
        if self.secret and not history.journal[self.entry].secret:
            raise Refusal("That would make a public roll secret. Undo it and roll again.")
        after = applied(history.state_at(first.n - 1), difference(table, again.state))
        return again.entries, after


_WHOLE_LINE = (DICE, VARIATION, "meanwhile")
"""The slots of words that are for a line, and never for one of its rollers."""


def _with(terms: Terms, added: Terms) -> Terms:
    """A new word replaces one in its slot, unless they stack."""
    slots = {term.slot for term in added} - {*STACKING}
    return (*(term for term in terms if term.slot not in slots), *added)


def _latest_roll(history: History) -> Entry:
    rolls = past.standing(history, facet("is", "roll"))
    if not (entry := next((e for e in rolls if e.seat is None and not e.reveals), None)):
        raise Refusal(
            "You have made no roll to amend. A player's is reached by its number: amend #N"
        )
    return entry


def _read_roller(parser: Parser, entries: Sequence[Entry]) -> tuple[Entry, int]:
    """The entry that the words are for, and the roller, if the line names one."""
    cast, word = parser.view.state.characters, parser.peek()
    plans = [(entry, roll.plan) for entry in entries for roll in rolls_of(entry.event)]
    known = {cast[plan.id].name if plan.id in cast else plan.who: plan.id for _, plan in plans}
    parser.expect(known if len(known) > 1 else [])
    who = 0
    if (
        not options.starts_term(parser)
        and parser.peek(1).text
        and names.matching(word.text, known)
        and not word.is_keyword("drop")
    ):
        who = parser.choose("Who?", known, "roller")
        entries = [entry for entry, plan in plans if plan.id == who]
    if entries[1:] and parser:
        rest = parser.line[word.start :]
        numbers = listed(f"#{entry.n}" for entry in entries)
        guesses = [f"amend #{entries[0].n} {rest}"]
        raise Refusal(
            f"That line rolled for several tasks. Say whose roll it is, or {numbers}.",
            lines=guesses,
        )
    return entries[0], who


def _allowed(parser: Parser, term: Term, entry: Entry, plans: Sequence[Plan]) -> Term:
    word = parser.words[parser.at - 1].text
    if term.slot == DICE:
        raise Refusal("An amendment keeps the dice. For others, undo and roll again.", word="dice")
    if isinstance(entry.event, DiceRolled) and term.slot != MODIFIER:
        raise Refusal(f"Free dice take only +N or -N, not '{term.word}'.", word=word)
    if term.slot == MODIFIER and plans[1:] and plans[0].form != PARTY:
        rest = parser.line[parser.words[parser.at - 1].start :]
        whose = f"amend #{entry.n} {quoted(plans[0].who)} {rest}"
        sides = listed(plan.who for plan in plans)
        message = f"Several sides rolled. Say whose {word} it is: {sides}."
        raise Refusal(message, word=word, lines=[whose])
    return term


def _as_amended(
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
        assert isinstance(amendment, Amend)
        roll, state = amendment.apply(roll, state)
    return roll, state


def _droppable(parser: Parser, entry: Entry, who: int) -> Terms:
    """The words that a roll was made with: its line's, and the scene's."""
    roll, state = _as_amended(parser.history, parser.rules, past.versions(parser.history, entry))
    terms = [term for term in roll.terms if term.slot not in (DICE, VARIATION)]
    if isinstance(roll, Rolling):
        made = [r.plan.id for r in rolls_of(entry.event) if who in (0, r.plan.id)]
        terms += (term for roller in roll.rollers if roller.who in made for term in roller.terms)
        everyone = [None] if len(made) == len(roll.rollers) else []
        terms += (item.term for item in state.scene if item.who in (*everyone, *made))
    return tuple(terms)


def _with_hindsight(context: Context, then: State) -> State:
    """The table for a roll that is judged again. A world first named later counts for it."""
    now, sheets = context.state, context.rules.sheets
    cast = (
        sheets.with_hindsight(who, now.characters.get(i, who)) for i, who in then.characters.items()
    )
    return replace(then.with_characters(*cast), world=then.world or now.world)


def _table_after(history: History, versions: list[past.Line]) -> State:
    """The table after a roll and its amendments so far, and nothing that came between them."""
    state = history.state_at(versions[0][-1].n)
    for version in versions[1:]:
        before, after = (history.state_at(n) for n in (version[0].n - 1, version[-1].n))
        state = merge(before, replace(after, sessions=before.sessions, played=before.played), state)
    return state


def _fields(context: Context, event: Event) -> Fields:
    notation = context.view.notation
    if isinstance(event, Progress):
        sides = [roll for roll in event.rolls if roll.plan.form == "round"]
        alone = reports.roll_fields(sides[0], notation) if len(sides) == 1 else {}
        return alone | task_steps.answer(context, event.task.id, event.rolls)
    if isinstance(event, Checked):
        return reports.check_fields(event, notation)
    return reports.free_dice_fields(event) if isinstance(event, DiceRolled) else {}
