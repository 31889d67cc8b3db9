"""From a named difficulty and its circumstances to a DC."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.circumstances import shifts
from session_tui.rules.rolls import Attempt, Item, total
from session_tui.rules.systems.t20.sheets import MASTERY
from session_tui.rules.systems.t20.tables import T20Tables
from session_tui.rules.terms import DIFFICULTY, Term, find
from session_tui.rules.traveller import worlds


class Rating(NamedTuple):
    name: str
    dc: int
    steps: tuple[Item, ...]


class Ladder:
    def __init__(self, tables: T20Tables, rungs: Mapping[str, int]) -> None:
        self.tables = tables
        self.rungs = dict(sorted(rungs.items(), key=lambda rung: rung[1]))

    def rate(self, attempt: Attempt) -> Rating:
        base = self._base(find(attempt.terms, DIFFICULTY))
        levels = [*self._technology(attempt), *self._law(attempt)]
        steps = [base, *(Item(s.label, s.value * self.tables.level, s.source) for s in levels)]
        if (dc := total(steps)) < 0:
            steps.append(Item("stops at 0", -dc))
            dc = 0
        return Rating(base.label if dc == base.value else self.name(dc), dc, tuple(steps))

    def name(self, dc: int) -> str:
        """The rung at a DC; past either end, `Hopeless +2`."""
        if rung := next((name for name, at in self.rungs.items() if at == dc), ""):
            return rung
        end, at = min(self.rungs.items(), key=lambda rung: abs(rung[1] - dc))
        levels, between = divmod(dc - at, self.tables.level)
        return "" if between else f"{end} {levels:+}"

    def _base(self, term: Term | None) -> Item:
        if term and term.word == "dc":
            return Item("", int(term.value))
        word = term.word if term else self.tables.usual_difficulty
        if not (rung := names.exact(word, self.rungs)):
            raise names.unknown(word, self.rungs, "difficulty")
        return Item(rung, self.rungs[rung])

    def _technology(self, attempt: Attempt) -> Iterator[Item]:
        """Every circumstance, with gear and missing tools capped if the job is done by hand."""
        found = shifts(self.tables, attempt.terms)
        if gear := self._gear(attempt):
            found["gear"] = gear
        yield from found.values()
        if by_hand := find(attempt.terms, "by-hand"):
            hindrance = total([found[word] for word in ("gear", "no-tools") if word in found])
            yield Item(
                "by hand", min(0, self.tables.technology.by_hand - hindrance), by_hand.source
            )

    def _gear(self, attempt: Attempt) -> Item | None:
        term, who = find(attempt.terms, "gear"), attempt.who
        masteries = [trait.value for trait in who.traits_of(MASTERY)]
        if term is None or (term.source == "scene" and not masteries):
            return None
        if not masteries:
            advice = f"Give one with: set {quoted(who.name)} tl=12"
            if who.npc and attempt.form == "round":
                advice = "A public task is priced without an NPC's own: say levels=+1 instead."
            raise Refusal(f"{who.name} has no tech mastery for 'gear'. {advice}", word="gear")
        gear = int(term.value or worlds.reading(attempt.world, "tech", "gear"))
        rule = self.tables.technology
        levels = min(
            (gear - tl) * rule.per_level_above if gear > tl else (tl - gear) // rule.levels_below
            for tl in masteries
        )
        return Item(f"TL {gear} gear", levels, term.source)

    def _law(self, attempt: Attempt) -> Iterator[Item]:
        for word, sign in (("law", 1), ("law-helps", -1)):
            if term := find(attempt.terms, word):
                law = int(term.value or worlds.reading(attempt.world, "law", word))
                levels = self.tables.law[min(law, len(self.tables.law) - 1)]
                yield Item(f"law {law}", sign * levels, term.source)
