"""Who rolled what, against what the odds foretold, and how the dice fell."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from session_tui.campaign.entries import VOID
from session_tui.campaign.events import Checked, rolls_of
from session_tui.campaign.narration import Record, roll_line
from session_tui.common.prose import Line, counted
from session_tui.review import fairness
from session_tui.review.throws import throws_of
from session_tui.rules.rolls import Grade, Roll
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log

LARGEST_DIE = 100
_BARS = " ▁▂▃▄▅▆▇█"

Moment = tuple[tuple[int, int], int, Roll]
"""How good it was, the game clock, and the roll."""


@dataclass
class Luck:
    """One character's rolls, summed up."""

    name: str
    rolls: int = 0
    foretold: int = 0
    """The rolls whose odds and outcome the seat knows."""
    successes: int = 0
    expected: float = 0.0
    graded: int = 0
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    best: Moment | None = None
    worst: Moment | None = None

    def add(self, roll: Roll, success: bool | None, clock: int, grade: Grade | None) -> None:
        self.name = roll.plan.who
        self.rolls += 1
        self.graded += bool(roll.grade)
        if success is not None and roll.chance is not None:
            self.foretold += 1
            self.successes += success
            self.expected += roll.chance
        if roll.margin is not None:
            merit = grade.merit if grade else 0, roll.margin
            if self.best is None or merit > self.best[0]:
                self.best = merit, clock, roll
            if self.worst is None or merit < self.worst[0]:
                self.worst = merit, clock, roll

    def add_attack(self, dealt: int | None) -> None:
        self.attacks += 1
        self.hits += dealt is not None
        self.damage += dealt or 0


class Statistics:
    """Each roll counts once: not when undone, nor again when amended or revealed."""

    def __init__(self, log: Log, records: Iterable[Record] = ()) -> None:
        self._log = log
        self.luck: dict[int, Luck] = {}
        self.faces: dict[tuple[int, bool], list[int]] = {}
        """For each size of die, rolled and typed apart, how often each face came up."""
        self.add(records)

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            entry, event = record.entry, record.entry.event
            if record.mark in VOID or (entry.reveals and self._log.referee):
                continue
            for dice in (throw.roll for throw in throws_of(event) if throw.roll):
                self._count(zip(dice.sides, dice.dice, strict=False), typed=dice.typed)
            for roll in rolls_of(event):
                success = roll.success
                if isinstance(event, Checked) and event.form == "opposed" and success is not None:
                    success = event.winner == roll.plan.who
                grade = self._log.notation.grades.get(roll.grade)
                self.luck.setdefault(roll.plan.id, Luck("")).add(roll, success, entry.clock, grade)
                self._count(((roll.plan.sides, face) for face in roll.dice), typed=roll.typed)
            if isinstance(event, Checked) and event.damage:
                self.luck[event.rolls[0].plan.id].add_attack(event.damage.dealt)

    def _count(self, dice: Iterable[tuple[int, int]], *, typed: bool) -> None:
        for sides, face in dice:
            if 1 < sides <= LARGEST_DIE:
                if (sides, typed) not in self.faces:
                    self.faces[sides, typed] = [0] * sides
                self.faces[sides, typed][face - 1] += 1

    def lines(self) -> Iterator[Line]:
        if not (self.luck or self.faces):
            yield [("No dice have been rolled.", "dim")]
        for (sides, typed), counts in sorted(self.faces.items()):
            bars = "".join(_BARS[-(-count * 8 // max(counts))] for count in counts)
            thrown = f" {'typed' if typed else 'rolled'}: {counted(sum(counts), 'die', 'dice')}, "
            yield [(f"d{sides}", "strong"), (thrown + fairness.verdict(counts), "")]
            yield [("  1 ", "dim"), (bars, "accent"), (f" {sides}", "dim")]
            yield [("  " + " ".join(f"{face}:{n}" for face, n in enumerate(counts, 1)), "dim")]
        for luck in sorted(self.luck.values(), key=lambda luck: -luck.rolls):
            yield []
            yield from self._luck_lines(luck)

    def _luck_lines(self, luck: Luck) -> Iterator[Line]:
        facts = [counted(luck.rolls, "roll")]
        if luck.foretold:
            of = f" of {luck.foretold}" if luck.foretold < luck.rolls else ""
            won = counted(luck.successes, "success", "successes")
            facts.append(f"{won}{of} against {luck.expected:,.1f} expected")
        facts += [f"{luck.graded} {self._log.notation.graded}"] if luck.graded else []
        if luck.attacks:
            hits = f"{counted(luck.hits, 'hit')} in {counted(luck.attacks, 'attack')}"
            facts.append(f"{hits} for {luck.damage:,} damage")
        yield [(luck.name, "strong"), (f": {', '.join(facts)}", "")]
        moments = {"Best": luck.best, "Worst": luck.worst if luck.worst != luck.best else None}
        for label, moment in moments.items():
            if moment:
                told = roll_line(moment[2], self._log.notation)[1:]
                yield [(f"  {label}, {calendar.date(moment[1])}:", "dim"), *told]
