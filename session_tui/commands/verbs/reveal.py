"""`reveal`: making a secret known."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign import reports, sessions
from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Entered, Named, Progress, subject
from session_tui.campaign.index import facet
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.campaign.visibility import is_public
from session_tui.commands import past, task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.tasks import Task


@verb(
    "reveal",
    "[NAME | #N]",
    "Show players an NPC, a task, an entry, or this session's latest secret",
    Group.SECRETS,
)
class Reveal(Command, frozen=True):
    subject: int = 0
    """The character or task."""
    entry: int = 0
    """Or the entry. With neither, it is the latest secret one."""

    @classmethod
    def parse(cls, parser: Parser) -> "Reveal":
        parser.expect(who.name for who in parser.view.cast if who.secret)
        parser.expect(task.name for task in parser.view.tasks if task.secret)
        if entry := past.read_number(parser):
            return cls(entry=entry.n)
        return cls(parser.character_or_task().id if parser else 0)

    def words(self, view: View) -> Iterable[str]:
        if self.entry:
            return [f"#{self.entry}"]
        return [quoted(view.name(self.subject))] if self.subject else []

    def run(self, context: Context) -> Fields | None:
        context.secret, state = False, context.state
        entry = None if self.subject else self._entry(context)
        identity = self.subject or (entry and _made(entry))
        if entry and not identity:
            remark = " ".join(filter(None, [entry.remark, self.remark]))
            context.record(entry.event, reveals=entry.n, marks={entry.n: "revealed"}, remark=remark)
            return None
        thing = state.characters.get(identity or 0) or state.tasks.get(identity or 0)
        if thing is None:
            raise Refusal(f"What #{self.entry} made is no longer at the table.")
        if not thing.secret:
            raise Refusal(f"{thing.name} is no secret.")
        if isinstance(thing, Task):
            return _reveal_task(context, thing)
        context.record(Entered(Named.of(thing)), _unmask(state, thing.id))
        return None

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
        if not is_public(entry.event):
            raise Refusal(f"{what} is only ever the referee's. Tell the players in a note.")
        return entry


def _made(entry: Entry) -> int | None:
    """The character or task that an entry made, since that is then what there is to show."""
    event = entry.event
    makes = isinstance(event, Entered) or (isinstance(event, Progress) and event.action == "start")
    return subject(event) if makes else None


def _latest_secret(context: Context) -> Entry:
    """It looks no further back than the game session that this line would belong to."""
    state, transaction = context.state, context.transaction
    session = sessions.with_entry(
        state, transaction.next, transaction.at, public=False, play=False
    ).session
    for entry in past.standing(
        context.history, facet("is", "secret"), session.first if session else 1
    ):
        made = _made(entry)
        thing = state.characters.get(made or 0) or state.tasks.get(made or 0)
        unshown = (thing and thing.secret) if made else not past.mark(context.history, entry)
        if unshown and is_public(entry.event):
            return entry
    raise Refusal(
        "This game session has no secret entry to reveal. For an older one, say: reveal #N"
    )


def _reveal_task(context: Context, hidden: Task) -> Fields:
    state = context.state
    for who in hidden.team:
        state = _unmask(state, who)
    state, place = state.with_new_id()
    task, truth = replace(hidden, secret=False, place=place, time=state.clock), context.truth
    if truth.stale_goal(task) is not None and truth.stale_goal(task) != truth.stale_goal(hidden):
        task = task_steps.decide(context, task_steps.price(truth, task))
        price = task_steps.new_price(context.rules, hidden, task)
        context.notice(
            f"{task.name} is re-priced without {task.sides[0].name}'s own circumstances: {price}."
        )
    totals = ", ".join(f"{side.name} {side.total}/{task.target}" for side in task.sides)
    details = f"{totals} · {context.rules.rating(task)} · {reports.stage(task)}"
    return task_steps.record(context, task, state, "reveal", details=details)


def _unmask(state: State, identity: int) -> State:
    """The character takes the last place, so the order shows nothing of when it was made."""
    if not (who := state.characters.get(identity)) or not who.secret:
        return state
    state, place = state.with_new_id()
    return state.with_characters(replace(who, secret=False, place=place))
