"""From an attempt to its dice, modifiers, target and duration."""

from collections.abc import Iterator

from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.rules import aid
from session_tui.rules.characters import Character
from session_tui.rules.circumstances import shifts
from session_tui.rules.rolls import (
    Attempt,
    Duration,
    Item,
    Plan,
    flat_modifiers,
    refuse_skill_words,
    total,
)
from session_tui.rules.systems.two_d6.options import BANE, BOON
from session_tui.rules.systems.two_d6.sheets import TwoD6Sheets
from session_tui.rules.systems.two_d6.tree import JOT
from session_tui.rules.terms import ABILITY, DIFFICULTY, Terms, find
from session_tui.rules.traveller import paces, worlds
from session_tui.rules.traveller.paces import PACE, TIME

DIE, KEPT = 6, 2


class Planner:
    def __init__(self, sheets: TwoD6Sheets) -> None:
        self.sheets = sheets
        self.tables = sheets.tables
        self.tree = sheets.tree

    def plan(self, attempt: Attempt) -> Plan:
        aid.refuse_second_try(attempt)
        who, terms, is_opposed = attempt.who, attempt.terms, attempt.form == "opposed"
        own, score = self._own(attempt)
        steps, harder = self.difficulty(attempt)
        flat = flat_modifiers(terms)
        luck = bool(find(terms, BOON)) - bool(find(terms, BANE))
        standing = total([*own, *(item for item in flat if item.source == "task")])
        return Plan(
            who.id,
            who.name,
            attempt.skill.title()
            if attempt.skill in self.tables.characteristics
            else attempt.skill,
            attempt.form,
            count=KEPT + abs(luck),
            sides=DIE,
            keep=KEPT * luck,
            difficulty=steps[0].label,
            steps=tuple(steps),
            modifiers=(*own, *harder, *self._pace(terms), *aid.modifiers(attempt), *flat),
            goal=total(steps),
            edge=score if is_opposed else standing,
            duration=self.duration(terms),
            veiled=who.npc,
        )

    def _own(self, attempt: Attempt) -> tuple[list[Item], int]:
        """The modifiers from the sheet, and the score behind them, which breaks a tie."""
        who, skill, named = attempt.who, attempt.skill, find(attempt.terms, ABILITY)
        if skill in self.tables.characteristics:
            refuse_skill_words(attempt, ABILITY)
            items, score = list[Item](), skill
        else:
            skill = self.tree.for_characteristic(skill, named.word) if named else skill
            items, serving = self._skill(who, skill)
            score = named.word if named else self.tree.characteristic(serving)
        if not score:
            return items, self.tables.usual_score
        now = self.sheets.current(who, score)
        label = f"{score.title()} {now}" if attempt.form == "opposed" else score.title()
        return [*items, Item(label, self.sheets.bonus(who, score))], now

    def _skill(self, who: Character, skill: str) -> tuple[list[Item], str]:
        """What the skill adds, and the narrowest name for what is rolled."""
        if skill == JOT:
            raise Refusal(f"{JOT} only eases a skill that is not held: name that skill.", word=JOT)
        level = self.tree.level(who, skill)
        if who.flat is not None and (level is None or (level.sibling and who.flat > 0)):
            return [Item("extra", who.flat)], skill
        if level is None:
            eased = min(who.skills.get(JOT, 0), -self.tables.unskilled)
            jot = [Item("JoT", eased)] if eased else []
            return [Item("unskilled", self.tables.unskilled), *jot], skill
        if level.source == skill:
            return [Item("skill", level.value)], skill
        is_narrower = skill in self.tree.ancestors(level.source)
        label = ("from " if level.sibling else "") + self.tree.short(level.source)
        return [Item(label, level.value)], level.source if is_narrower else skill

    def difficulty(self, attempt: Attempt) -> tuple[list[Item], list[Item]]:
        """The parts of the target, and the modifiers. Each edition has difficulty in one."""
        tables = self.tables
        levels = shifts(tables, attempt.terms).values()
        term = find(attempt.terms, DIFFICULTY)
        if term and term.word.endswith("+"):
            target, base = Item("", int(term.word[:-1])), []
        elif tables.target:
            rung = self._rung(attempt)
            target, base = Item(rung.label, tables.target), [rung] if rung.value else []
        else:
            target, base = self._rung(attempt), []
        sign = -1 if tables.target else 1
        harder = [Item(s.label, sign * s.value * tables.level, s.source) for s in levels]
        return ([target], [*base, *harder]) if tables.target else ([target, *harder], [])

    def _rung(self, attempt: Attempt) -> Item:
        term, ladder, why = find(attempt.terms, DIFFICULTY), self.tables.difficulties, ""
        word = term.word if term else self.tables.usual_difficulty
        if term and word == "law" and (bands := self.tables.law):
            law = int(term.value or worlds.reading(attempt.world, "law", word))
            word = max((name for name in bands if bands[name] <= law), key=bands.__getitem__)
            why = f" at law {law}"
        if not (name := names.exact(word, ladder)):
            raise names.unknown(word, ladder, "difficulty")
        return Item(name + why, ladder[name])

    def _pace(self, terms: Terms) -> Iterator[Item]:
        if term := find(terms, PACE):
            if term.word not in self.tables.paces:
                raise names.unknown(term.word, self.tables.paces, "pace")
            yield Item(term.word.replace("-", " "), self.tables.paces[term.word].modifier)

    def duration(self, terms: Terms) -> Duration | None:
        """1D times a row of the time chart. A task's `every=` is in that slot, and is no row."""
        term, pace, rows = find(terms, TIME), find(terms, PACE), self.tables.time_rows
        if not term or term.word != TIME:
            return None
        if not (row := names.exact(term.value, rows)):
            raise names.unknown(term.value, rows, "time row")
        at = rows.index(row) + (self.tables.paces[pace.word].rows if pace else 0)
        if not 0 <= at < len(rows):
            raise paces.off_the_chart(terms, row, f"{rows[0]} to {rows[-1]}")
        return Duration(0, self.tables.time[rows[at]], 1, DIE)
