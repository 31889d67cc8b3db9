"""`set TASK …`: a new target, total, name, difficulty or standing modifier."""

from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands import rolling, task_steps
from session_tui.commands.context import Context
from session_tui.commands.parse import options, vocabulary
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.sheet_words import read_change
from session_tui.commands.parse.words import Word
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import in_quotes, parts, quoted
from session_tui.rules.tasks import Task, checked_target
from session_tui.rules.terms import (
    DIFFICULTY,
    HIGHEST_TARGET,
    Terms,
    find,
    merged,
    value_of,
    without,
)
from session_tui.rules.value import Value, number

_NOT_PRICED = ("limit", "tiebreak", "every", "untrained")


class TermEdit(Value, frozen=True):
    """What changes for one side, or for the task as a whole."""

    added: Terms = ()
    dropped: Terms = ()
    total: int | None = None

    def words(self, view: View) -> Iterator[str]:
        yield from (f"drop {word}" for word in rolling.term_words(view, self.dropped))
        yield from rolling.term_words(view, self.added)


class TaskEdit(Value, frozen=True):
    """All that one `set` line changes in a task."""

    shared: TermEdit = TermEdit()
    sides: dict[int, TermEdit] = {}
    name: str = ""

    def words(self, view: View) -> Iterator[str]:
        if self.name:
            yield f"name={quoted(self.name)}"
        yield from self.shared.words(view)
        for who, edit in self.sides.items():
            name = next(s.name for task in view.tasks for s in task.sides if s.id == who)
            name = (
                in_quotes(name)
                if names.exact(name, [*view.rules.options, "name"])
                else quoted(name)
            )
            yield name if edit.total is None else f"{name}={edit.total}"
            yield from edit.words(view)

    def run(self, context: Context, old: Task) -> Fields:
        view, task = context.truth, replace(old, name=self.name or old.name)
        if context.secret and not old.secret:
            raise Refusal(f"Players can see {old.name}; reveal its new helper first.")
        told = [f"was {old.name}"] if self.name else []
        aside: list[str] = []
        for side in old.sides:
            view.side_attempt(old, side)  # Refused if they have left the table.
            if (edit := self.sides.get(side.id)) is None:
                continue
            new = replace(side, terms=merged(without(side.terms, edit.dropped), edit.added))
            new = task_steps.with_veil(view, new)
            if edit.total is not None:
                new = replace(new, total=edit.total)
                told.append(f"{side.name} at {edit.total}")
            changes = (f"{side.name} rolls {words}" for words in _told(view, edit))
            (aside if side.veiled or new.veiled else told).extend(changes)
            task = task.with_sides(new)
        task = self._with_shared_words(view, task)
        kept = tuple(t for t in self.shared.added if t in task.terms or t.slot == "limit")
        told += _told(view, replace(self.shared, added=kept))
        if (task.goal, task.difficulty) != (old.goal, old.difficulty):
            told.append(f"re-priced at {task_steps.new_price(view.rules, old, task)}")
        elif task.target != old.target:
            told.append(f"target {old.target} → {task.target}")
        state = context.make_room(task.name, keeping=task.id)
        details = ", ".join(told) or ("" if aside else "no change")
        task = task_steps.decide(context, task)
        return task_steps.record(
            context, task, state, "edit", details=details, aside=", ".join(aside)
        )

    def _with_shared_words(self, view: View, task: Task) -> Task:
        added, dropped = self.shared.added, self.shared.dropped
        lasting = task_steps.lasting(view.rules, added)
        task = replace(task, terms=merged(without(task.terms, dropped), lasting))
        if task.prepared and (lengths := [t for t in without(added, lasting) if t.slot != "limit"]):
            task = replace(task, terms=(*task_steps.lasting(view.rules, task.terms), *lengths))
        if find(dropped, "every"):
            task = replace(task, every=0)
        if (limit := value_of(added, "limit")) is not None:
            if 0 < limit < task.round + task.under_way:
                raise Refusal(f"{task.name} is already past round {limit}.", word="limit")
            task = replace(task, limit=limit or None)
        for side in task.sides:
            task_steps.refuse_if_unable(view, view.side_attempt(task, side))
        sizing = without(added, lasting)
        if dropped or any(term.slot not in _NOT_PRICED for term in lasting):
            return task_steps.price(view, task, sizing)
        price = view.price(replace(task, terms=(*task.terms, *sizing)), goal=task.goal)
        target = task.target if price.target is None else checked_target(price.target)
        return replace(task, target=target, every=price.every)


def _told(view: View, edit: TermEdit) -> list[str]:
    dropped = (f"without {w.removeprefix('with=')}" for w in rolling.term_words(view, edit.dropped))
    return [*dropped, *rolling.term_words(view, edit.added)]


class TaskEditReader:
    """Reads the words of `set TASK`. A side's name makes the modifiers that follow it theirs."""

    def __init__(self, parser: Parser, task: Task) -> None:
        self._parser, self._task = parser, task
        self._sides = {side.name: side.id for side in task.sides}
        self._side = task.sides[0].id if len(task.sides) == 1 else None
        self._edits: dict[int | None, TermEdit] = {}
        """By side; None for the task as a whole."""
        self._name = ""

    def read(self) -> TaskEdit:
        parser, task = self._parser, self._task
        if task.status == "abandoned":
            raise Refusal(f"{task.name} was abandoned; start it again, or undo.")
        while parser:
            field, equals, value = parser.peek().text.partition("=")
            if parser.accept("drop"):
                self._drop()
            elif equals and field.lower() == "name":
                parser.take("")
                self._name = parser.new_name(Word(value, quoted=True), keeping=task.id)
            elif self._names_a_side(field.rstrip("+-−")):
                self._read_side()
            else:
                self._read_term()
        parser.expect([*self._sides, "drop", *vocabulary.offers(parser, "task")])
        sides = {s.id: self._edits[s.id] for s in task.sides if s.id in self._edits}
        if not (self._edits or self._name):
            raise Unfinished(f"What changes for {task.name}?")
        return TaskEdit(self._edits.get(None, TermEdit()), sides, self._name)

    def _change(self, side: int | None, added: Terms = (), dropped: Terms = ()) -> None:
        edit = self._edits.get(side, TermEdit())
        dropped = tuple(dict.fromkeys([*edit.dropped, *dropped]))
        self._edits[side] = replace(
            edit, added=options.together([*edit.added, *added]), dropped=dropped
        )

    def _names_a_side(self, word: str) -> bool:
        parser = self._parser
        words = {o.word: o.word for o in vocabulary.offered(parser.rules, parser.seat, "task")}
        if not word[:1].isalnum() or not (sides := names.matching(word, self._sides)):
            return False
        if parser.peek().quoted or not (others := names.matching(word, words, inner=False)):
            return True
        if not names.exact(word, [*words, *(part for name in self._sides for part in parts(name))]):
            both = [*sides.values(), *others]
            raise Refusal(
                f"'{word}' could be {listed(both)}.", word=word, instead=map(quoted, both)
            )
        return not names.exact(word, words)

    def _read_side(self) -> None:
        parser = self._parser
        length = parser.phrase_length(self._sides, before="=")
        text = " ".join(parser.take("").text for _ in range(length))
        name, equals, value = text.partition("=")
        self._side = names.choose(name.rstrip("+-−"), self._sides, "side")
        side = next(side for side in self._task.sides if side.id == self._side)
        if not equals:
            if (bare := parser.peek().text).isdecimal():
                message = f"Say {name}={bare} for a total, or +{bare} for a modifier."
                raise Refusal(
                    message, word=bare, lines=[parser.line.replace(f" {bare}", f"={bare}", 1)]
                )
            if not parser and self._side not in self._edits:
                parser.expect(vocabulary.offers(parser, "task"))
                raise Unfinished(f"What changes for {side.name}?")
            return
        edit = self._edits.get(side.id, TermEdit())
        if change := read_change(text):
            value = str(max(0, (side.total if edit.total is None else edit.total) + change[1]))
        elif edit.total is not None:
            raise Refusal(f"{side.name}'s total is given twice. Keep one.", word=name)
        self._edits[side.id] = replace(edit, total=number(value, "A total", 0, 10 * HIGHEST_TARGET))

    def _read_term(self) -> None:
        parser, word = self._parser, self._parser.peek()
        if not word.text.lower().startswith("lev") and (change := read_change(word.text)):
            parser.words[parser.at] = word._replace(text=self._changed(word.text, *change))
        parser.roller = parser.view.state.characters.get(self._side or 0)
        parser.prepared = self._task.prepared
        term = options.read_term(parser, "task")
        parser.prepared = False
        if not options.is_personal(parser.rules, term):
            self._change(None, added=(term,))
        elif self._side is None:
            guess = f"{quoted(next(iter(self._sides)))} {word.text}"
            message = f"Put {listed(self._sides)} before '{word.text}', to say whose it is."
            raise Refusal(message, word=word.text, instead=[guess])
        elif term.slot == "start":
            total = f"{quoted(parser.view.name(self._side))}={term.value}"
            raise Refusal(f"Give the total itself: {total}", word=word.text, instead=[total])
        else:
            self._change(self._side, added=(term,))

    def _changed(self, text: str, name: str, by: int) -> str:
        """`target+=20` as `target=120`."""
        task, every = self._task, self._parser.rules.options
        valued = {w: option for w, option in every.items() if "task" in option.uses and option.read}
        option = valued[names.choose(name, {w: w for w in valued}, "word", inner=False)]
        numbers = {"target": task.target, "limit": task.limit, DIFFICULTY: task.goal}
        held = find(task.terms, option.slot)
        now = numbers.get(option.slot, int(held.value) if held and held.value.isdecimal() else None)
        if now is None:
            message = f"{task.name} has no {option.word} to change. Give it without a sign."
            raise Refusal(message, word=text)
        return f"{option.word}={now + by}"

    def _drop(self) -> None:
        sides = [side for side in self._task.sides if self._side in (None, side.id)]
        holders: dict[int | None, Terms] = {None: self._task.terms}
        holders |= {side.id: side.terms for side in sides}
        every = tuple(term for terms in holders.values() for term in terms)
        gone = options.read_dropped(self._parser, every, self._task.name)
        for holder, terms in holders.items():
            if theirs := tuple(term for term in terms if term in gone):
                self._change(holder, dropped=theirs)
