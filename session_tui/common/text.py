"""The gate for users' text, and the forms in which it is compared."""

import re
import unicodedata
from functools import lru_cache

KEYWORDS = ("vs", "versus", "for", "drop", "secret")
"""The words that shape a line, and so must be quoted to be a name."""

_BREAKS = re.compile("[\t\n\r\x0b\x0c\u2028\u2029]")
_SEQUENCE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_LIGATURES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_JOINERS = re.compile(r"""[\s\-_/.,"“”]+""")


def without_colour(text: str) -> str:
    """Without the control sequences that a terminal's output carries."""
    return _SEQUENCE.sub("", text)


def clean(text: str) -> str:
    """One line, without control, escape or bidi-override characters."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", without_colour(text)))


def fold(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LIGATURES)


@lru_cache(maxsize=4096)
def parts(name: str) -> tuple[str, ...]:
    """The folded words of a name."""
    return tuple(filter(None, _JOINERS.split(fold(name).replace("'", ""))))


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What all spellings of a name share: `Vacc Suit`, `vaccsuit` and `vacc-suit`."""
    return "".join(parts(name))


def excerpt(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    """The text as one word of a command line."""
    if re.fullmatch(r"\w(?:[\w/+,'’-]*\w)?", text) and key(text) not in KEYWORDS:
        return text
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def keys_of(name: str) -> tuple[str, ...]:
    """The keys by which a name is said in full: the whole of it, and each of its words."""
    return key(name), *parts(name)
