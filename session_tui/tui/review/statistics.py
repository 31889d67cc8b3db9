"""The statistics of one session, or of the whole campaign."""

import asyncio

from textual.binding import Binding

from session_tui.campaign.state import Session
from session_tui.client import Log
from session_tui.common.refusal import Refusal
from session_tui.review.statistics import Statistics
from session_tui.tui.dialogs.reader import Reader, paragraphs


class StatisticsReader(Reader):
    DEFAULT_CSS = "StatisticsReader > #box { width: 110; }"
    BINDINGS = [Binding("tab,left,right", "switch"), Binding("s", "close")]
    KEYS = {"Tab: session or all": "tab", **Reader.KEYS}

    def __init__(self, log: Log, session: Session) -> None:
        super().__init__("Statistics", [])
        self._log, self._session, self._whole = log, session, False

    def on_mount(self) -> None:
        self.run_worker(self._count(), exclusive=True)

    def action_switch(self) -> None:
        self._whole = not self._whole
        self.on_mount()

    async def _count(self) -> None:
        log, statistics = self._log, Statistics(self._log)
        span = range(1, log.last + 1) if self._whole else log.span(self._session)
        scope = "The whole campaign" if self._whole else self._session.heading
        self.page.show(paragraphs([[(f"{scope}: counting…", "dim")]]))
        try:
            for tally in log.tallies(span):
                statistics.tally.add(tally)
                await asyncio.sleep(0)
        except Refusal as damage:
            self.page.show(paragraphs([[(f"✗ {damage}", "bad")]]))
        else:
            self.page.show(paragraphs([[(scope, "accent")], [], *statistics.lines()]))
