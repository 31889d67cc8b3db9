"""One seat's view of the table: the state that it may see, read through the rules."""

from functools import cached_property

from msgspec.structs import replace

from session_tui.campaign.calls import Call
from session_tui.campaign.fights import Combatant
from session_tui.campaign.money import Account
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.state import State, Thing
from session_tui.campaign.threads import Thread
from session_tui.campaign.visibility import public_state, shows_condition
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules import standing_helpers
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
    SKILL,
    Term,
    Terms,
    find,
    from_source,
    helper_skills,
)

_ALLOWED = Term("untrained", "untrained")


class View:
    """The table as one seat may see it, with all that the rules make of it: plans and forecasts."""

    def __init__(
        self, rules: System, notation: Notation, state: State, *, seat: int | None
    ) -> None:
        """`seat` is the id of a player's character, or None for the referee."""
        self.rules = rules
        self.notation = notation
        self.seat = seat
        self.referee = seat is None
        self.state = state if seat is None else public_state(state, seat)
        self.down = {
            who.id: condition
            for who in state.characters.values()
            if who.wounds and (self.referee or shows_condition(who, state.fight))
            if (condition := rules.sheets.condition(who))
        }
        """Those whom wounds have put out of action, each with the word for it."""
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

    @cached_property
    def clocks(self) -> list[ProgressClock]:
        return sorted(self.state.clocks.values(), key=lambda clock: clock.place)

    @cached_property
    def things(self) -> dict[int, Thing]:
        every: list[Thing] = [*self.cast, *self.tasks, *self.clocks]
        return {thing.id: thing for thing in every}

    @cached_property
    def current(self) -> set[int]:
        """What a prefix finds before a task that has ended, or anything that is only prepared."""
        ended = {task.id for task in self.tasks if not task.live}
        return {i for i, thing in self.things.items() if not thing.prepared} - ended

    @cached_property
    def groups(self) -> dict[str, list[Character]]:
        groups: dict[str, list[Character]] = {}
        for who in self.cast:
            if who.group:
                groups.setdefault(who.group, []).append(who)
        return groups

    def balance(self, account: Account) -> int:
        return self.state.holdings.of(account) + self.state.secret_holdings.of(account)

    @cached_property
    def stocks(self) -> list[Account]:
        names = {**self.state.holdings.stocks, **self.state.secret_holdings.stocks}
        return [Account(name=name) for name in sorted(names)]

    @cached_property
    def threads(self) -> list[Thread]:
        """The soonest due first, and last those with no date."""
        return sorted(
            self.state.threads.values(), key=lambda t: (t.due is None, t.due or 0, t.place)
        )

    @cached_property
    def calls(self) -> list[Call]:
        """The calls for rolls that wait, oldest first."""
        return sorted(self.state.calls.values(), key=lambda call: call.id)

    def calls_of(self, who: int | None) -> list[Call]:
        return [call for call in self.calls if call.who == who]

    def can_act(self, who: Character) -> bool:
        return not (who.away or who.prepared or who.id in self.down)

    @cached_property
    def order(self) -> list[tuple[Character, Combatant]]:
        """Those in the fight who are present, down or not, from the first to act to the last."""
        cast, order = self.state.characters, self.state.fight.order if self.state.fight else ()
        return [(who, each) for each in order if (who := cast.get(each.id)) and not who.away]

    @property
    def turn(self) -> Character | None:
        """The one whose turn it is."""
        fight = self.state.fight
        return self.state.characters.get(fight.turns[0].who) if fight else None

    def keeps_step(self, task: Task) -> bool:
        """Whether a task goes on during the fight, a round for a round."""
        same_length = task.every == self.rules.tables.round_seconds
        return bool(self.state.fight) and task.status == "running" and same_length

    def due_in_fight(self, who: int | None = None) -> list[Task]:
        """The tasks still to be rolled in this round of the fight: all, or by one character."""
        if not (fight := self.state.fight):
            return []
        tasks = filter(self.keeps_step, self.tasks if who is None else self.awaiting(who))
        return [task for task in tasks if fight.rolled.get(task.id) != fight.round]

    def name(self, identity: int) -> str:
        if not (thing := self.things.get(identity)):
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
        """The scene's words for a character. Their own come last, and so outrank everyone's."""
        scene = self.state.scene
        own = [item.term for item in scene if item.who == who and who is not None]
        return (*(item.term for item in scene if item.who is None), *own)

    def helpers(self, terms: Terms) -> tuple[Character, ...]:
        return tuple(who for i in helper_skills(terms) if (who := self.state.characters.get(i)))

    def attempt(
        self, form: str, who: Character, skill: str, terms: Terms, *, secret: bool = False
    ) -> Attempt:
        """A roll, with all at the table that bears on it: the scene, tags, aid and the world.

        A secret attempt goes without what is pending, since using that up would show.
        """
        tags = (Term(MODIFIER, f"{t.modifier:+}", t.name, "tag") for t in who.tags if t.modifier)
        every = (*self.scene(who.id), *tags, *terms)
        return Attempt(
            form,
            who,
            skill,
            tuple(term for term in every if not self.is_withdrawn(term)),
            () if secret else self.state.pending.get(who.id, ()),
            self.helpers(terms),
            self.state.world,
        )

    def side_attempt(self, task: Task, side: Side, terms: Terms = ()) -> Attempt:
        """A side's roll in a round of its task.

        Whoever could start a task may go on with it, even if the skill has since left the sheet.
        """
        if not (who := self.state.characters.get(side.id)):
            advice = f" To end it: abandon {quoted(task.name)}" if task.live else ""
            raise Refusal(f"{side.name}, a side of {task.name}, has left the table.{advice}")
        standing = from_source((*task.terms, *side.terms, _ALLOWED), "task")
        skill = other.value if (other := find(terms, SKILL)) else side.skill
        attempt = self.attempt("round", who, skill, (*standing, *terms), secret=task.secret)
        able = tuple(h for h in attempt.helpers if task.prepared or self.can_act(h))
        steps = task.public_steps
        return replace(attempt, goal=task.goal, steps=steps, every=task.every, helpers=able)

    def helper_attempts(self, aided: Attempt) -> list[Attempt]:
        """The rolls that standing helpers make before a round, unless they have helped already."""
        if not (verb := self.rules.helpers_roll()):
            return []
        skills = helper_skills(aided.terms)
        done = {each.helper for each in aided.pending if each.kind == verb}
        allowed = tuple(term for term in aided.terms if term.slot == _ALLOWED.slot)
        attempts = (
            self.attempt(verb, who, skills[who.id] or aided.skill, allowed, secret=True)
            for who in aided.helpers
            if who.id not in done
        )
        return [replace(attempt, aided=aided) for attempt in attempts]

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
        if not (self.referee and task.live and task.goal is not None) or task.prepared:
            return None
        try:
            goal = self.price(task).goal
        except Refusal:
            return None
        return goal if goal != task.goal else None

    def forecast(self, task: Task) -> Forecast | None:
        """A task's chances and rounds to go. None if the seat may not know, or there are none."""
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
        if side.id in self.down:
            return Racer(side.total, plan.edge, (STANDSTILL,), STANDSTILL)
        first = later = standing_helpers.gains(self.rules, attempt, self.helper_attempts(attempt))
        if attempt.pending:
            attempt = replace(attempt, pending=())
            later = standing_helpers.gains(self.rules, attempt, self.helper_attempts(attempt))
        if side.rolled:
            return Racer(side.total, plan.edge, (STANDSTILL, first), later)
        return Racer(side.total, plan.edge, (first,), later)
