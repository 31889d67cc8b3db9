"""A dialog of fields. Enter submits from any of them, and a refusal leaves it open."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, OptionList, Select

from session_tui.client import Client, Preview
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import clean
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.dialogs.reader import Page, Typesetter, paragraphs
from session_tui.tui.widgets.canvas import Run

T = TypeVar("T")


def row(*parts: str | Widget, id: str | None = None) -> Horizontal:
    """Strings are labels; the first of them lines up with those of the other rows."""
    widgets: list[Widget] = []
    for before, part in zip((None, *parts), parts, strict=False):
        if isinstance(part, str):
            widgets.append(Label(Content(part), classes="more" if widgets else "first"))
        elif isinstance(before, Widget):
            # On a narrow screen each field has a line of its own, after its label or this gap.
            widgets += [Label(classes=" ".join(["gap", *part.classes & {"extra"}])), part]
        else:
            widgets.append(part)
    several = sum(isinstance(part, Widget) for part in parts) > 1
    return Horizontal(*widgets, classes="row several" if several else "row", id=id)


def plain_options(choices: Iterable[tuple[str, str]]) -> list[tuple[Text, str]]:
    """A Select reads a string as markup, and cannot search Content, so it gets Text."""
    return [(Text(label, no_wrap=True, overflow="ellipsis"), word) for label, word in choices]


def menu(choices: Iterable[tuple[str, str]], value: str | None = None, *, id: str) -> Select[str]:
    options = plain_options(choices)
    known = [word for _, word in options]
    return Select(
        options, value=value if value in known else known[0], allow_blank=False, compact=True, id=id
    )


class Tick(Checkbox):
    """Shows its state by a glyph, and not by colour alone."""

    def __init__(self, label: str, *, id: str) -> None:
        super().__init__(label, id=id, compact=True)
        self.BUTTON_INNER = " "

    def watch_value(self) -> None:
        self.BUTTON_INNER = "x" if self.value else " "
        super().watch_value()


class Form(Dialog[T]):
    """Rows from `fields`, a few lines on what they would do, and the buttons."""

    DEFAULT_CSS = """
    Form #fields { height: auto; max-height: 60vh; scrollbar-size-vertical: 1; }
    Form .row { height: 1; }
    Form.-tall .row { margin-top: 1; }
    Form .row > Label { color: $dim; }
    Form .first { width: 11; }
    Form .more { padding: 0 1; }
    Form .row > Input, Form .row > Select { width: 1fr; margin-right: 1; }
    Form .row > .short { width: 6; }
    Form .row > Input:focus, Form Select:focus > SelectCurrent { background: $accent 25%; }
    Form Select:focus > SelectCurrent > #label { text-style: bold underline; }
    Form Select #label, Form SelectOverlay { text-wrap: nowrap; text-overflow: ellipsis; }
    Form Tick { background: $background; margin-right: 2; }
    Form Tick > .toggle--button { background: $surface; color: $foreground; }
    Form.-wide .row > .gap { display: none !important; }
    Form.-narrow .several { layout: grid; grid-size: 2; grid-columns: 11 1fr; grid-rows: auto; }
    Form.-narrow .several { height: auto; }
    Form.-narrow .several > .more { width: 100%; padding: 0; }
    Form.-narrow #fields { max-height: 55vh; }
    Form #outlook { margin-top: 1; }
    Form #buttons { height: 1; margin-top: 1; align-horizontal: right; }
    Form #buttons > Button { margin-left: 2; min-width: 10; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    AUTO_FOCUS = "Input, Select"
    KEYS = {"Tab moves on": "tab", "Enter opens a list, or confirms": "", "^C cancels": "ctrl+c"}
    BINDINGS = [
        Binding("ctrl+s", "submit", priority=True),
        Binding("pageup", "page(-10)", priority=True),
        Binding("pagedown", "page(10)", priority=True),
    ]
    SUBMIT = "OK"

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self._outlook = Page(paragraphs([]), margin=16, id="outlook")
        self._outlook.can_focus = False

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def submit(self) -> T | None:
        """Does the form's work, or raises a refusal."""
        raise NotImplementedError

    def changed(self) -> None:
        """Called whenever a field changes."""

    def body(self) -> ComposeResult:
        with VerticalScroll(id="fields", can_focus=False):
            yield from self.fields()
        yield self._outlook
        with Horizontal(id="buttons"):
            yield Button(self.SUBMIT, "primary", id="submit", compact=True)
            yield Button("Cancel", id="cancel", compact=True)

    def on_mount(self) -> None:
        self.call_after_refresh(self.changed)

    def action_page(self, rows: int) -> None:
        """A list's own paging fails if the key comes before the list has been drawn."""
        if isinstance(choices := self.focused, OptionList):
            choices.highlighted = max(0, (choices.highlighted or 0) + rows)

    def value(self, id: str) -> str:
        """A field's text or choice; for a ticked box, its own id."""
        widget = self.query_one(f"#{id}")
        if isinstance(widget, Checkbox):
            return id if widget.value else ""
        assert isinstance(widget, Input | Select)
        return widget.value.strip() if isinstance(widget.value, str) else ""

    def tell(self, text: Sequence[Line] | Typesetter) -> None:
        self._outlook.show(text if callable(text) else paragraphs(text))

    def refuse(self, refusal: Refusal) -> None:
        text = clean(str(refusal))
        self.tell([[(text, "dim") if isinstance(refusal, Unfinished) else (f"✗ {text}", "bad")]])

    @on(Input.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _changed(self) -> None:
        self.changed()

    @on(Input.Submitted)
    @on(Button.Pressed, "#submit")
    def _submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            self.close(self.submit())
        except Refusal as refusal:
            self.refuse(Refusal(str(refusal)))

    @on(Button.Pressed, "#cancel")
    def _cancelled(self) -> None:
        self.close(None)


class LineForm(Form[None]):
    """Composes command lines, and shows them with what they would do as the fields change."""

    def __init__(self, heading: str, owner: Widget, client: Client) -> None:
        """The lines are sent to `owner`, on the screen below."""
        super().__init__(heading)
        self.owner, self.client = owner, client

    def lines(self) -> list[str]:
        raise NotImplementedError

    def outlook(self, preview: Preview, width: int) -> list[Line]:
        return []

    def preview_lines(self, lines: Sequence[str]) -> Preview:
        preview = self.client.preview(lines[-1], after=lines[:-1])
        if preview.refusal:
            raise preview.refusal
        return preview

    def changed(self) -> None:
        try:
            preview = self.preview_lines(lines := self.lines())
        except Refusal as refusal:
            self.refuse(refusal)
            return
        echo = paragraphs([[(f"› {line}", "dim")] for line in lines])
        self.tell(lambda width: [*self.outlook(preview, width), *echo(width)])

    def submit(self) -> None:
        self.preview_lines(lines := self.lines())
        if self.is_active:
            self.owner.post_message(Run(*lines))
