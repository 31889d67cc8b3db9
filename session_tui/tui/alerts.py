"""What a seat must not miss: a whisper to it, and for a player their turn or a roll to make."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from session_tui.campaign import reports
from session_tui.campaign.calls import Call
from session_tui.campaign.events import Whispered
from session_tui.campaign.narration import Record
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import percent
from session_tui.tui.next_step import own_tasks, own_turn

_LOOKED_BACK = 30


class Alert(NamedTuple):
    text: str
    kind: Literal["roll", "turn", "whisper"]
    """What answers it: a roll, ending the turn, or having read it."""


def duties(view: View, who: int) -> set[object]:
    """All that waits for a player. Each is equal to itself for as long as it waits."""
    waiting: set[object] = {("call", call.id) for call in view.calls_of(who)}
    waiting |= {("task", task.id, task.round) for task in own_tasks(view, who)}
    if turn := own_turn(view, who):
        waiting.add(turn)
    return waiting


def duty_alert(client: Client, who: int) -> Alert | None:
    """One for all, so that the button that ends a turn is never next to one that rolls."""
    view = client.view
    parts = ["Your turn in the fight"] if own_turn(view, who) else []
    if calls := view.calls_of(who):
        parts.append(f"The referee asks for {call_words(view, calls[0])}")
        parts += (percent(roll.odds.success) for roll in client.preview("roll").odds)
        parts += [f"{len(calls) - 1} more to come"] if calls[1:] else []
    elif tasks := own_tasks(view, who):
        parts.append(f"{'First roll' if parts else 'Your turn to roll'} in {tasks[0].name}")
    else:
        return Alert(parts[0], "turn") if parts else None
    return Alert(" · ".join(parts), "roll")


def call_words(view: View, call: Call) -> str:
    """Such as `Spot, difficult +2, blind`."""
    attack = f" at {view.name(call.target)}" if call.target in view.things else ""
    terms = " ".join(reports.spelt(view, term) for term in call.terms)
    return ", ".join(filter(None, [call.skill + attack, terms, "blind" * call.blind]))


class Whispers:
    """The whispers to one seat that it has yet to put away."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._entries: list[int] = []

    def recall(self) -> None:
        """Takes in those since the seat's last line, which may have come while it was away."""
        latest = islice(self._client.log.backwards(), _LOOKED_BACK)
        since = takewhile(lambda record: record.entry.seat != self._client.seat.who, latest)
        self.take_in(reversed(list(since)))

    def take_in(self, records: Iterable[Record]) -> None:
        """A whisper of the seat's own is an answer, and puts away those from its hearer."""
        for record in records:
            if isinstance(whisper := record.entry.event, Whispered):
                if (whisper.hearer and whisper.hearer.id) == self._client.seat.who:
                    self._entries.append(record.entry.n)
                else:
                    unread = self.unread().items()
                    self._entries = [n for n, each in unread if each.speaker != whisper.hearer]

    def put_away(self) -> None:
        self._entries = []

    def unread(self) -> dict[int, Whispered]:
        """By their entries, oldest first, without those that have been undone."""
        records = (each for each in self._client.log.records(self._entries) if not each.mark)
        return {r.entry.n: r.entry.event for r in records if isinstance(r.entry.event, Whispered)}


def whisper_text(whisper: Whispered) -> str:
    return f"{whisper.speaker.name if whisper.speaker else 'The referee'} whispers: {whisper.text}"
