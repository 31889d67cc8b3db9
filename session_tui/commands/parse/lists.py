"""Reading WHO where it may be several: `Kara,Bram`, `party`, or a group such as `Goons`."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from session_tui.campaign.state import Thing
from session_tui.campaign.view import View
from session_tui.commands.parse.parser import PARTY, Parser, group_names
from session_tui.commands.parse.words import Word
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character

_ITEM = lazy_pattern("[^,]+,?")

T = TypeVar("T", bound=Hashable)


class Listed(NamedTuple):
    """All that the WHO of a line stands for."""

    things: list[Thing]
    several: bool
    """Whether it was a list, the party or a group, however many that comes to."""

    @property
    def characters(self) -> list[Character]:
        return [thing for thing in self.things if isinstance(thing, Character)]

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(thing.id for thing in self.things)


def known(view: View, *, anything: bool = False) -> dict[str, int | str]:
    """Each name with its id, and each name of a group, or of the party, with that group."""
    others = {thing.name: thing.id for thing in view.things.values()} if anything else {}
    return {PARTY: PARTY, **group_names(view), **view.cast_ids, **others}


def read(
    parser: Parser,
    question: str = "Who?",
    *,
    down: bool = False,
    away: bool = False,
    anything: bool = False,
) -> Listed:
    """Reads a name, a list, a group or the party. With `anything`, tasks and clocks too.

    The party and a group leave out those who are down or away, unless `down` or `away` is set.
    """
    view = parser.view
    every = known(view, anything=anything)
    favoured: set[int | str] = {*view.current}
    for group, members in view.groups.items():
        favoured -= {member.id for member in members}
        favoured |= {group} if members[0].id in view.current else set()
    noun = "character or task" if anything else "character"
    found: dict[int, Thing] = {}
    items = choose_each(parser, question, every, noun, favoured)
    for item in items:
        if isinstance(item, int):
            found[item] = view.things[item]
            continue
        members = view.party if item == PARTY else view.groups[item]
        members = [m for m in members if (down or m.id not in view.down) and (away or not m.away)]
        if not members:
            raise Refusal(_nobody(view, item), word=item)
        found |= {member.id: member for member in members}
    several = len(items) > 1 or isinstance(items[0], str)
    return Listed([parser.involve(thing) for thing in found.values()], several)


def read_everyone_as_party(parser: Parser) -> None:
    """Turns a next word such as `everyone` into `party`, for a verb that is only about players."""
    word = parser.peek()
    is_name = names.matching(word.text, parser.view.cast_ids)
    if word.is_keyword("all", "everyone", "everybody") and not is_name:
        parser.words[parser.at] = word._replace(text=PARTY)


def choose_each(
    parser: Parser, question: str, every: Mapping[str, T], noun: str, favoured: Collection[T]
) -> list[T]:
    """What each name of a list stands for."""
    items: list[T] = []
    while not items or _goes_on(parser, every):
        _split_at_commas(parser, every)
        items.append(parser.choose(question, every, noun, favoured))
    return items


def _nobody(view: View, group: str) -> str:
    if group == PARTY and not view.party:
        return "The party is empty. Add someone first, with: add NAME"
    return f"Everyone in the {'party' if group == PARTY else f'group {group}'} is down or away."


def _split_at_commas(parser: Parser, every: Mapping[str, Hashable]) -> None:
    """Makes a word of each name in `Kara,Bram`, or in `Kara Venn,Bram`."""
    for ahead in range(parser.phrase_length(every, before=",")):
        word = parser.peek(ahead)
        if "," in word.text and "=" not in word.text and not names.exact(word.text, every):
            items = _ITEM.findall(word.text) or [word.text]
            at = parser.at + ahead
            parser.words[at : at + 1] = [Word(item, word.start, word.end) for item in items]


def _goes_on(parser: Parser, every: Mapping[str, Hashable]) -> bool:
    last, word = parser.words[parser.at - 1], parser.peek()
    if parser and word.start == last.start:
        return True
    if word.is_keyword("and", "&") and names.matching(parser.peek(1).text.split(",")[0], every):
        return bool(parser.take(""))
    has_comma = parser.line[last.end - 1] == ","
    return has_comma and (not parser or bool(names.matching(word.text.split(",")[0], every)))


def spell(view: View, ids: Sequence[int]) -> str:
    """The names, with a group's in place of its members' where it is whole."""
    spelt = {identity: view.name(identity) for identity in ids}
    for group, members in view.groups.items():
        if members[1:] and all(member.id in spelt and view.can_act(member) for member in members):
            spelt |= {member.id: group for member in members}
    return joined(dict.fromkeys(spelt.values()))


def joined(each: Collection[str]) -> str:
    """Names as one word of a line. In a list, a name goes without any comma of its own."""
    return ",".join(quoted(name.replace(",", "") if len(each) > 1 else name) for name in each)
