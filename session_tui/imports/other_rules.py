"""Telling that a file of characters is for other rules than the campaign's."""

from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.imports.records import Record
from session_tui.rules import systems
from session_tui.rules.system import System


def refuse_other_rules(ours: System, records: list[Record]) -> None:
    """A file is for the rules that its scores fit best. Where they do not tell, its skills may.

    Editions that have the same scores take each other's files.
    """
    scores = {score for record in records for score in record.scores}
    skills = {skill.name for record in records for skill in record.skills}

    def scores_of(rules: System) -> set[str]:
        return set(rules.sheets.blank(0, "").scores)

    def misfit(rules: System) -> tuple[int, int]:
        return len(scores - scores_of(rules)), len(scores_of(rules) - scores)

    def known(rules: System) -> set[str]:
        spellings = {key(name) for name in rules.sheets.listed}
        return {skill for skill in skills if key(skill) in spellings}

    every = map(systems.system, systems.EDITIONS)
    for other in (rules for rules in every if scores_of(rules) != scores_of(ours)):
        if misfit(ours)[0] and misfit(other) < misfit(ours):
            extra = sorted(score.title() for score in scores - scores_of(ours))
            given = "UPPs" if any(record.upp for record in records) else listed(extra, "and")
            plays = f"the campaign plays {ours.tables.title}"
            raise Refusal(f"This file is for other rules: it gives {given}, and {plays}.")
        theirs = known(other) - known(ours)
        if not misfit(other)[0] and len(theirs) > max(1, len(known(ours) - known(other))):
            which = f"{listed(sorted(theirs), 'and', 3)} are {other.tables.title} skills"
            raise Refusal(f"This file is for other rules: {which}.")
