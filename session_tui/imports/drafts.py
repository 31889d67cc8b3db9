"""Characters as a file describes them, before the rules have looked at them."""

from dataclasses import dataclass, field

from session_tui.common.refusal import Refusal

MOST_CHARACTERS = 1000
TOO_MANY = f"A file may hold at most {MOST_CHARACTERS:,} characters."
TELLING = {"upp", "end", "con", "wis", "cha"}
"""The fields that show which rules a file is for."""


@dataclass
class Draft:
    name: str
    where: str
    """Its place in the file, for messages."""
    fields: dict[str, str] = field(default_factory=dict)
    skills: dict[str, str] = field(default_factory=dict)
    feats: list[tuple[str, str, str]] = field(default_factory=list)
    wounds: dict[str, str] | None = None
    """None where the file does not speak of them."""
    home: str = ""


@dataclass
class Reading:
    kind: str
    drafts: list[Draft] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """What was left out or mended, and why."""

    def add(self, draft: Draft) -> None:
        if len(self.drafts) == MOST_CHARACTERS:
            raise Refusal(TOO_MANY)
        self.drafts.append(draft)
