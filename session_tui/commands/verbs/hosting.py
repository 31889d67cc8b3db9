"""`host`: serving the table over SSH from the app."""

from collections.abc import Iterable
from contextlib import suppress

from session_tui.campaign.view import View
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs.help import AppCommand
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.rules.value import number

_PORT = lazy_pattern(r"(?:port=)?(?P<port>[0-9]+)|(?P<address>[0-9.]+|localhost):(?P<after>[0-9]+)")


@verb(
    "host",
    "[ADDRESS] [PORT] | stop",
    "Serve the table over SSH, or show how to join it",
    Group.APP,
    in_app=True,
    alone=True,
    local=True,
)
class Host(AppCommand, frozen=True):
    address: str = ""
    port: int | None = None
    stop: bool = False

    @classmethod
    def parse(cls, parser: Parser) -> "Host":
        if parser.accept("stop"):
            return cls(stop=True)
        addresses: list[str] = []
        ports: list[str] = []
        while parser:
            word = parser.take("").text.lower()
            if found := _PORT.fullmatch(word):
                addresses += filter(None, [found["address"]])
                ports.append(found["port"] or found["after"])
            elif word != "port" or not parser:
                addresses.append(word)
        if addresses[1:] or ports[1:]:
            raise Refusal("A host has one address and one port, as in: host 0.0.0.0 2222")
        return cls(
            address=_address(addresses[0]) if addresses else "",
            port=number(ports[0], "A port", 0, 2**16 - 1) if ports else None,
        )

    def words(self, view: View) -> Iterable[str]:
        port = "" if self.port is None else str(self.port)
        return ["stop"] if self.stop else [self.address, port]

    def run(self, context: Context) -> None:
        raise Refusal("'host' works at the app's prompt. In a shell, use: session-tui host NAME")


def _address(word: str) -> str:
    """No name but `localhost` is taken, so that a slip of the hand is never looked up."""
    from ipaddress import ip_address

    with suppress(ValueError):
        return str(ip_address("127.0.0.1" if word == "localhost" else word))
    raise Refusal(
        f"'{excerpt(word)}' is not an address, a port or 'stop'. "
        "To let other machines in: host 0.0.0.0",
        word=word,
        offers=["stop"],
    )
