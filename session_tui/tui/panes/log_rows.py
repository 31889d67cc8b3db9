"""How an entry is laid out in the Log pane: a line a roll, with its arithmetic if it is open."""

from collections.abc import Iterator, Mapping

from session_tui.campaign.entries import VOID
from session_tui.campaign.events import Checked, Event, FightChanged, Progress, TurnBegan, rolls_of
from session_tui.campaign.narration import Record
from session_tui.common.prose import Line, Span
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Roll
from session_tui.tui.typesetting import clipped, spread, width_of, wrapped

MOST_ROWS = 14
ROOMY = 56
_NAME_COLUMN, _OUTCOME_COLUMN = 6, 16
_MARKS = {True: "✓", False: "✗", None: "?"}


class EntryPainter:
    """Draws entries at one width. `names` has the short forms of long names."""

    def __init__(self, notation: Notation, names: Mapping[str, str], width: int) -> None:
        self._notation, self._names, self._width = notation, names, width

    def rows(self, record: Record, lines: list[Line], label: str, *, opened: bool) -> list[Line]:
        """`lines` are the entry's narration, which begins with a line for each roll."""
        event, width = record.entry.event, self._width
        indent = len(f"#{record.number} ") if width >= ROOMY else 2
        if isinstance(event, TurnBegan) and not opened:
            return [[(f"┄┄ Round {event.round} ".ljust(width, "┄")[:width], "dim")]]
        if isinstance(event, FightChanged) and not opened:
            lines = [[span for span in line if span[1] != "aside"] for line in lines]
        rolls = iter(rolls_of(event))
        rows: list[Line] = []
        for line in lines[:MOST_ROWS]:
            head: Span = (" " * len(label) if rows else label, "dim")
            if any(tone == "sum" for _, tone in line) and (roll := next(rolls, None)):
                flags = next(at for at, (text, _) in enumerate(line) if text == roll.plan.who)
                rows.append(self._roll_row(record, roll, [head, *line[:flags]]))
                details = [span for span in line[flags:] if span[1] in ("sum", "aside", "secret")]
                if roll.grade and isinstance(event, Checked):
                    details.append((f" {self._notation.verdict(roll)[0]}", "aside"))
                if opened and width_of(details):
                    rows += wrapped([(" " * indent, "sum"), *details], width, indent, MOST_ROWS)
            else:
                rows += wrapped([head, *line], width, indent, MOST_ROWS + 1)
        if len(rows) > MOST_ROWS or lines[MOST_ROWS:]:
            rows[MOST_ROWS - 1 :] = [[(" " * indent + "… Enter opens the rest", "dim")]]
        return rows

    def _short(self, name: str) -> str:
        return self._names.get(name, name)

    def _roll_row(self, record: Record, roll: Roll, head: Line) -> Line:
        event, plan, roomy = record.entry.event, roll.plan, self._width >= ROOMY
        name = self._short(plan.who).ljust(_NAME_COLUMN if roomy else 0)
        what: Line = [(name, "strong"), (f" {self._doing(event, roll)}", "")]
        outcome = list(self._outcome(event, roll))
        if roomy:
            goal = "" if plan.goal is None else f" vs {plan.goal}"
            is_gain = plan.form == "round" and roll.total == self._notation.gain(roll)
            total = "" if roll.total is None or is_gain else f"{roll.total}{goal}  "
            gap = " " * (_OUTCOME_COLUMN - width_of(outcome))
            columns: Line = [(total, "dim"), *outcome, (gap, outcome[-1][1])]
            outcome = columns if width_of([*head, *what, *columns]) < self._width else outcome
        if record.entry.remark:
            what.append((f" # {record.entry.remark}", "dim"))
        head = [("◆ ", tone) if tone == "secret" else (text, tone) for text, tone in head]
        left = clipped([*head, *what], max(8, self._width - width_of(outcome) - 1))
        row = spread(left, outcome, self._width)
        return [(text, "dim") for text, _ in row] if record.mark in VOID else row

    def _doing(self, event: Event, roll: Roll) -> str:
        plan = roll.plan
        if isinstance(event, Progress):
            task = event.task
            if plan.form == "round":
                return f"{task.name} r{task.round + task.under_way}"
            return f"{plan.form} in {task.name}"
        assert isinstance(event, Checked)
        if event.damage:
            return (
                f"{self._notation.short_skill(plan.skill)} at {self._short(event.damage.to.name)}"
            )
        if event.aided:
            return f"{plan.form} for {self._short(event.aided)}"
        plain = plan.form in ("check", "party", "opposed")
        return plan.skill if plain else f"{plan.form} {plan.skill}"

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
