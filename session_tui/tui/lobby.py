"""The first screen: try a demo, start a campaign, or pick one."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from session_tui.client import Client
from session_tui.client.campaigns import Campaigns
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.review.overview import overviews
from session_tui.rules.systems import EDITIONS
from session_tui.tui.base_app import BaseApp
from session_tui.tui.dialogs.campaign_form import CampaignForm
from session_tui.tui.widgets.bars import KeyBar


class Lobby(BaseApp[Client | str]):
    """The list of campaigns. Its result is a seat at the one chosen, or the rules of a demo."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", "quit", priority=True)]

    def __init__(self, campaigns: Campaigns) -> None:
        super().__init__(campaigns)
        # Before the app takes the terminal, so that an upgrade can show its progress.
        self._known = overviews(campaigns)

    def compose(self) -> ComposeResult:
        with Vertical(id="lobby"):
            yield Static("session-tui", id="wordmark")
            yield Static("Checks, chases and the dice log, for a Traveller referee.", classes="dim")
            yield OptionList(*self._choices(), compact=True)
            yield Static(
                "↑↓ to choose, Enter to go. Every action is saved as you play.", classes="dim"
            )
        yield KeyBar()

    def _choices(self) -> Iterator[Option | None]:
        known = self._known
        for each in known:
            running = f" · running: {each.running}" if each.running else ""
            yield _option(f"open {each.folder.name}", each.folder.name, each.facts + running)
        if known:
            yield None
        for name, edition in EDITIONS.items():
            facts = f"{edition.summary[0].upper()}{edition.summary[1:]}. Nothing is kept."
            yield _option(f"demo {name}", f"Try the {edition.title} demo", facts)
        yield _option("new ", "Start a new campaign", "Give it a name and choose its rules.")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        action, _, name = (event.option_id or "").partition(" ")
        if action == "new":
            CampaignForm(self.campaigns).open(self, self.exit)
            return
        try:
            self.exit(name if action == "demo" else Client(self.campaigns.find(name)))
        except Refusal as refusal:
            self.notify(clean(str(refusal)), severity="error", markup=False, timeout=15)


def _option(identity: str, title: str, facts: str) -> Option:
    return Option(Content.assemble((clean(title), "bold"), "\n  ", (clean(facts), "dim")), identity)
