"""One seat's view of the table: the state that it may see, read through the rules."""

from functools import cached_property

from msgspec.structs import replace

from session_tui.campaign.state import State
from session_tui.campaign.visibility import public_state
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.forecast import HORIZON, STANDSTILL, Forecast, Racer, forecast
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Attempt, Plan
from session_tui.rules.system import System
from session_tui.rules.tasks import Price, Side, Task
from session_tui.rules.terms import (
    DIFFICULTY,
    HIGHEST_TARGET,
    MODIFIER,
    Term,
    Terms,
    from_source,
    helper_ids,
)

_ALLOWED = Term("untrained", "untrained")


class View:
    """The table as one seat may see it, with all that the rules make of it: plans and forecasts."""

    def __init__(self, rules: System, notation: Notation, state: State, *, referee: bool) -> None:
        self.rules = rules
        self.notation = notation
        self.referee = referee
        self.state = state if referee else public_state(state)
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
    def cast_ids(self) -> dict[str, int]:
        return {who.name: who.id for who in self.cast}

    def name(self, identity: int) -> str:
        """Of a character or a task."""
        if not (thing := self.state.characters.get(identity) or self.state.tasks.get(identity)):
            raise Refusal("Someone or something in that line is no longer at the table.")
        return thing.name

    def due(self) -> list[Task]:
        """The running tasks with the shortest round. Secret ones have no say in which that is."""
        running = [task for task in self.tasks if task.status == "running"]
        public = [task for task in running if not task.secret]
        shortest = min((task.every for task in public or running), default=0)
        return [task for task in running if task.every <= shortest]

    def awaiting(self, who: int | None) -> list[Task]:
        """The running tasks in which a character has yet to roll."""
        running = (task for task in self.tasks if task.status == "running")
        return [task for task in running if any(side.id == who for side in task.waiting)]

    def is_withdrawn(self, term: Term) -> bool:
        """Whether a word that the scene or a task still holds has since left the house rules."""
        return term.slot not in (MODIFIER, DIFFICULTY) and term.word not in self.rules.options

    def scene(self, who: int | None) -> Terms:
        """A character's own words come last, and so outrank everyone's."""
        scene = self.state.scene
        own = [item.term for item in scene if item.who == who and who is not None]
        return (*(item.term for item in scene if item.who is None), *own)

    def helpers(self, terms: Terms) -> tuple[Character, ...]:
        return tuple(who for i in helper_ids(terms) if (who := self.state.characters.get(i)))

    def attempt(
        self, form: str, who: Character, skill: str, terms: Terms, *, secret: bool = False
    ) -> Attempt:
        """A secret attempt goes without what is pending, since using that up would show."""
        return Attempt(
            form,
            who,
            skill,
            tuple(term for term in (*self.scene(who.id), *terms) if not self.is_withdrawn(term)),
            () if secret else self.state.pending.get(who.id, ()),
            self.helpers(terms),
            self.state.world,
        )

    def side_attempt(self, task: Task, side: Side, terms: Terms = ()) -> Attempt:
        """Who could start a task may go on with it, even if the skill has since left the sheet."""
        if not (who := self.state.characters.get(side.id)):
            advice = f" To end it: abandon {quoted(task.name)}" if task.live else ""
            raise Refusal(f"{side.name}, a side of {task.name}, has left the table.{advice}")
        standing = from_source((*task.terms, *side.terms, _ALLOWED), "task")
        attempt = self.attempt("round", who, side.skill, (*standing, *terms), secret=task.secret)
        return replace(attempt, goal=task.goal, steps=task.public_steps, every=task.every)

    def side_plan(self, task: Task, side: Side) -> Plan | None:
        if side.veiled and not self.referee:
            return None
        try:
            return self.rules.plan(self.side_attempt(task, side))
        except Refusal:
            return None

    def price(self, task: Task, goal: int | None = None) -> Price:
        """What the task's words come to under today's scene, or at a goal that is already fixed.

        Players see a public task's price, so it leaves out an NPC's own scene words and traits.
        """
        attempt = replace(self.side_attempt(task, task.sides[0]), goal=goal)
        if attempt.who.npc and not task.secret:
            shared = (term for term in attempt.terms if term.source != "scene")
            terms = (*self.scene(None), *shared)
            attempt = replace(attempt, who=replace(attempt.who, traits=()), terms=terms)
        return self.rules.price(attempt)

    def stale_goal(self, task: Task) -> int | None:
        """The goal that the task would have today, if that is not the one it has."""
        if not (self.referee and task.live and task.goal is not None):
            return None
        try:
            goal = self.price(task).goal
        except Refusal:
            return None
        return goal if goal != task.goal else None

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
        if attempt.pending:
            later = self.rules.gains(self.rules.plan(replace(attempt, pending=())))
        if side.rolled:
            return Racer(side.total, plan.edge, (STANDSTILL, first), later)
        return Racer(side.total, plan.edge, (first,), later)
