"""`scene`: circumstances and modifiers that last until they are ended."""

from msgspec.structs import replace

from session_tui import names
from session_tui.campaign.entries import Told
from session_tui.campaign.state import SceneTerm
from session_tui.campaign.view import lasting
from session_tui.commands import options, tasks
from session_tui.commands.registry import verb
from session_tui.commands.turn import Turn
from session_tui.commands.words import Words
from session_tui.refusal import Refusal, Unfinished
from session_tui.rules import worlds
from session_tui.rules.characters import Character
from session_tui.rules.terms import merged

GROUP = "Scene and time"
_ACTIONS = ("end", "drop")


@verb(
    "scene",
    "WORDS [for WHO] | drop WORD | end",
    "Set circumstances and modifiers that last",
    GROUP,
    asks=True,
)
def scene(turn: Turn, words: Words) -> None:
    target = words.after("for", "For whom?")
    who = turn.character(target) if target else None
    if not words:
        turn.said.append([(_described(turn), "")])
        return
    if (action := _action(turn, words)) == "end":
        words.finish()
        kept = tuple(item for item in turn.state.scene if who and item.who != who.id)
        _changed(turn, kept, "The scene ends", who)
    elif action == "drop":
        _drop(turn, words, who)
    else:
        _add(turn, words, who)
    tasks.mention_stale_prices(turn)


def _action(turn: Turn, words: Words) -> str:
    """Takes `end` or `drop`, or a prefix of one that no circumstance shares."""
    first = words.peek()
    if first is None or options.is_option(first):
        return ""
    known = [*_ACTIONS, *(option.word for option in options.offered(turn, "scene"))]
    found = list(names.matching(first.text, {word: word for word in known}, inner=False))
    if len(found) != 1 or found[0] not in _ACTIONS:
        return ""
    words.take("")
    return found[0]


def _described(turn: Turn) -> str:
    cast = turn.state.characters
    items = [f"{i.term}{f' for {cast[i.who].name}' if i.who else ''}" for i in turn.state.scene]
    return f"Scene: {', '.join(items)}" if items else "No scene is set."


def _add(turn: Turn, words: Words, who: Character | None) -> None:
    added = lasting(options.read_terms(turn, words, "scene"), "scene")
    for term in added:
        option = turn.rules.options.get(term.word)
        if option and option.world and not term.value:
            worlds.reading(turn.state.world, option.world, term.word)
    identity = who.id if who else None
    others = tuple(item for item in turn.state.scene if item.who != identity)
    theirs = merged(tuple(item.term for item in turn.state.scene if item.who == identity), added)
    if len(theirs) > options.MOST_MODIFIERS:
        raise Refusal(f"A scene has at most {options.MOST_MODIFIERS} words. Drop some, or end it.")
    items = (*others, *(SceneTerm(term, identity) for term in theirs))
    _changed(turn, items, f"Scene: {' '.join(map(str, added))}", who)


def _drop(turn: Turn, words: Words, who: Character | None) -> None:
    if not words:
        raise Unfinished("Drop which word?")
    theirs = [item for item in turn.state.scene if who is None or item.who == who.id]
    terms = tuple(item.term for item in theirs)
    gone = [term for word in words for term in options.dropped(word, terms, "the scene")]
    dropped = [item for item in theirs if item.term in gone]
    party = {None, *(member.id for member in turn.view.party)}
    public = dict.fromkeys(str(item.term) for item in dropped if item.who in party)
    kept = tuple(item for item in turn.state.scene if item not in dropped)
    text = f"Scene: no more {' '.join(public or dict.fromkeys(map(str, gone)))}"
    _changed(turn, kept, text, who, hidden=not public)


def _changed(
    turn: Turn,
    items: tuple[SceneTerm, ...],
    text: str,
    who: Character | None,
    *,
    hidden: bool = False,
) -> None:
    """An NPC's circumstances are among its modifiers, which are the referee's alone."""
    text += f" for {who.name}" if who else ""
    identity = who.id if who else None
    event = Told("", text, identity) if hidden or (who and who.npc) else Told(text, who=identity)
    turn.record(event, replace(turn.state, scene=items))
