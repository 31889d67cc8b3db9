"""Starting a new campaign."""

from textual.app import ComposeResult

from session_tui.client import Client
from session_tui.client.campaigns import Campaigns
from session_tui.common.refusal import Unfinished
from session_tui.rules.systems import EDITIONS
from session_tui.tui.dialogs.form import Form, menu, row
from session_tui.tui.widgets.fields import Field


class CampaignForm(Form[Client]):
    SUBMIT = "Start"

    def __init__(self, campaigns: Campaigns) -> None:
        super().__init__("New campaign")
        self.campaigns = campaigns

    def fields(self) -> ComposeResult:
        choices = [
            (f"{edition.title}: {label or edition.summary}", f"{name} {variant}")
            for name, edition in EDITIONS.items()
            for variant, label in edition.variants.items()
        ]
        yield row("Name", Field(placeholder="such as Spinward Run", id="name"))
        yield row("Rules", menu(choices, id="rules"))

    def submit(self) -> Client:
        if not self.value("name"):
            raise Unfinished("Give the campaign a name.")
        rules, _, variant = self.value("rules").partition(" ")
        return Client(self.campaigns.create(self.value("name"), rules, variant))
