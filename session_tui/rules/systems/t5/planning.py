"""From an attempt to its dice, target and duration."""

from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Pending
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
from session_tui.rules.systems.t5.sheets import T5Sheets
from session_tui.rules.systems.t5.tables import MOST_DICE, Pace
from session_tui.rules.systems.t5.tree import JOT
from session_tui.rules.terms import ABILITY, DIFFICULTY, HELPERS, find, helper_skills, value_of
from session_tui.rules.traveller import paces

THIS_IS_HARD = "This Is Hard!"
_NORMAL = Pace(0, 0)


class Planner:
    def __init__(self, sheets: T5Sheets) -> None:
        self.sheets = sheets
        self.tables = sheets.tables
        self.tree = sheets.tree

    def plan(self, attempt: Attempt) -> Plan:
        who = attempt.who
        if attempt.skill in who.scores:
            assets, mastery = [self._alone(attempt)], None
        else:
            assets, mastery = self._assets(attempt)
        steps = self._dice(attempt, mastery)
        flat = flat_modifiers(attempt.terms)
        uncertain = value_of(attempt.terms, "uncertain")
        return Plan(
            who.id,
            who.name,
            attempt.skill.title() if mastery is None else attempt.skill,
            attempt.form,
            count=total(steps),
            sides=6,
            difficulty=steps[0].label,
            steps=tuple(steps),
            modifiers=(*assets, *flat),
            goal=total([*assets, *flat]),
            edge=total([*assets, *(item for item in flat if item.source == "task")]),
            hidden=min(total(steps), uncertain + self._pace(attempt).hidden) if uncertain else 0,
            duration=self.duration(attempt),
            veiled=any(character.npc for character in (who, *attempt.helpers)),
            helpers=tuple(helper.id for helper in attempt.helpers),
        )

    def _alone(self, attempt: Attempt) -> Item:
        refuse_skill_words(attempt, ABILITY, HELPERS, "using")
        return Item(attempt.skill.title(), self.sheets.current(attempt.who, attempt.skill))

    def _assets(self, attempt: Attempt) -> tuple[list[Item], int]:
        """The parts of the target, and the levels that count against This Is Hard!"""
        who, skill = attempt.who, attempt.skill
        if skill == JOT:
            raise Refusal(
                "JOT only stands in for other skills: name the one it replaces.", word=JOT
            )
        score = find(attempt.terms, ABILITY)
        items = [
            Item(score.word.title(), self.sheets.current(who, score.word))
            if score
            else Item("base", self.tables.usual_score)
        ]
        levels = [Item(*held) for held in self.tree.held(who, skill).items()]
        if not levels:
            items.append(self._stand_in(attempt))
        if using := find(attempt.terms, "using"):
            held = {name: name for name in self.tree.specialised(who)}
            noun = f"specialised knowledge on {who.name}'s sheet called"
            knowledge = names.choose(using.value, held, noun)
            if knowledge == skill:
                raise Refusal(f"{knowledge} counts once; drop 'using'.", word="using")
            levels.append(Item(knowledge, who.skills[knowledge]))
        named = helper_skills(attempt.terms)
        for helper in attempt.helpers:
            theirs = self.tree.held(helper, named.get(helper.id) or skill)
            levels.append(Item(helper.name, sum(theirs.values())))
        return [*items, *levels], total(levels) + who.skills.get(JOT, 0)

    def _stand_in(self, attempt: Attempt) -> Item:
        who, skill = attempt.who, attempt.skill
        if JOT in who.skills:
            return Item("JOT stands in", max(0, who.skills[JOT] - self.tables.jot_penalty))
        if self.tree.is_default(skill):
            return Item("default", 0)
        if find(attempt.terms, "untrained"):
            return Item("untrained", 0)
        advice = "The referee may add 'untrained'."
        raise Refusal(
            f"{who.name} lacks {skill}, and has no JOT. {advice}", word=skill, add="untrained"
        )

    def rated(self, attempt: Attempt) -> list[Item]:
        """The difficulty's dice and the circumstances."""
        term = find(attempt.terms, DIFFICULTY)
        word = term.word if term else self.tables.usual_difficulty
        if name := names.exact(word, self.tables.difficulties):
            base = Item(name, self.tables.difficulties[name])
        elif word[:-1].isdecimal():
            base = Item("", int(word[:-1]))
        else:
            raise names.unknown(word, self.tables.difficulties, "difficulty")
        return [base, *shifts(self.tables, attempt.terms).values()]

    def practice(self, attempt: Attempt) -> Pending | None:
        """The earlier practice that serves this attempt."""
        if attempt.form == "practice":
            return None
        dice = total(self.rated(attempt))
        return next(
            (b for b in attempt.pending if b.name == attempt.skill and b.value >= dice), None
        )

    def _dice(self, attempt: Attempt, mastery: int | None) -> list[Item]:
        steps = self.rated(attempt)
        if pace := find(attempt.terms, paces.PACE):
            steps.append(Item(pace.word.replace("-", " "), self._pace(attempt).dice, pace.source))
        if self.practice(attempt):
            steps.append(Item("practice", -1))
        if total(steps) < 1:
            steps.append(Item("at least one die", 1 - total(steps)))
        if mastery is not None and total(steps) > mastery:
            steps.append(Item(THIS_IS_HARD, 1))
        if total(steps) > MOST_DICE:
            raise Refusal(f"That comes to {total(steps)} dice; a task has at most {MOST_DICE}.")
        return steps

    def _pace(self, attempt: Attempt) -> Pace:
        term = find(attempt.terms, paces.PACE)
        return self.tables.paces.get(term.word, _NORMAL) if term else _NORMAL

    def duration(self, attempt: Attempt) -> Duration | None:
        row = value_of(attempt.terms, paces.TIME)
        if row is None and attempt.form != "round":
            return None
        row = self.tables.usual_time if row is None else row
        if chart := self.tables.time.get(str(row + self._pace(attempt).rows)):
            return chart.duration
        raise paces.off_the_chart(attempt.terms, f"row {row}", f"0 to {len(self.tables.time) - 1}")
