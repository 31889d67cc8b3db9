"""The sentences of a recap."""

from enum import Enum
from typing import NamedTuple

from session_tui.common.prose import Line


class Kind(Enum):
    """What a sentence tells of. Where room is short, those listed last are the first to go."""

    BALANCE = "balance"
    OUTCOME = "outcome"
    THREAD = "open thread"
    NOTE = "note"
    MEETING = "meeting"
    WOUND = "wound"
    MONEY = "list of payments"
    MOMENT = "notable roll"

    @property
    def plural(self) -> str:
        return "lists of payments" if self is Kind.MONEY else f"{self.value}s"


class Item(NamedTuple):
    """One thing that a recap tells."""

    kind: Kind
    text: str
    secret: bool = False
    task: int = 0
    """The id of the task that it tells of, for a chart."""

    @property
    def line(self) -> Line:
        return [("◆ " * self.secret, "secret"), (self.text, "")]


class Section(NamedTuple):
    heading: str
    items: list[Item]


def sentence(text: str, remark: str = "") -> str:
    """The text with a full stop, unless it ends in a mark of its own."""
    text = with_remark(text, remark)
    return f"{text}." if text.rstrip(")\"'”’")[-1:].isalnum() else text


def with_remark(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


def how_often(count: int) -> str:
    return {1: "", 2: "twice"}.get(count, f"{count:,} times")
