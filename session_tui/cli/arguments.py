"""What the program can be asked to do."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path

from session_tui.common.shipped import SYSTEMS, USUAL_ADDRESS, USUAL_PORT, USUAL_SYSTEM
from session_tui.exports import FORMATS

RECAP_FORMATS = ("text", "md", "html")


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="session-tui",
        description="A tracker for a Traveller referee. Alone, it opens the last campaign used.",
        epilog="Campaigns live under $SESSION_TUI_HOME, or else in your user data folder.",
    )
    top.set_defaults(run="play:resume")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, run: str, help: str, *, named: bool = True, seat: bool = False
    ) -> ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help[0].upper() + help[1:] + ".")
        sub.set_defaults(run=run)
        if named:
            sub.add_argument("name", metavar="NAME", help="the campaign")
        if seat:
            sub.add_argument("--as", dest="who", metavar="WHO", help="as this character's player")
        return sub

    _rules(command("demo", "play:demo", "try the app on a throwaway campaign", named=False))
    _new(command("new", "campaigns:new", "make a campaign"))
    play = command("open", "play:open_", "play a campaign", seat=True)
    play.add_argument("--confined", action="store_true", help="with no way to this machine's files")
    play.add_argument("--invited", metavar="USER", help=SUPPRESS)
    command("list", "campaigns:list_", "list the campaigns", named=False)
    _do(command("do", "do:do", "run command lines without the app", seat=True))
    _log(command("log", "reading:log", "print, search or export the log", seat=True))
    _recap(command("recap", "reading:recap", "write a game session's recap, to post", seat=True))
    _output(command("ledger", "reading:ledger", "write every account's lines as CSV", seat=True))
    stats = command("stats", "reading:stats", "print statistics of the rolls", seat=True)
    stats.add_argument("--session", type=int, metavar="N", help="only this game session")
    command("review", "play:review", "look back over past sessions", seat=True)
    bring = command(
        "import", "importing:import_", "read characters, a sector or an adventure from a file"
    )
    bring.add_argument("file", type=Path, metavar="FILE", help="or - for standard input")
    bring.add_argument("--npc", action="store_true", help="bring the characters in as NPCs")
    _output(command("export", "reading:party", "write the party as CSV"))
    command("rules", "campaigns:rules", "start the campaign's house rules, or check them")
    rename = command("rename", "campaigns:rename", "give a campaign another name")
    rename.add_argument("new", metavar="NEW")
    command("remove", "campaigns:remove", "move a campaign to the trash folder")
    verify = command("verify", "campaigns:verify", "check a whole campaign for damage and forks")
    verify.add_argument(
        "--copy-to", metavar="NEW", help="copy all that is intact to a new campaign for each branch"
    )
    _host(command("host", "play:host", "serve the table over SSH"))
    return top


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
