"""Starting a new campaign."""

from textual.app import ComposeResult

from session_tui.refusal import Unfinished
from session_tui.rules import systems
from session_tui.shipped import SYSTEMS
from session_tui.store.shelf import Shelf
from session_tui.table import Table
from session_tui.tui.dialogs.form import Form, menu, row
from session_tui.tui.fields import Field


class CampaignForm(Form[Table]):
    SUBMIT = "Start"

    def __init__(self, shelf: Shelf) -> None:
        super().__init__("New campaign")
        self.shelf = shelf

    def fields(self) -> ComposeResult:
        every = {name: systems.system(name) for name in SYSTEMS}
        choices = [
            (rules.tables.title + (f", {label} difficulties" if label else ""), f"{name} {ladder}")
            for name, rules in every.items()
            for ladder, label in rules.ladders.items()
        ]
        yield row("Name", Field(placeholder="such as Spinward Run", id="name"))
        yield row("Rules", menu(choices, id="rules"))

    def submit(self) -> Table:
        if not self.value("name"):
            raise Unfinished("Give the campaign a name.")
        rules, _, ladder = self.value("rules").partition(" ")
        return Table(self.shelf.create(self.value("name"), rules, ladder))
