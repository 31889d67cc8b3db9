"""Every verb, with its usage, its help and who may use it; and how a line reaches its handler."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from session_tui.campaign.reports import Fields
from session_tui.commands.context import Context
from session_tui.commands.parse.words import LONGEST_LINE, Word, Words, scan
from session_tui.commands.seat import Seat
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Foreign, Refusal, Unfinished
from session_tui.rules.system import System

Handler: TypeAlias = Callable[[Context, Words], Fields | None]

GROUPS = ("Rolls", "Tasks", "Characters", "Scene and time", "The log", "Secrets and seats", "App")


class Verb(NamedTuple):
    name: str
    usage: str
    help: str
    group: str
    handler: Handler | None = None
    """None for those that only the app can carry out."""
    players: bool = False
    reads: bool = False
    """Whether it leaves the campaign as it is."""
    asks: bool = False
    """Whether, with no words after it, it only reads."""
    raw: bool = False
    """Whether the rest of the line is text, and not words."""
    secret: bool = False
    """Whether `secret` may precede it."""
    alone: bool = False
    """Whether it reaches outside its own step, and so cannot be tried out or be part of a block."""
    local: bool = False
    """Whether it touches the files of the machine that the app runs on."""
    roller: bool = False
    """Whether WHO and SKILL come first, so that the builder can edit its line."""


_SECRET = Verb("secret", "LINE", "Keep a check, roll, note, npc or task from players", GROUPS[5])
_VERBS = {_SECRET.name: _SECRET}
_KINDS: dict[str, Verb] = {}


def verb(
    name: str, usage: str, help: str, group: str, **traits: bool
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _VERBS[name] = Verb(name, usage, help, group, handler, **traits)
        return handler

    return register


def kind(name: str, group: str, **traits: bool) -> Callable[[Handler], Handler]:
    """A grammar that rule systems can give verbs of their own."""

    def register(handler: Handler) -> Handler:
        _KINDS[name] = Verb(name, "", "", group, handler, **traits)
        return handler

    return register


def app_verb(name: str, usage: str, help: str, **traits: bool) -> None:
    _VERBS[name] = Verb(name, usage, help, "App", None, alone=True, reads=True, **traits)


@lru_cache(maxsize=8)
def verbs(rules: System) -> dict[str, Verb]:
    own = [
        _KINDS[v.kind]._replace(
            name=name, usage=v.usage, help=v.help, roller=_KINDS[v.kind].roller and not v.skill
        )
        for name, v in rules.tables.verbs.items()
    ]
    every = sorted([*_VERBS.values(), *own], key=lambda verb: GROUPS.index(verb.group))
    return {verb.name: verb for verb in every}


def offered(rules: System, seat: Seat) -> list[Verb]:
    return [verb for verb in verbs(rules).values() if seat.referee or verb.players]


@lru_cache(maxsize=64)
def find(rules: System, seat: Seat, word: str) -> Verb:
    known = verbs(rules)
    allowed = {verb.name: verb.name for verb in offered(rules, seat)}
    if word.lower() not in known and (instead := rules.instead_of(word.lower())):
        raise Foreign(word, instead, word=word)
    if not names.matching(word, allowed) or word.lower() in known.keys() - allowed.keys():
        for name in names.matching(word, {name: name for name in known}):
            raise Refusal(f"'{name}' is for the referee. You may {listed(allowed)}.", word=word)
    in_language = [name for name in allowed if known[name].group != "App"]
    return known[names.choose(word, allowed, "command", in_language)]


class Heading(NamedTuple):
    verb: Verb
    secret: bool
    end: int
    """Where in the line the verb's word ends."""


def heading(rules: System, seat: Seat, line: str) -> Heading:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A line has at most {LONGEST_LINE:,} characters; this has {len(line):,}.")
    words = scan(line)
    word = _next(words, "Type a command, or help.")
    if (found := find(rules, seat, word.text)) != _SECRET:
        return Heading(found, False, word.end)
    hidable = {name: name for name, verb in verbs(rules).items() if verb.secret}
    word = _next(words, f"What is secret: {listed(hidable)}?")
    return Heading(verbs(rules)[names.choose(word.text, hidable, "secret command")], True, word.end)


def _next(words: Iterator[Word], question: str) -> Word:
    if (word := next(words, None)) is None:
        raise Unfinished(question)
    return word


def execute(context: Context) -> Fields:
    found, context.secret, end = heading(context.rules, context.seat, context.line)
    if found.handler is None:
        raise Refusal(
            f"'{found.name}' works at the app's prompt. In a shell, see: session-tui --help"
        )
    context.verb, context.rest = found.name, context.line[end:].lstrip()
    words = [] if found.raw else list(scan(context.line, end))
    if not found.raw:
        context.remark = context.line[words[-1].end if words else end :].strip()[1:].strip()
    return found.handler(context, Words(words)) or {}
