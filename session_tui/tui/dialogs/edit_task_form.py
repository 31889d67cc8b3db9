"""Editing a task."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widget import Widget

from session_tui.client import Client, Preview
from session_tui.common.text import in_quotes, quoted
from session_tui.rules.tasks import Task
from session_tui.rules.terms import DIFFICULTY, find
from session_tui.tui.dialogs.form import menu, row
from session_tui.tui.dialogs.task_form import OUT_OF_REACH, TaskForm
from session_tui.tui.widgets.fields import Field


class EditTaskForm(TaskForm):
    SUBMIT = "Save"

    def __init__(self, owner: Widget, client: Client, task: Task) -> None:
        super().__init__(f"Edit {task.name}", owner, client)
        self.edited = task
        self._old = {self.target: str(task.target), "limit": str(task.limit or "")}

    def fields(self) -> ComposeResult:
        task = self.edited
        yield from self.size_rows([o for o in self.sizes if o.word == self.target], self._old)
        now = find(task.terms, DIFFICULTY)
        choices = [
            ("as it is", ""),
            *(rung for rung in self.difficulties() if not now or rung[1] != now.word),
        ]
        yield row("Difficulty", menu(choices, id="difficulty"))
        own = " ".join(str(term) for term in task.terms if term.slot != DIFFICULTY)
        yield row(
            "Words", Field(placeholder=f"to add, or drop WORD; now: {own or 'none'}", id="words")
        )
        for at, side in enumerate(task.sides):
            yield row("Total", Field(str(side.total), id=f"total{at}", classes="short"), side.name)
        yield row("Name", Field(task.name, id="name"))

    def task_lines(self, *, solving: bool) -> list[str]:
        task = self.edited
        words = [self.value("difficulty"), self.value("words")]
        for word, old in self._old.items():
            new = OUT_OF_REACH if solving and word == self.target else self.value(word)
            if new != old and (new or word == "limit"):
                words.append(f"{word}={quoted(new or '0')}")
        for at, side in enumerate(task.sides):
            if (total := self.value(f"total{at}")) != str(side.total):
                words.append(f"{in_quotes(side.name)}={quoted(total)}")
        words += [f"name={quoted(self.value('name'))}"] if self.value("name") != task.name else []
        return [" ".join(filter(None, ["set", quoted(task.name), *words]))]

    def preview_lines(self, lines: Sequence[str]) -> Preview:
        """With nothing changed yet, the forecast is that of the task as it is."""
        unchanged = lines == [f"set {quoted(self.edited.name)}"]
        return super().preview_lines([f"show {quoted(self.edited.name)}"] if unchanged else lines)
