"""How an entry is laid out in the Log pane: a line a roll, with its arithmetic if it is open."""

from collections.abc import Iterator, Mapping

from session_tui.campaign.events import Checked, Event, FightChanged, Progress, TurnBegan, rolls_of
from session_tui.campaign.narration import Record
from session_tui.common.prose import Line, Span
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Roll
from session_tui.tui.typesetting import clipped, joined, spread, width_of, wrapped

MOST_ROWS = 14
ROOMY = 56
_NAME_COLUMN, _OUTCOME_COLUMN = 6, 16
_MARKS = {True: "✓", False: "✗", None: "?"}


class EntryPainter:
    """Draws entries at one width. `names` has the short forms of long names."""

    def __init__(self, notation: Notation, names: Mapping[str, str], width: int) -> None:
        self._notation, self._names, self._width = notation, names, width

    def rows(
        self, record: Record, lines: list[Line], label: str, fate: str, *, opened: bool
    ) -> list[Line]:
        """`lines` are the entry's narration, which begins with a line for each roll.

        `fate` says why it no longer counts. It stands in place of each roll's outcome.
        """
        event, width = record.entry.event, self._width
        indent = len(f"#{record.number} ") if width >= ROOMY else 2
        if isinstance(event, TurnBegan) and not opened:
            return [[(f"┄┄ Round {event.round} ".ljust(width, "┄")[:width], "dim")]]
        if isinstance(event, FightChanged) and not opened:
            lines = [joined(span for span in line if span[1] != "aside") for line in lines]
        rolls = iter(rolls_of(event))
        if fate:
            unmarked = [(text.removeprefix(f"({record.mark}) "), tone) for text, tone in lines[0]]
            mark: Line = [] if rolls_of(event) else [(f"({fate}) ", "accent")]
            lines = [[*mark, *unmarked], *lines[1:]]
        rows: list[Line] = []
        for line in lines[:MOST_ROWS]:
            head: Span = (" " * len(label) if rows else label, "dim")
            if any(tone == "sum" for _, tone in line) and (roll := next(rolls, None)):
                flags = next(at for at, (text, _) in enumerate(line) if text == roll.plan.who)
                rows.append(self._roll_row(record, roll, [head, *line[:flags]], fate))
                if opened and width_of(details := self._details(event, roll, line[flags:])):
                    rows += wrapped([(" " * indent, "sum"), *details], width, indent, MOST_ROWS)
            else:
                rows += wrapped([head, *line], width, indent, MOST_ROWS + 1)
        if len(rows) > MOST_ROWS or lines[MOST_ROWS:]:
            rows[MOST_ROWS - 1 :] = [[(" " * indent + "… Enter opens the rest", "dim")]]
        return rows

    def _short(self, name: str) -> str:
        return self._names.get(name, name)

    def _details(self, event: Event, roll: Roll, line: Line) -> Line:
        """A total whose dice the seat may not see is no arithmetic, and goes in the roll's row."""
        tones = ("aside", "secret") if self._is_bare(roll) else ("sum", "aside", "secret")
        details = [span for span in line if span[1] in tones]
        if roll.grade and isinstance(event, Checked):
            details.append((f" {self._notation.verdict(roll)[0]}", "aside"))
        return details

    def _is_bare(self, roll: Roll) -> bool:
        return not roll.blind and self._notation.sum(roll) == [(str(roll.total), "sum")]

    def _roll_row(self, record: Record, roll: Roll, head: Line, fate: str) -> Line:
        event, plan, roomy = record.entry.event, roll.plan, self._width >= ROOMY
        name = self._short(plan.who).ljust(_NAME_COLUMN if roomy else 0)
        head = [("◆ ", tone) if tone == "secret" else (text, tone) for text, tone in head]
        outcome: Line = [(fate, "accent")] if fate else list(self._outcome(event, roll))
        for skill in (plan.skill, self._notation.short_skill(plan.skill)):
            left: Line = [*head, (name, "strong"), (f" {self._doing(event, roll, skill)}", "")]
            if width_of([*left, *outcome]) < self._width:
                break
        if roomy or self._is_bare(roll):
            gap = " " * (_OUTCOME_COLUMN - width_of(outcome) if roomy else 0)
            total = "" if fate else self._total(roll)
            columns: Line = [(total, "dim"), *outcome, (gap, outcome[-1][1])]
            outcome = columns if width_of([*left, *columns]) < self._width else outcome
        if record.entry.remark:
            left.append((f" # {record.entry.remark}", "dim"))
        left = clipped(left, max(8, self._width - width_of(outcome) - 1))
        return spread([(text, "dim") for text, _ in left] if fate else left, outcome, self._width)

    def _total(self, roll: Roll) -> str:
        """Nothing, where the outcome gives it as a round's gain."""
        plan = roll.plan
        if roll.total is None or (plan.form == "round" and roll.total == self._notation.gain(roll)):
            return ""
        return f"{roll.total}  " if plan.goal is None else f"{roll.total} vs {plan.goal}  "

    def _doing(self, event: Event, roll: Roll, skill: str) -> str:
        plan = roll.plan
        if isinstance(event, Progress):
            task = event.task
            if plan.form == "round":
                return f"{task.name} r{task.round + task.under_way}"
            return f"{plan.form} in {task.name}"
        assert isinstance(event, Checked)
        if event.damage:
            return f"{self._notation.short_skill(skill)} at {self._short(event.damage.to.name)}"
        if event.aided:
            return f"{plan.form} for {self._short(event.aided)}"
        return skill if plan.form in ("check", "party", "opposed") else f"{plan.form} {skill}"

    def _outcome(self, event: Event, roll: Roll) -> Iterator[Span]:
        """A round shows its gain, an attack its damage, and any other roll its margin."""
        verdict, tone = self._notation.verdict(roll)
        star = "★" if roll.grade else ""
        mark = star + _MARKS[roll.success]
        if isinstance(event, Progress) and roll.plan.form == "round":
            gain, task = self._notation.gain(roll), event.task
            if star:
                yield f"{star} ", "star" if roll.success else "bad"
            yield f"{gain:+}", "good" if gain > 0 else "bad"
            yield f" → {task.totals[roll.plan.who]}/{task.target}", ""
        elif isinstance(event, Checked) and (damage := event.damage):
            yield f"{mark} miss" if damage.dealt is None else f"{mark} hit {damage.dealt}", tone
            if damage.condition:
                yield f", {damage.condition}", "bad"
        elif roll.blind:
            yield verdict, tone
        elif roll.success is None:
            yield f"? seems {_MARKS[bool(roll.apparent_success)]}", tone
        elif roll.bonus:
            yield f"{mark} → {roll.bonus:+}", tone
        elif margin := self._notation.margin(roll):
            yield f"{mark} {margin}", tone
        else:
            yield f"{mark} {'success' if roll.success else 'failure'}" if star else verdict, tone
