"""What the program can be asked to do."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from session_tui.common.shipped import SYSTEMS, USUAL_ADDRESS, USUAL_PORT, USUAL_SYSTEM
from session_tui.exports import FORMATS

RECAP_FORMATS = ("text", "md", "html")


class _Subcommand(NamedTuple):
    run: str
    """The module of `cli`, and the function in it."""
    help: str
    arguments: Sequence[Callable[[ArgumentParser], None]] = ()


def parser(first_word: str = "") -> ArgumentParser:
    """Making every subcommand takes time, so one that `first_word` names is made alone."""
    top = ArgumentParser(
        prog="session-tui",
        description="A tracker for a Traveller referee. Alone, it opens the last campaign used.",
        epilog="Campaigns live under $SESSION_TUI_HOME, or else in your user data folder.",
    )
    top.set_defaults(run="play:resume")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    for name in [first_word] if first_word in _SUBCOMMANDS else _SUBCOMMANDS:
        run, help, arguments = _SUBCOMMANDS[name]
        sub = commands.add_parser(name, help=help, description=help[0].upper() + help[1:] + ".")
        sub.set_defaults(run=run)
        for add_to in arguments:
            add_to(sub)
    return top


def _name(sub: ArgumentParser) -> None:
    sub.add_argument("name", metavar="NAME", help="the campaign")


def _seat(sub: ArgumentParser) -> None:
    _name(sub)
    sub.add_argument("--as", dest="who", metavar="WHO", help="as this character's player")


def _open(sub: ArgumentParser) -> None:
    sub.add_argument("--confined", action="store_true", help="with no way to this machine's files")
    sub.add_argument("--invited", metavar="USER", help=SUPPRESS)


def _stats(sub: ArgumentParser) -> None:
    sub.add_argument("--session", type=int, metavar="N", help="only this game session")


def _import(sub: ArgumentParser) -> None:
    sub.add_argument("file", type=Path, metavar="FILE", help="or - for standard input")
    sub.add_argument("--npc", action="store_true", help="bring the characters in as NPCs")


def _rename(sub: ArgumentParser) -> None:
    sub.add_argument("new", metavar="NEW")


def _verify(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--copy-to", metavar="NEW", help="copy all that is intact to a new campaign for each branch"
    )


def _rules(sub: ArgumentParser) -> None:
    sub.add_argument("--rules", type=str.lower, choices=SYSTEMS, default=USUAL_SYSTEM)


def _new(sub: ArgumentParser) -> None:
    asked = f"if left out, a terminal is asked, and a script gets {USUAL_SYSTEM}"
    sub.add_argument("--rules", type=str.lower, choices=SYSTEMS, help=asked)
    sub.add_argument("--ladder", type=str.lower, help="for T20: bits (the default) or official")


def _do(sub: ArgumentParser) -> None:
    sub.add_argument("lines", nargs="*", metavar="LINE", help="if none, standard input is read")
    sub.add_argument("--json", action="store_true", help="answer each line with a JSON object")
    sub.add_argument("--keep-going", action="store_true", help="go on after a refusal")
    sub.add_argument("--seed", type=int, metavar="N", help="roll repeatable dice")


def _log(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--format", type=str.lower, choices=FORMATS, help="default: by FILE's ending, or text"
    )
    sub.add_argument("--session", type=int, metavar="N", help="only this game session")
    sub.add_argument("--search", default="", metavar="TEXT", help="only entries with these words")
    sub.add_argument("--character", metavar="WHO", help="only this character's entries")
    sub.add_argument("--skill", help="only rolls of this skill")
    sub.add_argument("--task", help="only this task's entries")
    sub.add_argument("--outcome", help="success, failure, spectacular or exceptional, …")
    sub.add_argument("--notes", action="store_true", help="only notes")
    sub.add_argument("--secrets", action="store_true", help="only secret entries")
    _output(sub)


def _recap(sub: ArgumentParser) -> None:
    sub.epilog = "It is the players' version, with no secrets, unless you add: --as referee"
    sub.add_argument("--session", type=int, metavar="N", help="default: the latest")
    sub.add_argument(
        "--format", type=str.lower, choices=RECAP_FORMATS, help="default: by FILE's ending, or text"
    )
    _output(sub)


def _output(sub: ArgumentParser) -> None:
    sub.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    sub.add_argument("--force", action="store_true", help="replace FILE if it exists")


def _host(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--listen", default=USUAL_ADDRESS, metavar="ADDRESS", help="default: %(default)s"
    )
    sub.add_argument(
        "--port", type=_port, default=USUAL_PORT, metavar="N", help="default: %(default)s"
    )
    sub.add_argument("--attached", action="store_true", help=SUPPRESS)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 2**16):
        raise ArgumentTypeError("a port is a number from 0 (any free one) to 65535")
    return int(text)


_SUBCOMMANDS = {
    "demo": _Subcommand("play:demo", "try the app on a throwaway campaign", [_rules]),
    "new": _Subcommand("campaigns:new", "make a campaign", [_name, _new]),
    "open": _Subcommand("play:open_", "play a campaign", [_seat, _open]),
    "list": _Subcommand("campaigns:list_", "list the campaigns"),
    "do": _Subcommand("do:do", "run command lines without the app", [_seat, _do]),
    "log": _Subcommand("reading:log", "print, search or export the log", [_seat, _log]),
    "recap": _Subcommand("reading:recap", "write a game session's recap, to post", [_seat, _recap]),
    "ledger": _Subcommand("reading:ledger", "write every account's lines as CSV", [_seat, _output]),
    "stats": _Subcommand("reading:stats", "print statistics of the rolls", [_seat, _stats]),
    "review": _Subcommand("play:review", "look back over past sessions", [_seat]),
    "import": _Subcommand(
        "importing:import_",
        "read characters, a sector or an adventure from a file",
        [_name, _import],
    ),
    "export": _Subcommand("reading:party", "write the party as CSV", [_name, _output]),
    "rules": _Subcommand(
        "campaigns:rules", "start the campaign's house rules, or check them", [_name]
    ),
    "rename": _Subcommand("campaigns:rename", "give a campaign another name", [_name, _rename]),
    "remove": _Subcommand("campaigns:remove", "move a campaign to the trash folder", [_name]),
    "verify": _Subcommand(
        "campaigns:verify", "check a whole campaign for damage and forks", [_name, _verify]
    ),
    "host": _Subcommand("play:host", "serve the table over SSH", [_name, _host]),
}
