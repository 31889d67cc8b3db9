"""`scene`: circumstances and modifiers that last until they are ended."""

from msgspec.structs import replace

from session_tui.campaign.entries import Message
from session_tui.campaign.state import SceneTerm
from session_tui.campaign.view import lasting
from session_tui.commands.context import Context
from session_tui.commands.parse import options
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.commands.verbs import tasks
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules.characters import Character
from session_tui.rules.terms import merged
from session_tui.rules.traveller import worlds

GROUP = "Scene and time"
_ACTIONS = ("end", "drop")


@verb(
    "scene",
    "WORDS [for WHO] | drop WORD | end",
    "Set circumstances and modifiers that last",
    GROUP,
    asks=True,
)
def scene(context: Context, words: Words) -> None:
    target = words.after("for", "For whom?")
    who = context.character(target) if target else None
    if not words:
        context.said.append([(_described(context), "")])
        return
    if (action := _action(context, words)) == "end":
        words.finish()
        kept = tuple(item for item in context.state.scene if who and item.who != who.id)
        _changed(context, kept, "The scene ends", who)
    elif action == "drop":
        _drop(context, words, who)
    else:
        _add(context, words, who)
    tasks.mention_stale_prices(context)


def _action(context: Context, words: Words) -> str:
    """Takes `end` or `drop`, or a prefix of one that no circumstance shares."""
    first = words.peek()
    if first is None or options.is_option(first):
        return ""
    known = [*_ACTIONS, *(option.word for option in options.offered(context, "scene"))]
    found = list(names.matching(first.text, {word: word for word in known}, inner=False))
    if len(found) != 1 or found[0] not in _ACTIONS:
        return ""
    words.take("")
    return found[0]


def _described(context: Context) -> str:
    cast = context.state.characters
    items = [f"{i.term}{f' for {cast[i.who].name}' if i.who else ''}" for i in context.state.scene]
    return f"Scene: {', '.join(items)}" if items else "No scene is set."


def _add(context: Context, words: Words, who: Character | None) -> None:
    added = lasting(options.read_terms(context, words, "scene"), "scene")
    for term in added:
        option = context.rules.options.get(term.word)
        if option and option.world and not term.value:
            worlds.reading(context.state.world, option.world, term.word)
    identity = who.id if who else None
    others = tuple(item for item in context.state.scene if item.who != identity)
    theirs = merged(tuple(item.term for item in context.state.scene if item.who == identity), added)
    if len(theirs) > options.MOST_MODIFIERS:
        raise Refusal(f"A scene has at most {options.MOST_MODIFIERS} words. Drop some, or end it.")
    items = (*others, *(SceneTerm(term, identity) for term in theirs))
    _changed(context, items, f"Scene: {' '.join(map(str, added))}", who)


def _drop(context: Context, words: Words, who: Character | None) -> None:
    if not words:
        raise Unfinished("Drop which word?")
    theirs = [item for item in context.state.scene if who is None or item.who == who.id]
    terms = tuple(item.term for item in theirs)
    gone = [term for word in words for term in options.dropped(word, terms, "the scene")]
    dropped = [item for item in theirs if item.term in gone]
    party = {None, *(member.id for member in context.view.party)}
    public = dict.fromkeys(str(item.term) for item in dropped if item.who in party)
    kept = tuple(item for item in context.state.scene if item not in dropped)
    text = f"Scene: no more {' '.join(public or dict.fromkeys(map(str, gone)))}"
    _changed(context, kept, text, who, hidden=not public)


def _changed(
    context: Context,
    items: tuple[SceneTerm, ...],
    text: str,
    who: Character | None,
    *,
    hidden: bool = False,
) -> None:
    """An NPC's circumstances are among its modifiers, which are the referee's alone."""
    text += f" for {who.name}" if who else ""
    identity = who.id if who else None
    event = (
        Message("", text, identity) if hidden or (who and who.npc) else Message(text, who=identity)
    )
    context.record(event, replace(context.state, scene=items))
