"""Splitting a line into words, and taking them one by one."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt

LONGEST_LINE = 10_000

_QUOTED = r""""(?:[^"]|"")*+"|“[^”]*+”|(?<![^\s=:])['‘][^"]*?['’](?=\s|$|-[0-9])"""
_WORD = re.compile(rf"""(?:{_QUOTED}|[^\s"“])++""")
_QUOTES = re.compile(_QUOTED)
_SPACE = re.compile(r"\s*")


class Word(NamedTuple):
    text: str
    start: int = 0
    end: int = 0
    quoted: bool = False
    """Whether it begins with a quote, which stops it from being a keyword."""

    def is_keyword(self, keyword: str) -> bool:
        return not self.quoted and self.text.lower() == keyword


def scan(line: str, at: int = 0) -> Iterator[Word]:
    """The words up to a remark."""
    while (at := _skip(line, at)) < len(line) and line[at] != "#":
        found = _WORD.match(line, at)
        if not found or line[found.end() : found.end() + 1] in ('"', "“"):
            raise Unfinished(f"The quote in {excerpt(line[at:])} is never closed.")
        text = _QUOTES.sub(lambda quote: quote[0][1:-1].replace('""', '"'), found[0])
        yield Word(text, at, found.end(), bool(_QUOTES.match(found[0])))
        at = found.end()


def _skip(line: str, at: int) -> int:
    space = _SPACE.match(line, at)
    return space.end() if space else at


class Words:
    """The words after a verb."""

    def __init__(self, words: Iterable[Word] = ()) -> None:
        self._words = list(words)[::-1]

    def __bool__(self) -> bool:
        return bool(self._words)

    def __iter__(self) -> Iterator[Word]:
        """Takes each word as it goes."""
        while self._words:
            yield self._words.pop()

    def peek(self) -> Word | None:
        return self._words[-1] if self._words else None

    def take(self, question: str) -> Word:
        if not self._words:
            raise Unfinished(question)
        return self._words.pop()

    def after(self, keyword: str, question: str) -> Word | None:
        """Takes a keyword and the word that follows it, wherever they stand."""
        for at in reversed(range(len(self._words))):
            if self._words[at].is_keyword(keyword):
                if not at:
                    raise Unfinished(question)
                del self._words[at]
                return self._words.pop(at - 1)
        return None

    def split(self, keyword: str) -> list["Words"]:
        groups: list[list[Word]] = [[]]
        for word in self:
            groups.append([]) if word.is_keyword(keyword) else groups[-1].append(word)
        return [Words(group) for group in groups]

    def texts(self) -> list[str]:
        return [word.text for word in self]

    def finish(self) -> None:
        if word := self.peek():
            raise Refusal(
                f"'{excerpt(word.text)}' is left over; end the line before it.", word=word.text
            )
