"""Adding, editing, hurting, advancing and removing characters."""

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.entries import Message
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Word, Words
from session_tui.commands.registry import kind, verb
from session_tui.commands.verbs import task_edits, tasks, worlds
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task
from session_tui.rules.value import number

GROUP = "Characters"


@verb("add", "NAME [SCORES] [SKILL-N …]", "Add a character to the party", GROUP)
def add(context: Context, words: Words) -> Fields:
    return _created(context, words, npc=False)


@verb(
    "npc",
    "NAME [+N] [SCORES] [SKILL-N …]",
    "Add an NPC; +N serves for any skill",
    GROUP,
    secret=True,
)
def npc(context: Context, words: Words) -> Fields:
    return _created(context, words, npc=True)


def _created(context: Context, words: Words, *, npc: bool) -> Fields:
    name = context.new_name(words.take("What is the name?"))
    state, identity = context.make_room(context.state, name).with_new_id()
    blank = replace(context.rules.sheets.blank(identity, name), npc=npc, secret=context.secret)
    who, written = _edited(context, blank, words)
    if who.name != name:
        raise Refusal("name= is for renaming, with set.", word="name")
    if npc:
        return _saved(context, who, Message(f"{name} enters", written, who.id), state)
    return _saved(context, who, Message(f"{name} joins the party", who=who.id), state)


@verb("set", "NAME WORDS", "Edit a character or a task; drop WORD removes one", GROUP)
def set_(context: Context, words: Words) -> Fields:
    thing = context.character_or_task(words.take("Which character or task?"))
    if not words:
        raise Unfinished(f"What changes for {thing.name}?")
    if isinstance(thing, Task):
        return task_edits.edit(context, thing, words)
    who, written = _edited(context, thing, words)
    state = context.state if who.name == thing.name else _renamed(context, thing, who.name)
    if who.npc and who.name != thing.name:
        return _saved(
            context, who, Message(f"{thing.name} is now {who.name}", written, who.id), state
        )
    return _saved(context, who, _about(who, f"{thing.name} is edited: {written}"), state)


def _edited(context: Context, who: Character, words: Words) -> tuple[Character, str]:
    """The character after the words, and the words as the log tells them."""
    sheets, written, home = context.rules.sheets, [], None
    for word in words:
        written.append(word.text)
        field, equals, value = word.text.partition("=")
        own = names.matching(field, {"name": "name", "home": "home"}) if equals else {}
        if word.is_keyword("drop"):
            written.append(words.take("Drop which skill?").text)
            who = sheets.without(who, written[-1])
        elif "name" in own:
            who = replace(who, name=context.new_name(Word(value, quoted=True), keeping=who.id))
        elif equals and field.lower() == "origin":
            who = replace(who, home=value and names.checked(value, "world's name"))
        elif "home" in own and len(field) > 2:
            home = worlds.look_up(context, [value], f"set {quoted(who.name)} home=")
        else:
            who, notice = sheets.edited(who, word.text)
            context.notice(notice)
    return sheets.with_home(who, home) if home else who, " ".join(written)


def _renamed(context: Context, who: Character, name: str) -> State:
    state = context.make_room(context.state, name)
    for task in state.tasks.values():
        if any(side.id == who.id for side in task.sides):
            sides = tuple(replace(s, name=name) if s.id == who.id else s for s in task.sides)
            winner = name if task.winner == who.name else task.winner
            state = state.with_tasks(replace(task, sides=sides, winner=winner))
    return state


@verb("show", "NAME", "Look at a character or a task", GROUP, players=True, reads=True)
def show(context: Context, words: Words) -> Fields:
    thing = context.character_or_task(words.take("Which character or task?"))
    words.finish()
    context.subject = thing.id
    if isinstance(thing, Task):
        context.said += reports.task_lines(context.view, thing)
        return reports.task_fields(context.view, thing)
    context.said += reports.sheet(context.view, thing)
    return reports.character_fields(context.view, thing)


@verb("hurt", "WHO N [POOL]", "Take damage", GROUP)
@verb("heal", "WHO N [POOL]", "Recover from damage", GROUP)
def hurt_or_heal(context: Context, words: Words) -> Fields:
    sheets = context.rules.sheets
    who = context.character(words.take("Who?"))
    given = sorted(words.texts(), key=lambda text: text[:1].isalpha())
    if not given:
        raise Unfinished("By how much?")
    Words(map(Word, given[2:])).finish()
    pools = {pool.name: pool for pool in sheets.pools(who)}
    pool = names.choose(given[1], pools, "pool") if given[1:] else next(iter(pools.values()))
    amount = number(given[0], f"'{context.verb}'", 0, 9999)
    who = sheets.wounded(who, pool, amount if context.verb == "hurt" else -amount)
    after = next(now for now in sheets.pools(who) if now.name == pool.name)
    did = "takes" if context.verb == "hurt" else "heals"
    text = f"{who.name} {did} {amount}: {pool.name} {after.now}/{after.full}"
    return _saved(context, who, _about(who, text), context.state)


@kind("advance", GROUP)
def advance(context: Context, words: Words) -> Fields:
    who = context.character(words.take("Who?"))
    who, gain = context.rules.sheets.advanced(context.verb, who, words.texts())
    return _saved(context, who, _about(who, f"{who.name} {gain}"), context.state)


@verb("remove", "NAME", "Remove a character, or a task that has ended", GROUP)
def remove(context: Context, words: Words) -> None:
    thing = context.character_or_task(words.take("Which character or task?"))
    words.finish()
    state = context.state
    if isinstance(thing, Task):
        if thing.live:
            raise Refusal(f"{thing.name} has not ended. First: abandon {quoted(thing.name)}")
        context.record(Message(f"{thing.name} is put away"), state.without_tasks(thing))
        return
    for task in context.view.tasks:
        if task.live and thing.id in tasks.involved(context.view, task):
            raise Refusal(
                f"{thing.name} is part of {task.name}. First: abandon {quoted(task.name)}"
            )
    state = replace(
        state.with_boons(thing.id, ()),
        characters={i: who for i, who in state.characters.items() if i != thing.id},
        scene=tuple(item for item in state.scene if item.who != thing.id),
    )
    context.record(Message(f"{thing.name} leaves", who=thing.id), state)


def _about(who: Character, text: str) -> Message:
    """What happens on an NPC's sheet is the referee's alone."""
    return Message("", text, who.id) if who.npc else Message(text, who=who.id)


def _saved(context: Context, who: Character, event: Message, state: State) -> Fields:
    context.record(event, state.with_characters(who))
    context.subject = who.id
    tasks.mention_stale_prices(context)
    return reports.character_fields(context.view, who)
