"""Aid that a helper rolls beforehand, and that waits for the next roll of the one they help."""

from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Pending
from session_tui.rules.rolls import Attempt, Item

AID = "aid"


def modifiers(attempt: Attempt) -> list[Item]:
    """A check of the whole party is not the roll that was helped."""
    given = [] if attempt.form == "party" else [p for p in attempt.pending if p.kind == AID]
    return [Item(f"aid from {each.name}", each.value) for each in given if each.value]


def unspent(attempt: Attempt) -> tuple[Pending, ...]:
    return attempt.pending if attempt.form == "party" else ()


def refuse_second_try(attempt: Attempt) -> None:
    who, aided = attempt.who, attempt.aided
    if aided and any((p.kind, p.helper) == (attempt.form, who.id) for p in aided.pending):
        raise Refusal(f"{who.name} has had one try to {attempt.form} for {aided.who.name}.")
