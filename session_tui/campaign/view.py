"""One seat's view of the table: the state that it may see, read through the rules."""

from functools import cached_property

from msgspec.structs import replace

from session_tui.campaign.state import State
from session_tui.campaign.visibility import public_state
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character
from session_tui.rules.forecast import HORIZON, STANDSTILL, Forecast, Racer, forecast
from session_tui.rules.rolls import Attempt, Plan
from session_tui.rules.system import Notation, System
from session_tui.rules.tasks import Price, Side, Task
from session_tui.rules.terms import HIGHEST_TARGET, Lasting, Term, Terms, find

HELPERS = "with"
"""The slot of the word that names helpers; its value is their ids."""
_ALLOWED = Term("untrained", "untrained")


def lasting(terms: Terms, lasts: Lasting) -> Terms:
    return tuple(replace(term, lasts=lasts) for term in terms)


class View:
    def __init__(self, rules: System, notation: Notation, state: State, *, referee: bool) -> None:
        self.rules = rules
        self.notation = notation
        self.referee = referee
        self.state = state if referee else public_state(state)
        self._chosen: dict[str, int] = {}
        self._forecasts: dict[Task, Forecast | None] = {}

    @cached_property
    def cast(self) -> list[Character]:
        """The party first, then the NPCs."""
        return sorted(self.state.characters.values(), key=lambda who: (who.npc, who.place))

    @cached_property
    def party(self) -> list[Character]:
        return [who for who in self.cast if not who.npc]

    @cached_property
    def tasks(self) -> list[Task]:
        return sorted(self.state.tasks.values(), key=lambda task: task.place)

    @cached_property
    def _cast_ids(self) -> dict[str, int]:
        return {who.name: who.id for who in self.cast}

    def character(self, word: str) -> Character:
        """Remembered, since a line is read again at each key and the cast may be large."""
        if word not in self._chosen:
            self._chosen[word] = names.choose(word, self._cast_ids, "character")
        return self.state.characters[self._chosen[word]]

    def task(self, word: str) -> Task:
        """A live task comes before one that has ended."""
        ids = {task.name: task.id for task in self.tasks}
        live = {task.id for task in self.tasks if task.live}
        return self.state.tasks[names.choose(word, ids, "task", live)]

    def character_or_task(self, word: str) -> Character | Task:
        ids = self._cast_ids | {task.name: task.id for task in self.tasks}
        current = {*self.state.characters, *(task.id for task in self.tasks if task.live)}
        chosen = names.choose(word, ids, "character or task", current)
        return self.state.characters.get(chosen) or self.state.tasks[chosen]

    def scene(self, who: int | None) -> Terms:
        """A character's own words come last, and so outrank everyone's."""
        scene = self.state.scene
        return tuple(
            i.term for whose in dict.fromkeys((None, who)) for i in scene if i.who == whose
        )

    def helpers(self, terms: Terms) -> tuple[Character, ...]:
        ids = term.value.split(",") if (term := find(terms, HELPERS)) else []
        return tuple(who for i in ids if (who := self.state.characters.get(int(i))))

    def attempt(
        self, form: str, who: Character, skill: str, terms: Terms, *, secret: bool = False
    ) -> Attempt:
        """A secret attempt goes without the roller's boons, since using them would show."""
        return Attempt(
            form,
            who,
            skill,
            (*self.scene(who.id), *terms),
            () if secret else self.state.boons.get(who.id, ()),
            self.helpers(terms),
            self.state.world,
        )

    def side_attempt(self, task: Task, side: Side, terms: Terms = ()) -> Attempt:
        """Who could start a task may go on with it, even if the skill has since left the sheet."""
        if not (who := self.state.characters.get(side.id)):
            raise Refusal(f"{side.name}, a side of {task.name}, is no longer at the table.")
        standing = lasting((*task.terms, *side.terms, _ALLOWED), "task")
        attempt = self.attempt("round", who, side.skill, (*standing, *terms), secret=task.secret)
        return replace(attempt, dc=task.dc, steps=task.public_steps)

    def side_plan(self, task: Task, side: Side) -> Plan | None:
        if side.veiled and not self.referee:
            return None
        try:
            return self.rules.plan(self.side_attempt(task, side))
        except Refusal:
            return None

    def price(self, task: Task, dc: int | None = None) -> Price:
        """What the task's words come to under today's scene, or at a DC that is already fixed."""
        return self.rules.price(replace(self.side_attempt(task, task.sides[0]), dc=dc))

    def stale_dc(self, task: Task) -> int | None:
        """The DC that the task would have today, if that is not the one it has."""
        if not (self.referee and task.live and task.dc is not None):
            return None
        try:
            dc = self.price(task).dc
        except Refusal:
            return None
        return dc if dc != task.dc else None

    def forecast(self, task: Task) -> Forecast | None:
        """None if the seat may not know it, or if there is none to be had."""
        if task not in self._forecasts:
            self._forecasts[task] = self._forecast(task)
        return self._forecasts[task]

    def _forecast(self, task: Task) -> Forecast | None:
        if task.veiled and not self.referee:
            return None
        if not task.live:
            chances = tuple(float(side.name == task.winner) for side in task.sides)
            return Forecast(chances, None if task.status == "abandoned" else 0.0)
        try:
            racers = tuple(self._racer(task, side) for side in task.sides)
        except Refusal:
            return None
        return forecast(racers, task.target, task.limit and task.limit - task.round)

    def target_for(self, task: Task, rounds: float) -> int:
        """The target at which the expected number of rounds to go is nearest to this."""
        lead = max(side.total for side in task.sides)
        misses: dict[int, float] = {}
        target = lead + 1
        while target not in misses and len(misses) < 16:
            outlook = self.forecast(replace(task, target=target, limit=None, status="running"))
            expected = outlook.rounds if outlook and outlook.rounds else 2.0 * HORIZON
            misses[target] = abs(expected - rounds)
            guess = lead + round((target - lead) * rounds / expected)
            nudged = target + (1 if expected < rounds else -1)
            target = min(max(nudged if guess == target else guess, lead + 1), HIGHEST_TARGET)
        return min(misses, key=lambda target: (round(misses[target], 6), -target))

    def _racer(self, task: Task, side: Side) -> Racer:
        attempt = self.side_attempt(task, side)
        plan = self.rules.plan(attempt)
        first = later = self.rules.gains(plan)
        if attempt.boons:
            later = self.rules.gains(self.rules.plan(replace(attempt, boons=())))
        if side.rolled:
            return Racer(side.total, plan.edge, (STANDSTILL, first), later)
        return Racer(side.total, plan.edge, (first,), later)
