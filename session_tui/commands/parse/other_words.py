"""Words that other tools use as commands, and ours for the same thing."""

from collections.abc import Collection

from session_tui.common.refusal import Refusal

_THEIRS = {
    "hurt": "damage dmg wound harm hit takes",
    "heal": "cure recover restore heals",
    "add": "new create pc player character char",
    "npc": "enemy monster extra spawn",
    "remove": "delete del rm kill",
    "set": "edit rename change update",
    "show": "sheet look view stats info who list",
    "task": "chase race extended",
    "round": "continue",
    "next": "turn pass done hold delay",
    "abandon": "end stop cancel",
    "odds": "chance chances probability",
    "amend": "fix correct adjust modify",
    "undo": "oops revert",
    "time": "wait advance date sleep rest skip",
    "world": "goto planet travel",
    "cr": "credits money cash purse balance earn ledger",
    "pay": "spend buy give transfer split lend",
    "todo": "thread promise quest remind debt owe",
    "recap": "summary previously",
    "note": "log say write journal xp",
    "secret": "hidden private gm gmroll blind",
    "tell": "whisper msg pm ask reply",
    "ask": "call request",
    "unask": "withdraw",
    "find": "search grep",
    "review": "history",
    "help": "? man commands",
    "quit": "exit bye save",
    "fight": "init initiative combat",
    "tag": "condition status effect",
    "away": "absent",
}
_OURS = {word: ours for ours, theirs in _THEIRS.items() for word in theirs.split()}
_ALSO = {
    "quit": " Every line is saved as it is entered.",
    "pay": " To share out: pay 200 each to party.",
}


def refusal(word: str, usable: Collection[str]) -> Refusal | None:
    """What to say to another tool's word, if the seat may use ours."""
    if word.lower() == "rolled":
        return Refusal("Give your own dice on the roll's line, as in: WHO SKILL dice=12", word=word)
    ours = _OURS.get(word.lower())
    if ours is None or ours.split()[0] not in usable:
        return None
    message = f"There is no '{word}' here; say {ours}.{_ALSO.get(ours, '')}"
    return Refusal(message, word=word, instead=[ours])
