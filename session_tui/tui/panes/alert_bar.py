"""The rows above the prompt that hold a seat's alerts, and the bell that goes with them."""

from collections.abc import Iterable

from session_tui.campaign.narration import Record
from session_tui.client import Client
from session_tui.common.prose import Line, Tone, plain, toned
from session_tui.tui.alerts import Alert, Whispers, duties, duty_alert, whisper_text
from session_tui.tui.typesetting import fitted, wrapped
from session_tui.tui.widgets.canvas import Canvas, Tap

_BUTTONS = {"roll": "[^n Roll]", "turn": "[^t End turn]", "whisper": "[⏎ OK]"}
_MOST_ROWS = 3


class AlertBar(Canvas):
    """It has no rows while nothing waits. Typing does not hide it, as it would a message."""

    def __init__(self, client: Client, *, silent: bool) -> None:
        super().__init__(id="alerts")
        self._client, self._silent = client, silent
        self.whispers = Whispers(client)
        self._alerts: list[Alert] = []
        self._known: set[object] = set()

    def show(self, fresh: Iterable[Record] = (), *, ring: bool = True) -> None:
        """Rings once if anything has begun to wait since it was last shown."""
        self.whispers.take_in(fresh)
        unread, who = self.whispers.unread(), self._client.seat.who
        waiting: set[object] = {*unread, *(duties(self._client.view, who) if who else ())}
        if waiting - self._known and ring and not self._silent:
            self.app.bell()
        self._known, self._alerts = waiting, []
        if unread:
            count = f"({len(unread)} unread) " if len(unread) > 1 else ""
            self._alerts.append(Alert(count + whisper_text(unread[max(unread)]), "whisper"))
        if who and (duty := duty_alert(self._client, who)):
            self._alerts.append(duty)
        self.redraw()

    def laid_out(self) -> list[tuple[Alert, Line]]:
        """Each row, with its alert. An alert's button is at the right of its last row."""
        rows: list[tuple[Alert, Line]] = []
        for alert in self._alerts:
            tone: Tone = "whisper" if alert.kind == "whisper" else "banner"
            button, room = _BUTTONS[alert.kind], self._room(alert)
            *upper, last = map(plain, wrapped([(alert.text, "")], room, most=_MOST_ROWS))
            texts = [fitted(text, room + len(button) + 1) for text in upper]
            texts.append(f"{fitted(last, room)} {button}")
            rows += ((alert, [(f" {text} ", tone)]) for text in texts)
        return rows

    def _room(self, alert: Alert) -> int:
        return max(4, self.app.size.width - len(_BUTTONS[alert.kind]) - 3)

    def draw(self, width: int, height: int) -> list[Line]:
        return [line for _, line in self.laid_out()]

    def tapped(self, tap: Tap) -> None:
        """A turn cannot be had back, so only a tap on its button ends it."""
        if tap.chain > 1 or tap.y >= len(rows := self.laid_out()):
            return
        alert, _ = rows[tap.y]
        if alert.kind == "whisper":
            self.put_whispers_away()
        elif alert.kind == "roll":
            self.app.simulate_key("ctrl+n")
        elif tap.x > self._room(alert):
            self.app.simulate_key("ctrl+t")

    def put_whispers_away(self) -> None:
        """Unless the bar had room for all of them, they are first shown whole."""
        from session_tui.tui.dialogs.reader import Reader

        if not (texts := [whisper_text(each) for each in self.whispers.unread().values()]):
            return
        if texts[1:] or wrapped([(texts[0], "")], self._room(self._alerts[0]))[_MOST_ROWS:]:
            self.app.push_screen(Reader("Whispers", toned(texts)))
        self.whispers.put_away()
        self.show()
        self.post_message(self.Resized())
