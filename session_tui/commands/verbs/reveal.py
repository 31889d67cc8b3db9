"""`reveal`: making a secret known."""

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.entries import Message
from session_tui.campaign.index import facet
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.visibility import is_public
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.commands.verbs import tasks, undo
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task

GROUP = "Secrets and seats"


@verb("reveal", "[NAME]", "Show players the latest secret entry, a task or an NPC", GROUP)
def reveal(context: Context, words: Words) -> Fields | None:
    if not words:
        return _latest(context)
    thing = context.character_or_task(words.take("What?"))
    words.finish()
    if not thing.secret:
        raise Refusal(f"{thing.name} is no secret.")
    return _named(context, thing)


def _latest(context: Context) -> Fields | None:
    if context.step.entries:
        raise Refusal("A bare 'reveal' works on its own line, and not in a pasted block.")
    for entry in undo.standing(context, facet("is", "secret")):
        if context.step.log.mark(entry.n) or not is_public(entry.event, secret=False):
            continue
        if not isinstance(made := entry.change.serial, int):
            context.remark = entry.remark
            context.record(entry.event, reveals=entry.n, marks={entry.n: "revealed"})
            return None
        # The entry made a character or a task, so that is what there is to show.
        if (
            thing := context.state.characters.get(made) or context.state.tasks.get(made)
        ) and thing.secret:
            return _named(context, thing)
    raise Refusal("There is no secret entry to reveal.")


def _named(context: Context, thing: Character | Task) -> Fields | None:
    context.secret = False
    if isinstance(thing, Character):
        context.record(
            Message(f"{thing.name} enters", who=thing.id), _unmasked(context.state, thing.id)
        )
        return None
    state = context.state
    for who in tasks.involved(context.view, thing):
        state = _unmasked(state, who)
    state, place = state.with_new_id()
    task = replace(thing, secret=False, place=place, time=state.clock)
    totals = ", ".join(f"{side.name} {side.total}/{task.target}" for side in task.sides)
    text = f"comes to light: {totals} · {reports.rating(task)} · {reports.stage(task)}"
    return tasks.record(context, task, state, text=text, begins=True)


def _unmasked(state: State, identity: int) -> State:
    """The character takes the last place, so the order shows nothing of when it was made."""
    if not (who := state.characters.get(identity)) or not who.secret:
        return state
    state, place = state.with_new_id()
    return state.with_characters(replace(who, secret=False, place=place))
