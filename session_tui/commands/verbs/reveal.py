"""`reveal` and `start`: making a secret known, and bringing on what was prepared."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from session_tui.campaign import answers, reports, sessions
from session_tui.campaign.answers import Fields
from session_tui.campaign.entries import Entry
from session_tui.campaign.events import (
    Called,
    Entered,
    Event,
    Named,
    Posted,
    Progress,
    ThreadChanged,
    Ticked,
    TurnBegan,
    Undone,
    subjects,
)
from session_tui.campaign.index import facet
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.state import State, Thing
from session_tui.campaign.view import View
from session_tui.campaign.visibility import is_public
from session_tui.commands import past, postings, registry, task_steps
from session_tui.commands.context import Context
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import progress_clocks, tasks
from session_tui.commands.verbs.things import NamingCommand, read_things
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task


@verb(
    "reveal",
    "[NAME | #N]",
    "Show players an NPC, a task, a clock, an entry, or this session's latest secret",
    Group.SECRETS,
)
class Reveal(NamingCommand, frozen=True):
    entry: int = 0
    """With neither this nor subjects, it is the latest secret entry."""

    @classmethod
    def parse(cls, parser: Parser) -> "Reveal":
        parser.expect(thing.name for thing in parser.view.things.values() if _is_unseen(thing))
        if entry := past.read_number(parser):
            return cls(entry=entry.n)
        return cls(read_things(parser).ids if parser else ())

    def words(self, view: View) -> Iterable[str]:
        return [f"#{self.entry}"] if self.entry else super().words(view)

    def run(self, context: Context) -> Fields | None:
        context.secret = False
        entry = None if self.subjects else self._entry(context)
        ids = _made(entry) if entry else self.subjects
        if entry and not ids:
            remark = " ".join(filter(None, [entry.remark, self.remark]))
            event, state = _made_public(entry.event, context.state)
            context.record(
                event, state, reveals=entry.n, marks={entry.n: "revealed"}, remark=remark
            )
            return None
        if not (things := list(filter(None, map(context.truth.things.get, ids)))):
            raise Refusal(f"What #{self.entry} made is no longer at the table.")
        if not (unseen := [thing for thing in things if _is_unseen(thing)]):
            raise Refusal(f"{things[0].name} is no secret.")
        return _bring_on(context, unseen, secret=False)

    def _entry(self, context: Context) -> Entry:
        history, unsaved = context.history, context.transaction.entries
        if not self.entry:
            if unsaved:
                raise Refusal("In a block, 'reveal' needs a name or an entry's number.")
            return _latest_secret(context)
        entry = past.latest_form(history, history.journal[self.entry])
        what = f"#{self.entry} ({past.summary(history, entry)})"
        if past.mark(history, entry) or any(each.reveals == entry.n for each in unsaved):
            raise Refusal(f"{what} has been revealed already.")
        if entry.public:
            raise Refusal(f"{what} is no secret.")
        if isinstance(entry.event, Called):
            raise Refusal(f"{what} is only the call. Reveal its roll, once that is made.")
        if not is_public(entry.event) or isinstance(entry.event, Undone):
            raise Refusal(f"{what} is only ever the referee's. Tell the players in a note.")
        return entry


@verb("start", "NAME", "Bring on what was prepared, with its sides", Group.SECRETS, secret=True)
class Start(NamingCommand, frozen=True):
    @classmethod
    def parse(cls, parser: Parser) -> "Start":
        prepared = {thing.name: thing.id for thing in parser.view.things.values() if thing.prepared}
        parser.expect(prepared)
        stays_secret, word = parser.secret, parser.peek()
        known = lists.known(parser.view, anything=True)
        if parser and not names.matching(word.text.split(",")[0], known):
            rest = parser.line[word.start :]
            guess = rest if word.is_keyword("fight") else f"task {rest}"
            raise Refusal(f"Nothing called '{word.text}' is prepared.", lines=[guess])
        named = read_things(parser)
        parser.secret = stays_secret
        if not (ids := tuple(thing.id for thing in named.things if thing.prepared)):
            thing = named.things[0]
            advice = f" To show it: reveal {quoted(thing.name)}" if thing.secret else ""
            raise Refusal(f"{thing.name} is in play already.{advice}")
        return cls(ids)

    def run(self, context: Context) -> Fields:
        things = [context.truth.things[identity] for identity in self.subjects]
        return _bring_on(context, things, secret=self.secret)


def _made_public(event: Event, state: State) -> tuple[Event, State]:
    """A payment that is revealed joins the players' balance, and a thread their list."""
    if isinstance(event, Posted):
        return postings.revealed(state, event)
    if isinstance(event, ThreadChanged) and (thread := state.threads.get(event.thread.id)):
        state, place = state.with_new_id()
        return event, state.with_thread(replace(thread, secret=False, place=place))
    return event, state


def _is_unseen(thing: Thing) -> bool:
    return thing.secret or (isinstance(thing, ProgressClock) and thing.hidden)


def _made(entry: Entry) -> Sequence[int]:
    """What an entry made, since that is then what there is to show."""
    event = entry.event
    starts = isinstance(event, Progress | Ticked) and event.action == "start"
    return subjects(event) if starts or isinstance(event, Entered) else ()


def _latest_secret(context: Context) -> Entry:
    """The entry for a bare `reveal`: of this game session, and neither private nor shown yet."""
    state, transaction = context.state, context.transaction
    session = sessions.with_entry(
        state, transaction.next, transaction.at, public=False, play=False
    ).session
    first = session.first if session else 1
    for entry in past.standing(context.history, facet("is", "secret"), first):
        if is_public(entry.event) and not entry.to and _waits_to_be_shown(context, entry):
            return entry
    raise Refusal("This game session has no secret entry to reveal. For another: reveal #N")


def _waits_to_be_shown(context: Context, entry: Entry) -> bool:
    """A secret turn is no news, and what is prepared is shown only when it is named."""
    about = list(filter(None, map(context.truth.things.get, subjects(entry.event))))
    if isinstance(entry.event, TurnBegan) or any(thing.prepared for thing in about):
        return False
    if _made(entry):
        return any(thing.secret for thing in about)
    command = registry.load(context.rules, entry.command)
    return not (past.mark(context.history, entry) or (command and command.prepared))


def _bring_on(context: Context, things: Sequence[Thing], *, secret: bool) -> Fields:
    fields: Fields = {}
    if cast := [thing for thing in things if isinstance(thing, Character)]:
        first, *others = map(Named.of, cast)
        ids = [who.id for who in cast]
        context.record(Entered(first, others=tuple(others)), _on_stage(context.state, ids, secret))
        fields = answers.cast_fields(context.view, ids)
    for thing in things:
        state, place = context.state.with_new_id()
        if isinstance(thing, ProgressClock):
            hidden = thing.hidden and thing.secret
            shown = replace(thing, secret=secret, prepared=False, hidden=hidden, place=place)
            event = Ticked(shown, "start" if thing.secret else "edit")
            fields = progress_clocks.record(context, event, state)
        elif isinstance(thing, Task):
            state, task = _on_stage(state, thing.team, secret), replace(thing, place=place)
            if task.prepared:
                fields = tasks.begin(context, replace(task, status="running", secret=secret), state)
            else:
                fields = _reveal_task(context, task, state)
    return fields


def _reveal_task(context: Context, hidden: Task, state: State) -> Fields:
    task, truth = replace(hidden, secret=False, time=state.clock), context.truth
    goal = truth.stale_goal(task)
    if goal is not None and goal != truth.stale_goal(hidden):
        task = task_steps.decide(context, task_steps.price(truth, task))
        price = task_steps.new_price(context.rules, hidden, task)
        context.notice(
            f"{task.name} is re-priced without {task.sides[0].name}'s own circumstances: {price}."
        )
    totals = ", ".join(f"{side.name} {side.total}/{task.target}" for side in task.sides)
    details = f"{totals} · {context.rules.rating(task)} · {reports.stage(task)}"
    return task_steps.record(context, task, state, "reveal", details=details)


def _on_stage(state: State, ids: Iterable[int], secret: bool) -> State:
    """The table with some secret characters brought into play.

    Each takes the last place, so the order shows nothing of when they were made.
    """
    for who in filter(None, map(state.characters.get, dict.fromkeys(ids))):
        if who.secret:
            state, place = state.with_new_id()
            state = state.with_characters(replace(who, secret=secret, prepared=False, place=place))
            if state.fight and not secret:
                state = replace(state, fight=state.fight.caught_up(who.id))
    return state
