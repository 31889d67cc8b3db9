"""Every verb, with its usage, its help and who may use it."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec import Raw, json

from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.seat import Seat
from session_tui.rules.system import System

C = TypeVar("C", bound=type[Command])


class Group(Enum):
    """The headings under which help lists the verbs."""

    ROLLS = "Rolls"
    TASKS = "Tasks"
    FIGHTS = "Fights"
    CHARACTERS = "Characters"
    MONEY = "Money and threads"
    SCENE = "Scene and time"
    LOG = "The log"
    SECRETS = "Secrets and seats"
    APP = "App"


class Verb(NamedTuple):
    """The first word of a line: what help says of it, and the command that it begins."""

    name: str
    usage: str
    help: str
    group: Group
    command: type[Command] = Command
    players: bool = False
    """Whether players may use it."""
    secret: bool = False
    """Whether `secret` may go with it."""
    prepared: bool = False
    """Whether `prep` may."""
    any_text: bool = False
    """Whether it takes any text at all, so that being able to read a line proves little."""
    raw: bool = False
    """Whether the rest of the line is text, and not words."""
    alone: bool = False
    """Whether it reaches outside its own step, and so cannot be part of a block."""
    in_app: bool = False
    """Whether it is the app that carries it out."""
    local: bool = False
    """Whether it touches the files or ports of the machine that the app runs on."""
    roller: bool = False
    """Whether WHO and SKILL come first, so that the builder can edit its line."""


SECRET = Verb(
    "secret", "LINE", "Keep a roll, note, payment or anything new from players", Group.SECRETS
)
PREP = Verb("prep", "LINE", "Prepare an npc, task, clock or note; it stays idle", Group.SECRETS)
_VERBS = {SECRET.name: SECRET, PREP.name: PREP}
_KINDS: dict[str, Verb] = {}


def verb(name: str, usage: str, help: str, group: Group, **traits: bool) -> Callable[[C], C]:
    """Enters a command class as a verb of every rule system."""

    def register(command: C) -> C:
        _VERBS[name] = Verb(name, usage, help, group, command, **traits)
        return command

    return register


def kind(name: str, group: Group, **traits: bool) -> Callable[[C], C]:
    """Enters a command class as a grammar, which a system's tables can give verbs of their own."""

    def register(command: C) -> C:
        _KINDS[name] = Verb(name, "", "", group, command, **traits)
        return command

    return register


@lru_cache(maxsize=8)
def verbs(rules: System) -> dict[str, Verb]:
    """All of a system's verbs by name, in the order in which help lists them."""
    every = list(_VERBS.values())
    for name, own in rules.tables.verbs.items():
        grammar = _KINDS[own.kind]
        roller = grammar.roller and not own.skill
        every.append(grammar._replace(name=name, usage=own.usage, help=own.help, roller=roller))
    every.sort(key=lambda verb: list(Group).index(verb.group))
    return {verb.name: verb for verb in every}


def offered(rules: System, seat: Seat) -> list[Verb]:
    allowed = (verb for verb in verbs(rules).values() if seat.referee or verb.players)
    return [verb for verb in allowed if not (verb.local and seat.confined)]


def spell(command: Command, view: View) -> str:
    """The command as a line, with nothing abbreviated."""
    secret = SECRET.name if command.secret and verbs(view.rules)[command.verb].secret else ""
    secret = PREP.name if command.prepared else secret
    remark = f"# {command.remark}" if command.remark else ""
    return " ".join(filter(None, [secret, command.verb, *command.words(view), remark]))


def load(rules: System, stored: Raw) -> Command | None:
    """The command that an entry holds, if it holds one."""
    head: Command | None = json.decode(stored, type=Command | None)
    return head and json.decode(stored, type=verbs(rules)[head.verb].command)
