"""One line being carried out: all that a handler may ask for, and how it records the result."""

from typing import Any, TypeVar

from msgspec.structs import replace

from session_tui.campaign import sessions
from session_tui.campaign.entries import Event, Note, is_roll
from session_tui.campaign.odds import RollOdds
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.campaign.visibility import is_public
from session_tui.commands.dice_source import Replay
from session_tui.commands.parse.words import Word
from session_tui.commands.transaction import Transaction
from session_tui.common import names
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task

_RESERVED = ("party", "referee", "vs", "for", "drop")

Named = TypeVar("Named", bound=Character | Task)


class Context:
    def __init__(self, step: Transaction, line: str) -> None:
        self.step = step
        self.rules = step.rules
        self.seat = step.seat
        self.line = line
        self.verb = ""
        self.rest = ""
        """The text after the verb, as typed."""
        self.remark = ""
        self.secret = False
        self.told: list[Line] = []
        """What went into the log."""
        self.said: list[Line] = []
        """What is only an answer."""
        self.events: list[Event] = []
        """Those recorded, as the seat may see them."""
        self.prospects: list[RollOdds] = []
        self.subject: int | None = None
        """The character or task that the line was about."""
        self.replay: Replay | None = None
        self.forgotten: list[tuple[int | None, list[Word]]] = []
        """An amendment's words, each group with the roller that it is for."""
        self.tiebreak: list[int] = []
        self._first = step.next

    @property
    def state(self) -> State:
        """The whole truth. Names are looked up, and answers made, in `view`."""
        return self.step.state

    @property
    def view(self) -> View:
        return self.step.view(referee=self.seat.referee)

    @property
    def truth(self) -> View:
        return self.step.view(referee=True)

    def character(self, word: Word) -> Character:
        return self._involving(self.view.character(word.text))

    def task(self, word: Word) -> Task:
        return self._involving(self.view.task(word.text))

    def character_or_task(self, word: Word) -> Character | Task:
        return self._involving(self.view.character_or_task(word.text))

    def _involving(self, thing: Named) -> Named:
        """Whatever involves a secret character or task is secret too."""
        self.secret |= thing.secret
        return thing

    def own(self, who: int) -> None:
        if not self.seat.referee and who != self.seat.who:
            raise Refusal(f"This seat plays {self.seat.name}, and may act for nobody else.")

    def referee_only(self, what: str) -> None:
        if not self.seat.referee:
            raise Refusal(f"{what} is for the referee.", word=what)

    def new_name(self, word: Word, keeping: int | None = None) -> str:
        """A name that no character or live task has. A finished task may give up its own."""
        name = names.checked(word.text)
        if key(name) in _RESERVED or (not word.quoted and ("=" in name or name[0] in "+-−")):
            raise Refusal(f"'{name}' cannot be a name. The name comes first.", word=word.text)
        taken: list[Character | Task] = [*self.truth.cast, *(t for t in self.truth.tasks if t.live)]
        if same := names.exact(name, [thing.name for thing in taken if thing.id != keeping]):
            raise Refusal(f"The name {same} is taken. Choose another.", word=word.text)
        return name

    def make_room(self, state: State, name: str, keeping: int | None = None) -> State:
        """Without the finished task, if any, that had this name."""
        old = [t for t in state.tasks.values() if key(t.name) == key(name) and t.id != keeping]
        if any(self.secret and not task.secret for task in old):
            raise Refusal(
                f"Players can still see the finished task {old[0].name}. Choose another name."
            )
        return state.without_tasks(*old) if old else state

    def notice(self, text: str) -> None:
        if text and [(text, "accent")] not in self.said:
            self.said.append([(text, "accent")])

    def record(self, event: Event, state: State | None = None, **details: Any) -> Event:
        """Makes an entry, in the current game session. Gives the event as the seat may see it."""
        secret = details.pop("secret", self.secret)
        opened = sessions.entered(
            self.state,
            self.step.next,
            self.step.at,
            public=is_public(event, secret),
            play=is_roll(event) or isinstance(event, Note),
        )
        state = replace(state or self.state, sessions=opened.sessions, played=opened.played)
        return self.record_as_is(event, state, secret=secret, **details)

    def record_as_is(self, event: Event, state: State, **details: Any) -> Event:
        """For an entry that neither starts nor prolongs a game session."""
        part = self.step.next - self._first
        details = {"secret": self.secret, "line": self.line, "remark": self.remark, **details}
        entry = self.step.add(event, state, part=part, **details)
        record = self.step.log.gated(entry)
        assert record, "a seat sees what it does"
        self.told += self.step.log.lines(record._replace(entry=replace(record.entry, seat=None)))
        self.events.append(record.entry.event)
        return record.entry.event
