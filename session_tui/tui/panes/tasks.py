"""The Tasks pane: the progress of tasks and clocks, and the keys that move them on."""

from textual.binding import Binding

from session_tui.campaign.calls import Call
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line
from session_tui.common.text import key, quoted
from session_tui.rules.tasks import Task
from session_tui.tui.panes import task_rows
from session_tui.tui.panes.task_rows import TaskRow
from session_tui.tui.widgets.canvas import Propose, Run, pane_key
from session_tui.tui.widgets.listing import Listing, row_at


class TasksPane(Listing[TaskRow]):
    """Calls for rolls, live tasks and two that ended, clocks, what is due and what is prepared."""

    BINDINGS = [
        pane_key("enter", "roll", "roll", "Roll the task, side or call; tick the clock; unfold"),
        pane_key("u", "withdraw", "withdraw", "Withdraw the call for a roll"),
        pane_key("o", "done", "done", "Close the thread that is due"),
        pane_key("s", "command('start')", "start", "Start what was prepared"),
        pane_key("t", "command('tick')", "tick", "Fill the clock by one"),
        pane_key("minus", "command('tick', '-1')", "back", "Take a tick back"),
        pane_key("d", "dice", "dice", "Type its dice"),
        pane_key("e", "edit", "edit", "Edit the task or the clock"),
        pane_key("w", "sides('swap')", "swap", "Swap the side's roller"),
        pane_key("p", "pause", "pause", "Pause or resume"),
        pane_key("v", "command('reveal')", "reveal", "Reveal a secret task or a hidden clock"),
        pane_key("r", "command('reprice')", "re-price", "Re-price under today's scene"),
        pane_key("x", "end", "end", "Abandon, or put away"),
        pane_key("j", "sides('vs')", "join", "Add a side"),
        pane_key("l", "sides('drop')", "leave", "Drop the side"),
        pane_key("c", "new_clock", "clock", "Start a clock"),
    ]

    def __init__(self, client: Client, *, read_only: bool = False) -> None:
        super().__init__("Tasks", id="tasks")
        self.client = client
        self.read_only = read_only
        self.view = client.view
        self._columns = task_rows.Columns(0, 0)
        self._unfolded = False

    def show(self, view: View) -> None:
        calls, self.view = self.view.calls, view
        self.items = list(task_rows.rows(view, unfolded=self._unfolded))
        if view.referee and len(view.calls) > len(calls):
            self.cursor = 0
        self._columns = task_rows.Columns.of(self.items)
        self.empty = [[("No task is running.", "dim")]]
        if view.referee and not self.read_only:
            self.empty = [[("No task yet. Press Ctrl+T for a form, or type:", "dim")]]
            self.empty.append([(view.rules.tables.examples["task"], "accent")])
        self.redraw()

    @property
    def _running_rows(self) -> range:
        """From the first row to the last that belongs to a running task."""
        tasks = {task.id for task in self.view.tasks if task.status == "running"}
        rows = [at for at, row in enumerate(self.items) if row.thing and row.thing.id in tasks]
        return range(rows[0], rows[-1] + 1) if rows else range(0)

    @property
    def rows_needed(self) -> int:
        """Enough for all the sides of the running tasks."""
        return len(self._running_rows)

    def draw(self, width: int, height: int) -> list[Line]:
        """A player's pane scrolls past the tasks that have ended."""
        if self._running_rows and not (self.view.referee or self.read_only or self.has_focus):
            self.top = self.cursor = self._running_rows.start
        return super().draw(width, height)

    def bring_into_sight(self, identity: int | None) -> None:
        rows = [at for at, row in enumerate(self.items) if row.thing and row.thing.id == identity]
        if rows and self.cursor not in rows:
            self.action_move(rows[-1] - self.cursor)
            self.action_move(rows[0] - self.cursor)

    def row(self, item: TaskRow, width: int) -> Line:
        return task_rows.draw(self.view, item, self._columns, width)

    @property
    def _thing(self) -> Task | ProgressClock | None:
        return self.current.thing if self.current else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("move", "page"):
            return True
        if self.read_only:
            return False
        own_dice = action == "dice" and self.client.seat.own_dice
        return self.view.referee or action == "roll" or own_dice

    def is_apt(self, binding: Binding) -> bool:
        thing, word = self._thing, binding.description
        if self.current and self.current.call:
            return word in ("roll", "withdraw", "dice")
        if word == "done":
            return bool(self.current and self.current.thread)
        if thing is None:
            return word == "clock"
        if thing.prepared:
            return word in ("start", "edit", "end")
        if word == "reveal":
            return thing.secret or (isinstance(thing, ProgressClock) and thing.hidden)
        if isinstance(thing, ProgressClock):
            return word in ("tick", "back", "edit", "end", "clock")
        if word == "re-price":
            return self.view.stale_goal(thing) is not None
        return word not in ("start", "tick", "back", "withdraw")

    def _round_line(self, task: Task, side: int | None) -> str:
        line = f"round {quoted(task.name)}"
        if not self.view.referee:
            return f"{line} {quoted(self.client.seat.name)}"
        return line if side is None else f"{line} {quoted(task.sides[side].name)}"

    def _answer_line(self, call: Call) -> str:
        return f"roll for {quoted(self.view.name(call.who))}"

    def _run(self, line: str, *, advances: bool = False) -> None:
        """The line was chosen by the cursor's row, so that row must not just have changed."""
        cursor, unfolded = self.cursor, self._unfolded

        def aim(view: View) -> object:
            row = row_at(list(task_rows.rows(view, unfolded=unfolded)), cursor)
            if not row or not (thing := row.thing):
                return row and (row.call or (row.thread and row.thread.id))
            if isinstance(thing, ProgressClock):
                return thing.id, thing.status, advances and thing.filled
            side = None if row.side is None else thing.sides[row.side].id
            return thing.id, thing.status, side, row.kind, advances and thing.round

        self.post_message(Run(line, aim=aim))

    def clicked(self, x: int, chain: int) -> None:
        if chain == 2 and not self.read_only:
            self.action_roll()

    def action_roll(self) -> None:
        if not (row := self.current):
            return
        if row.call:
            self._run(self._answer_line(row.call))
        elif row.kind == "due":
            self.post_message(Run("threads"))
        elif row.thing is None:
            self._unfolded = not self._unfolded
            self.show(self.view)
            self.post_message(self.Resized())
        elif row.kind == "stale":
            self.action_command("reprice")
        elif row.thing.prepared:
            self.post_message(Propose(f"start {quoted(row.thing.name)}"))
        elif isinstance(row.thing, Task):
            self._run(self._round_line(row.thing, row.side), advances=True)
        else:
            self.action_command("tick")

    def action_done(self) -> None:
        if not (thread := self.current and self.current.thread):
            return
        # Of threads with the same words, `done` closes the one that is due first.
        if next(t for t in self.view.threads if key(t.text) == key(thread.text)) is thread:
            self._run(f"done {thread.text}")
        else:
            self.notify("An earlier thread has the same words. Close that one first.")

    def action_withdraw(self) -> None:
        if call := self.current and self.current.call:
            self._run(f"unask {quoted(self.view.name(call.who))} {quoted(call.skill)}")

    def action_dice(self) -> None:
        if (row := self.current) and row.call:
            self.post_message(Propose(f"{self._answer_line(row.call)} dice="))
        elif row and isinstance(row.thing, Task):
            self.post_message(Propose(f"{self._round_line(row.thing, row.side)} dice="))

    def action_command(self, verb: str, more: str = "") -> None:
        if thing := self._thing:
            self._run(f"{verb} {quoted(thing.name)} {more}".strip(), advances=verb == "tick")
        elif self.current and self.current.kind == "folded" and verb == "start":
            self.action_roll()

    def action_sides(self, word: str) -> None:
        if (row := self.current) and isinstance(task := row.thing, Task):
            side = "" if row.side is None or word == "vs" else quoted(task.sides[row.side].name)
            line = f"set {quoted(task.name)} {word} {side}".strip()
            self.post_message(Propose(f"{line} "))

    def action_new_clock(self) -> None:
        self.post_message(Propose("clock "))

    def action_pause(self) -> None:
        if isinstance(task := self._thing, Task):
            self.action_command("resume" if task.status == "paused" else "pause")

    def action_end(self) -> None:
        thing = self._thing
        begun = isinstance(thing, Task) and thing.live and not thing.prepared
        self.action_command("abandon" if begun else "remove")

    def action_edit(self) -> None:
        from session_tui.tui.dialogs.edit_task_form import EditTaskForm

        if isinstance(thing := self._thing, Task):
            self.app.push_screen(EditTaskForm(self, self.client, thing))
        elif thing:
            self.post_message(Propose(f"set {quoted(thing.name)} "))
