"""What the referee passes on to the players: each one's line, and any new password."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content

from session_tui.client import Client
from session_tui.client.hosting import Hosting, describe, hosting
from session_tui.client.watcher import Watcher
from session_tui.common.prose import Line, plain
from session_tui.tui.dialogs.reader import Reader, paragraphs

_NUMBER_KEYS = "123456789"
_NOT_HOSTED = "Players can join once you say: host"


class _Guest(NamedTuple):
    name: str
    details: list[Line]
    connected: bool


class Joining(Reader):
    """It stays until it is closed, and leaves the mouse to the terminal, for selecting text."""

    BINDINGS = [Binding("c", "copy_all", "Copy all")]
    KEYS = {"1-9 copies one": "", "c copies all": "c", "Enter closes": "enter"}

    def __init__(self, client: Client, passwords: Mapping[str, str] | None = None) -> None:
        """`passwords` are those just made, by user. Their guests come first."""
        super().__init__("Joining the table", [])
        self._client, self._passwords = client, passwords or {}
        self._invitations = [
            ("The referee" if each.who is None else client.view.name(each.who), each.user)
            for each in client.history.invitations.valid()
        ]
        self._invitations.sort(key=lambda named: named[1] not in self._passwords)
        self._guests: list[_Guest] = []

    def on_mount(self) -> None:
        self._show()
        watcher = Watcher(self._client.folder, lambda: False, self._show)
        self.run_worker(watcher.run(), "watcher")

    def _show(self) -> None:
        host = hosting(folder := self._client.folder)
        self._guests = [self._guest(name, user, host) for name, user in self._invitations]
        about = describe(folder.name, host, "host 0.0.0.0") if host else [_NOT_HOSTED]
        lines: list[Line] = [[(about[0], "strong")]]
        lines += ([(line, "dim")] for line in [*about[1:], ""])
        for number, guest in enumerate(self._guests, 1):
            here = "  ● connected" if guest.connected else ""
            lines.append([(f"{number} ", "accent"), (guest.name, "strong"), (here, "good")])
            lines += ([("  ", ""), *detail] for detail in guest.details)
        if not self._guests:
            lines.append([("Nobody is invited yet. Say: invite party", "accent")])
        self.page.show(paragraphs(lines))

    def _guest(self, name: str, user: str, host: Hosting | None) -> _Guest:
        details: list[Line] = [[(host.joining_line(user) if host else f"User name: {user}", "")]]
        if password := self._passwords.get(user):
            details.append([("Password, shown this once: ", ""), (password, "strong")])
        return _Guest(name, details, connected=host is not None and user in host.users)

    def on_screen_resume(self) -> None:
        self._report_mouse(False)

    def on_unmount(self) -> None:
        self._report_mouse(True)

    def _report_mouse(self, wanted: bool) -> None:
        """Textual has no public way to hand the mouse back to the terminal."""
        if self.app.is_running and not self.app.is_headless:
            getattr(self.app._driver, f"_{'enable' if wanted else 'disable'}_mouse_support")()

    def on_key(self, event: events.Key) -> None:
        if guest := dict(zip(_NUMBER_KEYS, self._guests, strict=False)).get(event.key):
            self._copy([guest], guest.name)

    def action_copy_all(self) -> None:
        self._copy(self._guests, "all")

    def _copy(self, guests: Sequence[_Guest], whose: str) -> None:
        texts = ("\n".join([guest.name, *map(plain, guest.details)]) for guest in guests)
        self.app.copy_to_clipboard("\n\n".join(texts))
        self.query_one("#box").border_title = Content(f"{self.heading} · copied {whose}")
