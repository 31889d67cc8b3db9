"""`set TASK …`: a new target, total, name, difficulty or standing modifier."""

from msgspec.structs import replace

from session_tui.campaign.reports import Fields
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.words import Word, Words
from session_tui.commands.verbs import tasks
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.rules.tasks import Side, Task, within_limit
from session_tui.rules.terms import HIGHEST_TARGET, Term, Terms, merged, value_of
from session_tui.rules.value import number

_NOT_PRICED = ("limit", "tiebreak", "every", "untrained")


def edit(context: Context, task: Task, words: Words) -> Fields:
    if task.status == "abandoned":
        raise Refusal(f"{task.name} was abandoned; start it again, or undo.")
    editor = _Editor(context, task)
    for word in words:
        if word.is_keyword("drop"):
            editor.drop(words.take("Drop which word?"))
        else:
            editor.take(word)
    edited = editor.finished()
    if context.secret and not task.secret:
        raise Refusal(f"Players can see {task.name}; reveal its new helper first.")
    state = context.make_room(context.state, edited.name, keeping=task.id)
    told = [*editor.told]
    if (edited.dc, edited.difficulty) != (task.dc, task.difficulty):
        told.append(tasks.repricing(task, edited))
    elif edited.target != task.target:
        told.append(f"target {task.target} → {edited.target}")
    text = f"is edited: {', '.join(told) or 'no change'}" if told or not editor.aside else ""
    return tasks.record(
        context, tasks.concluded(context, edited), state, text=text, aside=", ".join(editor.aside)
    )


class _Editor:
    """A side's name makes the modifiers that follow it that side's."""

    def __init__(self, context: Context, task: Task) -> None:
        self.context = context
        self.task = task
        self.side: int | None = 0 if len(task.sides) == 1 else None
        self.shared: list[Term] = []
        self.reprice = False
        self.told: list[str] = []
        self.aside: list[str] = []

    def take(self, word: Word) -> None:
        name, equals, value = word.text.partition("=")
        if (side := self._side_named(word, name)) is not None:
            self.side = side
            if equals:
                total = number(value, "A total", 0, 10 * HIGHEST_TARGET)
                self._put(replace(self.task.sides[side], total=total))
                self.told.append(f"{self.task.sides[side].name} at {total}")
        elif equals and name.lower() == "name":
            self.told.append(f"was {self.task.name}")
            renamed = self.context.new_name(Word(value, quoted=True), keeping=self.task.id)
            self.task = replace(self.task, name=renamed)
        elif options.is_personal(
            self.context.rules, term := options.read_term(self.context, word.text, "task")
        ):
            self._personal(word, term)
        else:
            self.shared.append(term)

    def _side_named(self, word: Word, name: str) -> int | None:
        sides = {side.name: at for at, side in enumerate(self.task.sides)}
        words = {w: w for w in ("name", *(o.word for o in options.offered(self.context, "task")))}
        if not names.matching(name, sides) or name[:1] in "+-−":
            return None
        if not word.quoted and names.matching(name, words, inner=False):
            if names.exact(name, words):
                return None
            if not names.exact(name, sides):
                both = [
                    *names.matching(name, sides).values(),
                    *names.matching(name, words, inner=False),
                ]
                raise Refusal(f"'{name}' could be {listed(both)}.", word=name)
        return names.choose(name, sides, "side")

    def _personal(self, word: Word, term: Term) -> None:
        if self.side is None:
            whose = listed(side.name for side in self.task.sides)
            raise Refusal(f"Put {whose} before '{word.text}', to say whose it is.", word=word.text)
        side = self.task.sides[self.side]
        if term.slot == "start":
            raise Refusal(f"Give the total itself: {side.name}={term.value}", word=word.text)
        self._put(replace(side, terms=merged(side.terms, (term,))), word.text)

    def drop(self, word: Word) -> None:
        places = range(len(self.task.sides)) if self.side is None else [self.side]
        own = [term for at in places for term in self.task.sides[at].terms]
        gone = options.dropped(word, (*self.task.terms, *own), self.task.name)
        if any(term in gone for term in self.task.terms):
            self.task = replace(self.task, terms=_less(self.task.terms, gone))
            self.told.append(f"without {gone[0]}")
            self.reprice = True
        for side in (self.task.sides[at] for at in places):
            if any(term in gone for term in side.terms):
                self._put(replace(side, terms=_less(side.terms, gone)), f"without {word.text}")

    def _put(self, side: Side, change: str = "") -> None:
        was_veiled, side = side.veiled, tasks.veiled(self.context, side) if change else side
        sides = tuple(side if old.id == side.id else old for old in self.task.sides)
        self.task = replace(self.task, sides=sides)
        if change:
            (self.aside if side.veiled or was_veiled else self.told).append(f"{side.name} {change}")

    def finished(self) -> Task:
        context, shared = self.context, options.together(self.shared)
        lasting = tasks.kept(context, shared)
        task = replace(self.task, terms=merged(self.task.terms, lasting))
        self.told += [str(term) for term in shared if term in lasting or term.slot == "limit"]
        if (limit := value_of(shared, "limit")) is not None:
            if 0 < limit < task.round + task.under_way:
                raise Refusal(f"{task.name} is already past round {limit}.", word="limit")
            task = replace(task, limit=limit or None)
        for side in task.sides:
            context.rules.plan(rollers.unaided_by_self(context.truth.side_attempt(task, side)))
        sizing = _less(shared, lasting)
        if self.reprice or any(term.slot not in _NOT_PRICED for term in lasting):
            return tasks.priced_again(context, task, sizing)
        price = context.truth.price(replace(task, terms=(*task.terms, *sizing)), dc=task.dc)
        target = task.target if price.target is None else within_limit(price.target)
        return replace(task, target=target, every=price.every)


def _less(terms: Terms, gone: Terms) -> Terms:
    return tuple(term for term in terms if term not in gone)
