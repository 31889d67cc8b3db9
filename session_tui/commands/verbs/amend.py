"""`amend`: the latest roll, run again from where it began, with more words and the same dice."""

from msgspec.structs import replace

from session_tui.campaign.entries import Checked, Entry, Progress, Thrown, rolls_of
from session_tui.campaign.index import facet
from session_tui.campaign.reports import Fields, roll_fields
from session_tui.campaign.state import State
from session_tui.commands import registry
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Faces, Replay
from session_tui.commands.merging import merged
from session_tui.commands.parse import options
from session_tui.commands.parse.words import Word, Words, scan
from session_tui.commands.registry import verb
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.commands.verbs import undo
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.store.history import History

Version = list[Entry]
"""The entries of one line."""


@verb("amend", "[WHO] WORDS", "Add forgotten words to the latest roll", "Rolls", alone=True)
def amend(context: Context, words: Words) -> Fields:
    if not words:
        raise Unfinished("Which words were forgotten?")
    rolls = undo.standing(context, facet("is", "roll"))
    if not (latest := next((entry for entry in rolls if not entry.reveals), None)):
        raise Refusal("There is no roll to amend.")
    history = context.step.history
    versions = _versions(history, latest)
    again = _run_again(context, versions)
    fields = registry.execute(again)
    if [e.secret for e in again.step.entries] != [e.secret for e in versions[0]]:
        raise Refusal("That would make a public roll secret. Undo it and roll again.")
    state = merged(_as_it_was(history, versions), again.state, context.state)
    repeats = _repeats(context, latest)
    marks = dict.fromkeys((entry.n for entry in (*versions[-1], *repeats)), "amended")
    for entry, before in zip(again.step.entries, versions[-1], strict=True):
        shown = any(repeat.reveals == before.n for repeat in repeats) or _public_task(
            context, entry
        )
        context.record(
            entry.event, state, secret=before.secret and not shown, amends=latest.n, marks=marks
        )
    if len(amended := rolls_of(context.events[0])) == 1 and isinstance(context.events[0], Progress):
        return roll_fields(amended[0], context.view.notation) | fields
    return fields


def _repeats(context: Context, latest: Entry) -> list[Entry]:
    """The entries that have since shown the roll to the players."""
    since = context.step.log.records(range(latest.n + 1, context.step.next))
    return [r.entry for r in since if r.entry.reveals >= latest.n - latest.part and not r.mark]


def _public_task(context: Context, entry: Entry) -> bool:
    task = isinstance(entry.event, Progress) and context.state.tasks.get(entry.event.task.id)
    return bool(task and not task.secret)


def _versions(history: History, latest: Entry) -> list[Version]:
    """The roll and each amendment of it so far, oldest first."""
    versions: list[Version] = []
    n = latest.n
    while n:
        versions.append([history.journal[i] for i in range(n - history.journal[n].part, n + 1)])
        n = history.journal[n].amends
    return versions[::-1]


def _run_again(context: Context, versions: list[Version]) -> Context:
    """A turn set up as the original was, with the referee's leave to use any word."""
    first = versions[0][0]
    seat = Seat(first.seat, first.seat_name, amending=True)
    step = Transaction(context.step.history, context.rules, seat, context.step.cup)
    step.state = _with_hindsight(context.step.history.state_at(first.n - 1), context.state)
    again = Context(step, first.line)
    again.replay = _dice(versions[-1])
    lines = [*(version[0].line for version in versions[1:]), context.line]
    again.forgotten = [_forgotten(context, versions[0], list(scan(line))[1:]) for line in lines]
    return again


def _with_hindsight(then: State, now: State) -> State:
    """A world or a mastery that was forgotten with the word may have been given since."""
    known = [
        replace(who, masteries=now.characters[who.id].masteries)
        for who in then.characters.values()
        if not who.masteries and who.id in now.characters
    ]
    return replace(then.with_characters(*known), world=then.world or now.world)


def _dice(version: Version) -> Replay:
    events = [entry.event for entry in version]
    if isinstance(free := events[0], Thrown):
        return Replay([Faces(free.dice, free.typed)], [], [])
    rolled = [event for event in events if isinstance(event, Checked | Progress)]
    return Replay(
        [Faces(roll.dice, roll.typed) for event in rolled for roll in event.rolls],
        [event.flux for event in rolled if event.flux is not None],
        [face for event in rolled for face in event.tiebreak],
    )


def _forgotten(
    context: Context, version: Version, words: list[Word]
) -> tuple[int | None, list[Word]]:
    """The words, and the roller they are for if they begin with one's name."""
    plans = [roll.plan for entry in version for roll in rolls_of(entry.event)]
    rollers = {plan.who: plan.id for plan in plans}
    if any(word.text.lower().startswith(("di=", "dic=", "dice=")) for word in words):
        raise Refusal("An amendment keeps the dice. For others, undo and roll again.", word="dice")
    first = words[0]
    named = words[1:] and not options.is_option(first) and names.matching(first.text, rollers)
    if named and not names.exact(first.text, context.rules.options):
        return names.choose(first.text, rollers, "roller"), words[1:]
    if len(rollers) > 1 and plans[0].form != "party":
        for word in words:
            if word.text[:1] in "+-−":
                advice = f"Say whose it is, {listed(rollers)}: amend WHO {word.text}"
                raise Refusal(f"Several sides rolled. {advice}", word=word.text)
    return None, words


def _as_it_was(history: History, versions: list[Version]) -> State:
    """The table after the roll and its amendments so far, and nothing that came between them."""
    state = history.state_at(versions[0][-1].n)
    for version in versions[1:]:
        before, after = (history.state_at(n) for n in (version[0].n - 1, version[-1].n))
        state = merged(before, after, state)
    return state
