"""The sentences of a recap."""

from enum import Enum
from typing import NamedTuple

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Kind(Enum):
    """What a sentence tells of. Where room is short, those listed last are the first to go."""

    BALANCE = "balance"
    OUTCOME = "outcome"
    THREAD = "open thread"
    NOTE = "note"
    MEETING = "meeting"
    WOUND = "wound"
    MONEY = "money list"
    MOMENT = "notable roll"


class Item(NamedTuple):
    """One thing that a recap tells."""

    kind: Kind
    text: str
    secret: bool = False
    task: int = 0
    """The id of the task that it tells of, for a chart."""
    aside: str = ""
    """What only the referee knows of something that is no secret."""

    @property
    def marked(self) -> str:
        """The whole of it, with a mark before what is the referee's alone."""
        text = f"◆ {self.text}" if self.secret else self.text
        return f"{text} (◆ {self.aside})" if self.aside else text


class Section(NamedTuple):
    heading: str
    items: list[Item]


def sentence(text: str, remark: str = "") -> str:
    """The text with a full stop, unless it ends in a mark of its own."""
    is_open = remark or text.rstrip(")\"'”’")[-1:].isalnum()
    return with_remark(text, remark) + ("." if is_open else "")


def with_remark(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


def in_words(count: int) -> str:
    return _NUMBERS[count - 1] if 1 <= count <= len(_NUMBERS) else f"{count:,}"


def rounds(count: int) -> str:
    return "one round" if count == 1 else f"{in_words(count)} rounds"


def capitalised(text: str) -> str:
    """For a sentence that may begin with a count of a group. A name stays as it is spelt."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first in ("a", "an", *_NUMBERS) else text
