"""From an attempt to its modifiers and its DC."""

from session_tui.common.refusal import Refusal
from session_tui.rules import aid
from session_tui.rules.rolls import (
    Attempt,
    Plan,
    flat_modifiers,
    refuse_skill_words,
    total,
)
from session_tui.rules.systems.t20.difficulty import Ladder, Rating
from session_tui.rules.systems.t20.sheets import T20Sheets
from session_tui.rules.terms import ABILITY, DIFFICULTY, find

DIE = 20


class Planner:
    def __init__(self, sheets: T20Sheets, ladder: Ladder) -> None:
        self.sheets = sheets
        self.tables = sheets.tables
        self.ladder = ladder

    def plan(self, attempt: Attempt) -> Plan:
        who, skill = attempt.who, attempt.skill
        self._allow(attempt)
        ability = find(attempt.terms, ABILITY)
        own = list(self.sheets.own_modifiers(who, skill, ability.word if ability else ""))
        flat = flat_modifiers(attempt.terms)
        modifiers = tuple(item for item in (*own, *aid.modifiers(attempt), *flat) if item.value)
        standing = total([*own, *(item for item in flat if item.source == "task")])
        rating = self._rating(attempt)
        fixed = self._taken(attempt)
        return Plan(
            who.id,
            who.name,
            skill.title() if skill in who.scores else skill,
            attempt.form,
            count=0 if fixed else 1,
            sides=DIE,
            fixed=fixed,
            difficulty=rating.name if rating else "",
            steps=rating.steps if rating else (),
            modifiers=modifiers,
            goal=rating.dc if rating else None,
            edge=total(modifiers) if attempt.form == "opposed" else standing,
            veiled=who.npc
            or bool(attempt.form == "lead" and attempt.aided and attempt.aided.who.npc),
        )

    def _allow(self, attempt: Attempt) -> None:
        who, skill = attempt.who, attempt.skill
        rule = self.sheets.rule(skill)
        unskilled = skill not in who.skills and who.flat is None
        if rule and rule.trained and unskilled and not find(attempt.terms, "untrained"):
            advice = "The referee may add 'untrained'."
            raise Refusal(
                f"{who.name} lacks {skill}, which is trained-only. {advice}",
                word=skill,
                add="untrained",
            )
        if skill in who.scores:
            refuse_skill_words(attempt, ABILITY)
        aid.refuse_second_try(attempt)

    def _taken(self, attempt: Attempt) -> int:
        if not (take := find(attempt.terms, "take")):
            return 0
        for term in attempt.terms:
            if (rule := self.tables.circumstances.get(term.slot)) and rule.group == "fire":
                raise Refusal(f"Nobody can {take.word} under fire ({term.word}).", word=take.word)
        return int(take.word.removeprefix("take"))

    def _rating(self, attempt: Attempt) -> Rating | None:
        if attempt.form == "opposed":
            return None
        if attempt.goal is not None:
            return Rating(self.ladder.name(attempt.goal), attempt.goal, attempt.steps)
        if attempt.aided is None:
            return self.ladder.rate(attempt)
        if attempt.form == "aid":
            led = any(each.for_helpers and each.value for each in attempt.aided.pending)
            return (
                Rating("led", self.tables.aid.led_dc, ())
                if led
                else Rating("", self.tables.aid.dc, ())
            )
        if not find(attempt.aided.terms, DIFFICULTY):
            whose = f"{attempt.aided.who.name} has no one running task to take it from"
            raise Refusal(
                f"Name the difficulty, such as difficult or dc=20: {whose}.", add="difficult"
            )
        return self.ladder.rate(attempt.aided)
