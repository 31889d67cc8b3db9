"""One command being carried out: all that it may ask for, and how it records the result."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from session_tui.campaign import sessions
from session_tui.campaign.answers import Fields
from session_tui.campaign.entries import NO_COMMAND
from session_tui.campaign.events import Event, FightChanged, Note, is_roll
from session_tui.campaign.odds import RollOdds
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.campaign.visibility import is_public, with_guarded_remarks
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.common.prose import Line, plain
from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.rules.characters import Character
from session_tui.store.log import Log


class Answer(NamedTuple):
    """What a seat gets back for a line."""

    told: Sequence[Line] = ()
    """What went into the log."""
    said: Sequence[Line] = ()
    """What is only an answer."""
    fields: Fields = {}
    subject: int | None = None
    """The character or task that the line was about."""

    @property
    def text(self) -> str:
        return "\n".join(map(plain, [*self.told, *self.said]))


class Context:
    """What a command runs in. It reads the table from here, and records its events here."""

    def __init__(
        self,
        transaction: Transaction,
        line: str = "",
        command: Raw = NO_COMMAND,
        *,
        secret: bool = False,
        remark: str = "",
    ) -> None:
        self.transaction = transaction
        self.history, self.rules = transaction.history, transaction.rules
        self.seat, self.dice = transaction.seat, transaction.dice
        self.secret = secret
        self.to: tuple[int, ...] = ()
        """The seats that get the line's entries although they are secret."""
        self.said: list[Line] = []
        self.odds: list[RollOdds] = []
        """Those of the rolls that the line makes, as far as the seat may know them."""
        self.subject: int | None = None
        self.tiebreak: list[int] = []
        """The faces rolled for ties that no event holds yet."""
        self._line, self._command, self._remark = line, command, remark
        self._first = self._line_first = len(transaction.entries)

    def begin_line(self, command: Raw = NO_COMMAND) -> None:
        """Makes the entries that follow a line of their own, which can be corrected on its own."""
        self._command, self._line_first = command, len(self.transaction.entries)

    def as_referee(self) -> "Context":
        """For the part of a player's line that needs the whole table. Its answer is not theirs."""
        if self.seat.referee:
            return self
        other = copy(self)
        other.seat, other.said, other.odds = Seat(), [], []
        return other

    def truth_at(self, state: State) -> View:
        """A table that no entry has recorded yet."""
        return View(self.rules, self.history.notation, state, seat=None)

    @property
    def state(self) -> State:
        return self.transaction.state

    @property
    def truth(self) -> View:
        """The whole table. Answers are made from `view`."""
        return self.transaction.view(referee=True)

    @property
    def view(self) -> View:
        return self.transaction.view(referee=self.seat.referee)

    @property
    def log(self) -> Log:
        return self.transaction.log(self.seat.who)

    def make_room(self, *names: str, keeping: int | None = None) -> State:
        """The state without the finished tasks, if any, that have these names."""
        wanted = set(map(key, names))
        old = [t for t in self.state.tasks.values() if key(t.name) in wanted and t.id != keeping]
        if any(self.secret and not task.secret for task in old):
            advice = "Choose another name."
            raise Refusal(f"Players can still see the finished task {old[0].name}. {advice}")
        return self.state.without(*old) if old else self.state

    def notice(self, *texts: str) -> None:
        for text in texts:
            if text and [(text, "accent")] not in self.said:
                self.said.append([(text, "accent")])

    def record(self, event: Event, state: State | None = None, **details: Any) -> Event:
        """Makes an entry, in the current game session. Gives the event as the seat may see it."""
        opened = sessions.with_entry(
            self.state,
            self.transaction.next,
            self.transaction.at,
            public=not details.get("secret", self.secret) and is_public(event),
            play=is_roll(event) or isinstance(event, Note | FightChanged),
        )
        state = replace(state or self.state, sessions=opened.sessions, played=opened.played)
        return self.record_as_is(event, state, **details)

    def record_for(self, event: Event, who: Character, **details: Any) -> None:
        """The same, for an event that leaves one character thus, and is as secret as they are."""
        self.record(event, self.state.with_characters(who), secret=who.secret, **details)

    def record_as_is(self, event: Event, state: State, **details: Any) -> Event:
        """Makes an entry that neither starts nor prolongs a game session."""
        entries = self.transaction.entries
        part, secret = len(entries) - self._line_first, details.get("secret", self.secret)
        # The remark of a line that names a secret is not for the public part of what it does.
        remark = self._remark if secret or not self.secret else ""
        usual: dict[str, Any] = {"secret": secret, "line": self._line, "remark": remark}
        usual["to"] = self.to
        usual["command"] = NO_COMMAND if part else self._command
        self.transaction.add(event, state, part=part, **usual | details)
        entries[self._first :] = with_guarded_remarks(entries[self._first :])
        record = self.log.gated(entries[-1])
        assert record or details.get("follows"), "a seat sees what it does"
        return record.entry.event if record else event

    def answer(self, fields: Fields | None = None) -> Answer:
        log, told, fields = self.log, [], dict(fields or {})
        for record in filter(None, map(log.gated, self.transaction.entries[self._first :])):
            told += log.lines(record._replace(entry=replace(record.entry, seat=None)))
            fields.setdefault("entry", record.number)
        return Answer(told, self.said, fields, self.subject)
