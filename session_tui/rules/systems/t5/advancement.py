"""Gaining levels: knowledge before skill, a term's Group knowledge, and the hobby."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key, quoted
from session_tui.rules.characters import Character, Trait
from session_tui.rules.sheets import Sheets
from session_tui.rules.systems.t5.tree import Tree

HOBBY = "hobby"

Advance = tuple[Character, str]


def train(sheets: Sheets, tree: Tree, who: Character, words: list[str]) -> Advance:
    options = [word.partition("=") for word in words if "=" in word]
    for option, _, _ in options:
        names.choose(option, {"via": "via"}, "option")
    name = _named(sheets, who, [word for word in words if "=" not in word])
    parents, line = tree.parents(name), f"train {quoted(who.name)}"
    via = [
        names.choose(v, {p: p for p in parents}, f"parent of {name} called") for *_, v in options
    ]
    if name not in who.skills and (knowledges := tree.knowledges(name)):
        raise Refusal(
            f"A first award in {name} goes to one of its knowledges: {listed(knowledges)}.",
            choices={knowledge: f"{line} {quoted(knowledge)}" for knowledge in knowledges},
        )
    if parents and who.skills.get(name, 0) >= tree.tables.knowledge_first:
        if len(parents) > 1 and not via:
            raise Refusal(
                f"This award in {name} raises a parent skill. Say via={listed(parents)}.",
                choices={p: f"{line} {quoted(name)} via={quoted(p)}" for p in parents},
            )
        name = (via or parents)[0]
    return _raised(tree, who, name)


def term(sheets: Sheets, tree: Tree, who: Character, words: list[str]) -> Advance:
    if not words:
        raise Unfinished("Which career was the term in?")
    career = names.checked(re.sub(r"(?i)^group/", "", " ".join(words)), "career")
    return _raised(tree, who, sheets.spelling(who, f"Group/{career}") or f"Group/{career}")


def hobby(sheets: Sheets, tree: Tree, who: Character, words: list[str]) -> Advance:
    if hobby_of(who):
        raise Refusal(f"{who.name} has a hobby already: {hobby_of(who)}.")
    name = _named(sheets, who, words)
    if name in who.skills:
        raise Refusal(f"{who.name} holds {name} already; a hobby is a new knowledge.", word=name)
    return with_hobby(tree, who, name), f"takes up {name}-0 as a hobby"


def hobby_of(who: Character) -> str:
    return next((trait.name for trait in who.traits_of(HOBBY)), "")


def with_hobby(tree: Tree, who: Character, name: str) -> Character:
    if tree.is_default(name):
        raise Refusal(
            f"{name} is a default, which all have; a hobby is a new knowledge.", word=name
        )
    if not tree.is_knowledge(name):
        own = f": {listed(tree.knowledges(name))}" if tree.knowledges(name) else ""
        raise Refusal(f"{name} is a skill, and a hobby is a knowledge{own}.", word=name)
    who = replace(who, skills={**who.skills, name: who.skills.get(name, 0)})
    return who.with_traits(HOBBY, [Trait(HOBBY, name)])


def _named(sheets: Sheets, who: Character, words: list[str]) -> str:
    if not words:
        raise Unfinished("Which skill or knowledge?")
    word = " ".join(words)
    # A new subject is a whole name: Location/Reg is not short for a Location/Regina that is held.
    return (sheets.spelling(who, word) if key(word) else None) or sheets.skill(who, word)


def _raised(tree: Tree, who: Character, name: str) -> Advance:
    level = who.skills.get(name, 0) + 1
    if level > tree.cap(name):
        raise Refusal(f"{name} cannot rise past {tree.cap(name)}.", word=name)
    return replace(who, skills={**who.skills, name: level}), f"rises to {name}-{level}"


VERBS: dict[str, Callable[[Sheets, Tree, Character, list[str]], Advance]] = {
    "train": train,
    "term": term,
    "hobby": hobby,
}
