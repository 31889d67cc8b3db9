"""`amend`: judging a past roll again, or rewording a note."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from session_tui.campaign import answers
from session_tui.campaign.answers import Fields
from session_tui.campaign.entries import VOID, Entry, Mark
from session_tui.campaign.events import (
    Checked,
    DiceRolled,
    Event,
    Note,
    Progress,
    TaskStatus,
    Wounded,
    is_roll,
    rolls_of,
    subjects,
)
from session_tui.campaign.index import facet
from session_tui.campaign.view import View
from session_tui.commands import past, task_steps
from session_tui.commands.context import Context
from session_tui.commands.corrections import Correction
from session_tui.commands.dice_source import KEEPS_THE_DICE
from session_tui.commands.parse import options, rollers, vocabulary
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.rolling import Rolling, term_words
from session_tui.commands.verbs.amendments import Amendment, as_amended, table_after
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.rolls import Plan
from session_tui.rules.terms import (
    DICE,
    MODIFIER,
    VARIATION,
    Term,
    Terms,
)
from session_tui.store.history import History


@verb(
    "amend",
    "[#N] [WHO] WORDS",
    "Judge a roll again with other words, or reword a note",
    Group.ROLLS,
    alone=True,
)
class Amend(Amendment, frozen=True):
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
            elif options.at_target(parser) or re.fullmatch(r"[0-9]*d[0-9]+\S+", parser.peek().text):
                raise Refusal("For another target or other dice, undo the roll and make it again.")
            elif parser.peek().is_keyword("secret"):
                raise Refusal(
                    "A roll that was public cannot become secret. Undo it and roll again.",
                    word="secret",
                )
            else:
                added.append(
                    _allowed(parser, options.read_term(parser, use, matters), entry, plans)
                )
        parser.expect([*vocabulary.offers(parser, use), "drop"])
        if not (added or dropped):
            raise Unfinished("Which words were forgotten?")
        if not dropped and all(term.slot == DICE for term in added):
            raise Unfinished(KEEPS_THE_DICE, word="dice")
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

    def run(self, context: Context) -> Fields:
        history = context.history
        versions = past.versions(history, history.journal[self.entry])
        latest, repeats = versions[-1], past.repeats(history, versions[-1])
        correction = Correction(context, [entry for version in versions for entry in version])
        made = [replace(latest[0], event=Note(self.text))]
        if not self.text:
            made, new = self.run_again(context, versions)
            old = table_after(history, versions)
            new = replace(new, sessions=old.sessions, played=old.played)
            correction.apply(old, new, since=versions[0][-1].n)
        settled = {task.id: task for task in correction.settle()}
        changed, marks = _changes(history, versions, made)
        marks |= {repeat.n: "amended" for repeat in repeats if repeat.reveals in marks}
        for at, (before, event) in enumerate(changed):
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
            context.record(event, correction.state, amends=latest[-1].n, to=before.to, **details)
        return _fields(context, made[0].event)


def _changes(
    history: History, versions: list[past.Line], made: Sequence[Entry]
) -> tuple[list[tuple[Entry, Event]], dict[int, Mark]]:
    """Each event to record, with the entry that it replaces, and the marks for the old entries.

    A wound that stays the same is left alone, and one that is no longer dealt is taken back, so
    that players learn nothing of a secret roll behind it.
    """
    standing = (e for line in versions for e in line if past.mark(history, e) not in VOID)
    wounds = {e.event.who.id: e for e in standing if isinstance(e.event, Wounded)}
    changed = [(versions[-1][0], made[0].event)]
    marks: dict[int, Mark] = {versions[-1][0].n: "amended"}
    for entry in made[1:]:
        before = wounds.pop(subjects(entry.event)[0], None)
        if before is None or before.event != entry.event:
            changed.append((before or entry, entry.event))
            if before:
                marks[before.n] = "amended"
    return changed, marks | {gone.n: "undone" for gone in wounds.values()}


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
    if isinstance(entry.event, DiceRolled) and term.slot != MODIFIER:
        raise Refusal(f"Free dice take only +N or -N, not '{term.word}'.", word=word)
    if term.slot == MODIFIER and plans[1:] and plans[0].form != PARTY:
        rest = parser.line[parser.words[parser.at - 1].start :]
        whose = f"amend #{entry.n} {quoted(plans[0].who)} {rest}"
        sides = listed(plan.who for plan in plans)
        message = f"Several sides rolled. Say whose {word} it is: {sides}."
        raise Refusal(message, word=word, lines=[whose])
    return term


def _droppable(parser: Parser, entry: Entry, who: int) -> Terms:
    """The words that a roll was made with: its line's, and the scene's."""
    roll, state = as_amended(parser.history, parser.rules, past.versions(parser.history, entry))
    terms = [term for term in roll.terms if term.slot not in (DICE, VARIATION)]
    if isinstance(roll, Rolling):
        made = [r.plan.id for r in rolls_of(entry.event) if who in (0, r.plan.id)]
        terms += (term for roller in roll.rollers if roller.who in made for term in roller.terms)
        everyone = [None] if len(made) == len(roll.rollers) else []
        terms += (item.term for item in state.scene if item.who in (*everyone, *made))
    return tuple(terms)


def _fields(context: Context, event: Event) -> Fields:
    notation = context.view.notation
    if isinstance(event, Progress):
        sides = [roll for roll in event.rolls if roll.plan.form == "round"]
        alone = answers.roll_fields(sides[0], notation) if len(sides) == 1 else {}
        return alone | task_steps.answer(context, event.task.id, event.rolls)
    if isinstance(event, Checked):
        return answers.check_fields(event, notation)
    return answers.free_dice_fields(event) if isinstance(event, DiceRolled) else {}
