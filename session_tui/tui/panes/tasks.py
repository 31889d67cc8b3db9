"""The Tasks pane: each task's progress, and the keys that roll and edit it."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.binding import Binding

from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line
from session_tui.common.text import quoted
from session_tui.rules.tasks import Task
from session_tui.tui.panes import task_rows
from session_tui.tui.typesetting import clipped
from session_tui.tui.widgets.canvas import Propose, Run
from session_tui.tui.widgets.listing import Listing, row_at


class TaskRow(NamedTuple):
    task: Task
    side: int | None = None
    stale_goal: int | None = None


def _shown_tasks(view: View) -> list[Task]:
    ended = sorted((t for t in view.tasks if not t.live), key=lambda t: (t.time, t.place))
    live = [task for task in view.tasks if task.live]
    return sorted([*live, *ended[-2:]], key=lambda task: task.place)


def _rows(view: View) -> Iterator[TaskRow]:
    for task in _shown_tasks(view):
        yield TaskRow(task)
        yield from (TaskRow(task, side) for side in range(len(task.sides)))
        if (goal := view.stale_goal(task)) is not None:
            yield TaskRow(task, stale_goal=goal)


class TasksPane(Listing[TaskRow]):
    """The live tasks and the two that ended last, each with a row for every side."""

    BINDINGS = [
        Binding("enter", "roll", "roll", show=False, tooltip="Roll for the task, or for the side"),
        Binding("d", "dice", "dice", show=False, tooltip="Type its dice"),
        Binding("e", "edit", "edit", show=False, tooltip="Edit the task"),
        Binding("p", "pause", "pause", show=False, tooltip="Pause or resume"),
        Binding("v", "command('reveal')", "reveal", show=False, tooltip="Reveal a secret task"),
        Binding(
            "r",
            "command('reprice')",
            "re-price",
            show=False,
            tooltip="Re-price under today's scene",
        ),
        Binding("x", "end", "abandon", show=False, tooltip="Abandon, or put away"),
    ]

    def __init__(self, client: Client, *, read_only: bool = False) -> None:
        super().__init__("Tasks", id="tasks")
        self.client = client
        self.read_only = read_only
        self.view = client.view
        self._columns = task_rows.Columns(0, 0)

    def show(self, view: View) -> None:
        self.view = view
        self.items = list(_rows(view))
        self._columns = task_rows.Columns.of(_shown_tasks(view))
        self.empty = [[("No task is running.", "dim")]]
        if view.referee and not self.read_only:
            self.empty = [[("No task yet. Press Ctrl+T for a form, or type:", "dim")]]
            self.empty.append([(view.rules.tables.examples["task"], "accent")])
        self.redraw()

    def bring_into_sight(self, identity: int | None) -> None:
        rows = [at for at, row in enumerate(self.items) if row.task.id == identity]
        if rows and self.cursor not in rows:
            self.action_move(rows[-1] - self.cursor)
            self.action_move(rows[0] - self.cursor)

    def row(self, item: TaskRow, width: int) -> Line:
        if item.stale_goal is not None:
            goal = self.view.notation.goal(item.stale_goal)
            text = f" ! now {goal}: reprice {quoted(item.task.name)}"
            return clipped([(text, "star")], width)
        if item.side is None:
            return task_rows.heading(self.view, item.task, width)
        return task_rows.side_row(self.view, item.task, item.side, self._columns, width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("move", "page"):
            return True
        if self.read_only or not self.view.referee:
            return not self.read_only and (
                action == "roll" or (action == "dice" and self.client.seat.own_dice)
            )
        if parameters == ("reveal",):
            return any(row.task.secret for row in self.items)
        return parameters != ("reprice",) or any(row.task.goal is not None for row in self.items)

    def _round_line(self, row: TaskRow) -> str:
        line = f"round {quoted(row.task.name)}"
        if not self.view.referee:
            return f"{line} {quoted(self.client.seat.name)}"
        return line if row.side is None else f"{line} {quoted(row.task.sides[row.side].name)}"

    def _run(self, line: str, *, rolls: bool = False) -> None:
        """The line was chosen by the cursor's row, so that row must not just have changed."""
        cursor = self.cursor

        def aim(view: View) -> object:
            if not (row := row_at(list(_rows(view)), cursor)):
                return None
            task = row.task
            return task.id, task.status, row.side, row.stale_goal, task.round if rolls else None

        self.post_message(Run(line, aim=aim))

    def clicked(self, x: int, chain: int) -> None:
        if chain == 2 and not self.read_only:
            self.action_roll()

    def action_roll(self) -> None:
        if (row := self.current) and row.stale_goal is not None:
            self.action_command("reprice")
        elif row:
            self._run(self._round_line(row), rolls=True)

    def action_dice(self) -> None:
        if row := self.current:
            self.post_message(Propose(f"{self._round_line(row)} dice="))

    def action_command(self, verb: str) -> None:
        if row := self.current:
            self._run(f"{verb} {quoted(row.task.name)}")

    def action_pause(self) -> None:
        if row := self.current:
            self.action_command("resume" if row.task.status == "paused" else "pause")

    def action_end(self) -> None:
        if row := self.current:
            self.action_command("abandon" if row.task.live else "remove")

    def action_edit(self) -> None:
        from session_tui.tui.dialogs.edit_task_form import EditTaskForm

        if row := self.current:
            self.app.push_screen(EditTaskForm(self, self.client, row.task))
