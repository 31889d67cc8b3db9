"""Completing a word. The parser says what could stand there, so only that is offered."""

from typing import NamedTuple

from session_tui.client.client import Client
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.text import key, quoted

_LAST_WORD = lazy_pattern(r'(?P<field>[\w-]+=)?(?P<word>"[^"]*|[^\s"=]*)$')


class Completion(NamedTuple):
    """The ways to finish the last word of a line."""

    head: str = ""
    """The line up to the word."""
    word: str = ""
    offers: tuple[str, ...] = ()

    def line(self, offer: str) -> str:
        """The line with an offer taken. One that ends in `=` or `-` still wants its value."""
        if offer[-1] in "=-":
            return self.head + (offer[:-1] if " " not in offer else quoted(offer[:-1])) + offer[-1]
        return f"{self.head}{quoted(offer)} "


def complete(client: Client, line: str) -> Completion:
    start = line.rfind('"') if line.count('"') % 2 else line.rfind(" ") + 1
    if not (last := _LAST_WORD.fullmatch(line, start)):
        return Completion()
    head, word = line[: last.start("word")], last["word"].lstrip('"')
    reading = client.read(head)
    if reading.remark or (word and not key(word)):
        return Completion()
    offers = [offer for offer in reading.offers if names.begins(word, offer)]
    offers.sort(key=lambda offer: key(offer) != key(word))
    return Completion(head, word, tuple(offers))
