"""What the forms for a new and for an edited task share: the forecast, and sizing by it."""

from collections.abc import Iterator
from contextlib import suppress

from textual import on
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from session_tui.client import Client, Preview
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.rules.forecast import HORIZON
from session_tui.rules.terms import DIFFICULTY, Option
from session_tui.rules.value import number
from session_tui.tui.dialogs.form import LineForm, row
from session_tui.tui.forecast import forecast_rows
from session_tui.tui.widgets.fields import Field

OUT_OF_REACH = "100000"
"""The target that stands in while the real one is worked out from a number of rounds."""
_EXAMPLES = {"checks": "such as 4", "time": "such as 2m", "target": "outright"}


class TaskForm(LineForm):
    """The fields that size a task: its target outright, or how long it should last."""

    def __init__(self, heading: str, owner: Widget, client: Client) -> None:
        super().__init__(heading, owner, client)
        self.offered = client.options("task")
        sizes = {
            o.slot: o for o in reversed(self.offered) if o.once and o.slot not in ("limit", "start")
        }
        self.sizes = [option for option in self.offered if option in sizes.values()]
        self.target = sizes["target"].word

    def difficulties(self) -> list[tuple[str, str]]:
        rungs = (o for o in self.offered if o.slot == DIFFICULTY and o.bare)
        return [(f"{option.label} ({option.effect})", option.word) for option in rungs]

    def size_rows(self, sizes: list[Option], values: dict[str, str]) -> Iterator[Horizontal]:
        parts: list[str | Widget] = []
        for option in sizes:
            parts += [
                f"or {option.word}" if parts else option.word.title(),
                Field(values.get(option.word, ""), _EXAMPLES.get(option.slot, ""), id=option.word),
            ]
        yield row(*parts)
        yield row("or about", Field(id="rounds", classes="short"), "rounds to go")
        limit = Field(values.get("limit", ""), id="limit", classes="short")
        yield row("Stop after", limit, "rounds, if ever")

    def task_lines(self, *, solving: bool) -> list[str]:
        """`solving` asks for the target `OUT_OF_REACH`."""
        raise NotImplementedError

    def lines(self) -> list[str]:
        return self.task_lines(solving=False)

    @on(Input.Changed, "#rounds")
    def _fill_in_target(self) -> None:
        with suppress(Refusal):
            rounds = number(self.value("rounds"), "Rounds", 1, HORIZON)
            preview = self.preview_lines(self.task_lines(solving=True))
            task = preview.view.state.tasks[preview.answer.subject or 0]
            self.query_one(f"#{self.target}", Field).put(str(preview.view.target_for(task, rounds)))

    def outlook(self, preview: Preview, width: int) -> list[Line]:
        return forecast_rows(
            preview.view, preview.view.state.tasks[preview.answer.subject or 0], min(width, 60)
        )
