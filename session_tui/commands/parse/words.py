"""Splitting a line into words and a remark."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Unfinished
from session_tui.common.text import excerpt

LONGEST_LINE = 10_000
LIKE_SECRET = ("secret", "secretly", "hidden", "private", "privately", "blind", "gm")
"""Words that may be meant to keep a thing from the players, and so are never taken for a label."""

SIGNED = lazy_pattern(r"(?:dm)?([+\-−–][0-9]+)(?::(.*))?", re.IGNORECASE)
"""A modifier, with any label."""

_QUOTED = r""""(?:[^"]|"")*+"|“[^”]*+”|(?<![^\s=:])['‘][^"]*?['’](?=\s|$|-[0-9])"""
_WORD = lazy_pattern(rf"""\s*((?!#(?![0-9]))(?:{_QUOTED}|[^\s"“])++)(?!["“])""")
_QUOTES = lazy_pattern(_QUOTED)
_ONE_WORD = lazy_pattern(
    r"""[+\-−–] \0 [0-9].*          # + 2
      | [^=]* \0 [+-]?=.*           # dc = 18, Kara += 5
      | .*= \0 [+\-−]?[0-9][^=]*    # dc= 18
      | .*=.*, \0 [0-9][0-9,]*      # dice=3, 4
    """,
    re.VERBOSE,
)
"""Two words, with a NUL between them, that were meant as one."""


class Word(NamedTuple):
    """A word without its quotes, and where in the line it stands."""

    text: str
    start: int = 0
    end: int = 0
    quoted: bool = False
    """Whether it begins with a quote, which stops it from being a keyword."""

    def is_keyword(self, *keywords: str) -> bool:
        return not self.quoted and self.text.lower().rstrip(".,") in keywords


def unbracketed(word: Word) -> Word:
    """The word without the brackets that rulebooks put around it, as in `Mechanic (EDU)`.

    A signed number is left as it is, since in `Difficult (-2)` it would count twice.
    """
    inner = None if word.quoted else re.fullmatch(r"\((\w[^()]*)\)", word.text)
    return word._replace(text=inner[1]) if inner else word


class Split(NamedTuple):
    """A line in its parts."""

    words: tuple[Word, ...]
    remark: str = ""
    unclosed: str = ""
    """The text from a quote that is never closed."""

    def check_quotes(self) -> None:
        if self.unclosed:
            raise Unfinished(f"The quote in {excerpt(self.unclosed)} is never closed.", add='"')


def scan(line: str, at: int = 0) -> Iterator[Word]:
    """The words up to a remark or an unclosed quote. `#12` is a word, and starts no remark."""
    while found := _WORD.match(line, at):
        text = _QUOTES.sub(lambda quote: quote[0][1:-1].replace('""', '"'), found[1])
        yield Word(text, found.start(1), at := found.end(), bool(_QUOTES.match(found[1])))


@lru_cache(maxsize=16)
def split(line: str, at: int) -> Split:
    """The line from an offset on, without the spaces that people put inside a word."""
    words: list[Word] = []
    for word in scan(line, at):
        if words and not word.quoted and _ONE_WORD.fullmatch(f"{words[-1].text}\0{word.text}"):
            words[-1] = words[-1]._replace(text=words[-1].text + word.text, end=word.end)
        else:
            words.append(word)
    rest = line[words[-1].end if words else at :].strip()
    if rest.startswith("#"):
        return Split(tuple(words), remark=rest[1:].strip())
    return Split(tuple(words), unclosed=rest)
