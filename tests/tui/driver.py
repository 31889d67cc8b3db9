"""Driving the app by keys, and reading what is on its screen."""

from contextlib import asynccontextmanager

from textual import events
from textual.widgets import Input

from session_tui.common.platforms import WINDOWS
from session_tui.store.campaigns import Campaigns
from session_tui.tui.app import SessionApp


async def settle(pilot):
    """Waits for the app. A pause alone watches the CPU's clock, which on Windows is coarse."""
    quiet = 0
    for _ in range(100):
        await pilot.pause()
        quiet = quiet + 1 if _is_at_rest(pilot.app) else 0
        if quiet == (2 if WINDOWS else 1):
            return


def _is_at_rest(app):
    if not (app.is_running and app.screen_stack):
        return True
    screen = app.screen
    queued = any(node.message_queue_size for node in (app, *screen.walk_children(with_self=True)))
    waiting = queued or app._typeahead._feeding or screen._callbacks or screen._layout_required
    return screen._compositor.widgets and not waiting


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys = 0

    async def press(self, *keys):
        for key in keys:
            self.keys += 1
            await self.pilot.press(key)
        await settle(self.pilot)

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await settle(self.pilot)

    async def run(self, line):
        await self.paste(line)
        await self.press("enter")

    async def tab_to(self, id):
        for _ in range(40):
            if self.app.focused.id == id:
                return
            await self.press("tab")
        raise AssertionError(f"Tab never reaches {id}")

    async def fill(self, **fields):
        for id, text in fields.items():
            await self.tab_to(id)
            assert isinstance(self.app.focused, Input)
            await self.press("end", "ctrl+u")
            await self.paste(text)

    async def move_to(self, label):
        """Puts a pane's cursor on the row that holds the label."""
        await self.press("home")
        for _ in range(40):
            if any(
                label in row.partition("┃›")[2].partition("┃")[0]
                for row in self.text().splitlines()
            ):
                return
            await self.press("down")
        raise AssertionError(f"no row with {label} in:\n{self.text()}")

    async def click(self, text, shift=0):
        rows = self.text().splitlines()
        y = next(y for y, row in enumerate(rows) if text in row)
        await self.pilot.click(offset=(rows[y].index(text) + shift, y))
        await settle(self.pilot)

    async def until(self, *texts, lacking="\0"):
        for _ in range(500):
            if all(text in self.text() for text in texts) and lacking not in self.text():
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"no {texts} in:\n{self.text()}")

    def text(self, id=None):
        """The whole screen, or one widget's part of it."""
        screen = self.app.screen
        strips = screen._compositor.render_strips()
        if id:
            region = screen.query_one(f"#{id}").region
            strips = [s.crop(region.x, region.right) for s in strips[region.y : region.bottom]]
        return "\n".join(strip.text for strip in strips)

    def words(self, id=None):
        """The same, run together, for text that may be wrapped."""
        return " ".join(self.text(id).translate(str.maketrans("", "", "│┃›")).split())

    @property
    def prompt(self):
        return self.app.screen.query_one("#prompt").value


@asynccontextmanager
async def driving(app, size=(120, 40), faulty=False):
    """The app outlives its faults, so they are looked for at the end."""
    async with app.run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        try:
            yield Driver(pilot)
        finally:
            assert faulty or not app.faults.reports, "".join(app.faults.reports.values())


def playing(seat, size=(120, 40), who=None, faulty=False, **options):
    app = SessionApp(seat.reopened(who, seed=1), Campaigns(), **{"confined": bool(who), **options})
    return driving(app, size, faulty)


def latest(seat):
    """The latest entry on the disk."""
    return next(seat.reopened().log.backwards()).entry
