"""The only way in: one seat at one campaign runs lines, tries them out, and looks at the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import NamedTuple

from session_tui import names
from session_tui.campaign.prospects import Prospect
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import registry, worlds
from session_tui.commands.cup import Cup
from session_tui.commands.registry import Verb
from session_tui.commands.seat import Seat
from session_tui.commands.step import Step
from session_tui.commands.throws import Foreseen
from session_tui.commands.turn import Turn
from session_tui.prose import Line, plain
from session_tui.refusal import Refusal
from session_tui.rules.worlds import World
from session_tui.store.folder import Folder
from session_tui.store.history import History
from session_tui.store.invitations import REFEREE, Invitations
from session_tui.store.log import Log
from session_tui.text import clean, excerpt

LONGEST_BLOCK = 5000


class Answer(NamedTuple):
    told: Sequence[Line] = ()
    """What went into the log."""
    said: Sequence[Line] = ()
    """What is only an answer."""
    fields: Fields = {}
    subject: int | None = None

    @property
    def text(self) -> str:
        return "\n".join(map(plain, [*self.told, *self.said]))


class Preview(NamedTuple):
    """What a line would do. No die is rolled for it, and nothing is saved."""

    view: View
    """The table after the line, if it needs no dice."""
    verb: Verb | None = None
    refusal: Refusal | None = None
    prospects: Sequence[Prospect] = ()
    subject: int | None = None
    said: Sequence[Line] = ()


def is_command(line: str) -> bool:
    """Scripts and pasted blocks skip blank lines and comments."""
    return clean(line).strip()[:1] not in ("", "#")


class Table:
    ONLOOKER = 0
    """A seat that sees what any player does, and plays nobody."""

    def __init__(self, folder: Folder, *, who: str | None = None, seed: int | None = None) -> None:
        """`who` names the character whose player takes the seat; the referee's is the default."""
        self.folder = folder
        self.history = History(folder)
        self.rules = folder.rules()
        self._cup = Cup(seed)
        self._view: tuple[State, View] | None = None
        self._who: int | None = None
        self._own_dice = False
        if who is not None and who.lower() != REFEREE:
            party = {member.name: member.id for member in self.view.party}
            self.sit(names.choose(clean(who), party, "party member"))

    def sit(self, who: int | None) -> None:
        self._who, self._view = who, None
        self._own_dice = self._has_own_dice()

    def _has_own_dice(self) -> bool:
        invitation = self._who is not None and Invitations(self.folder).of(self._who)
        return bool(invitation and invitation.own_dice)

    @property
    def seat(self) -> Seat:
        if self._who is None:
            return Seat()
        who = self.history.ledger.state.characters.get(self._who)
        return Seat(self._who, who.name if who else "players", self._own_dice)

    @property
    def log(self) -> Log:
        return Log(self.history, referee=self._who is None)

    @property
    def view(self) -> View:
        state = self.history.ledger.state
        if not (self._view and self._view[0] is state and self._view[1].rules is self.rules):
            self._view = state, self._seen(state)
        return self._view[1]

    def view_at(self, n: int) -> View:
        """The table just after entry `n`."""
        return self._seen(self.history.state_at(n))

    def _seen(self, state: State) -> View:
        return View(self.rules, self.history.notation, state, referee=self._who is None)

    def catch_up(self) -> None:
        """Takes in what other processes wrote, and any change to the house rules."""
        self.history.catch_up()
        self.rules = self.folder.rules()
        self._own_dice = self._has_own_dice()

    def verb(self, line: str) -> Verb:
        return registry.heading(self.rules, self.seat, clean(line)).verb

    def run(self, line: str) -> Answer:
        """Whatever the line did is on the disk before this returns."""
        verb, _, end = registry.heading(self.rules, self.seat, clean(line))
        asks = verb.asks and not is_command(clean(line)[end:])
        with self._step(reads=verb.reads or asks) as step:
            return _carried_out(step, line)

    def run_block(self, lines: Sequence[str] | Callable[[View], Sequence[str]]) -> list[Answer]:
        """Several lines as one undoable step, or none of them.

        A function is asked for the lines once no other process can change what it sees.
        """
        with self._step() as step:
            block = lines(self.view) if callable(lines) else lines
            if len(block) > LONGEST_BLOCK:
                raise Refusal(
                    f"A block has at most {LONGEST_BLOCK:,} lines; this has {len(block):,}."
                )
            return [
                self._in_block(step, n, line) for n, line in enumerate(block, 1) if is_command(line)
            ]

    def _in_block(self, step: Step, number: int, line: str) -> Answer:
        try:
            if (verb := self.verb(line)).alone:
                raise Refusal(f"'{verb.name}' works on its own, and not in a block.")
            return _carried_out(step, line)
        except Refusal as refusal:
            raise BlockRefusal(number, excerpt(clean(line).strip()), refusal) from None

    def add_sector(self, name: str, found: Sequence[World]) -> Answer:
        with self._step() as step:
            turn = Turn(step, "")
            turn.referee_only("Importing")
            worlds.add_sector(turn, name, found)
            return Answer(said=turn.said)

    @contextmanager
    def _step(self, *, reads: bool = False) -> Iterator[Step]:
        with nullcontext() if reads else self.folder.locked():
            self.catch_up()
            if self._who is not None and self._who not in self.history.ledger.state.characters:
                raise Refusal("This seat's character is no longer in the party.")
            step = Step(self.history, self.rules, self.seat, self._cup)
            yield step
            step.save()

    def trial(self, line: str = "") -> Turn:
        """A turn that can read words as a real one would, but is never saved."""
        step = Step(self.history, self.rules, self.seat, _TRIAL_CUP, trial=True)
        step.reuse(self.view)
        return Turn(step, clean(line))

    def preview(self, line: str, after: Sequence[str] = ()) -> Preview:
        """`after` are lines, needing no dice, that would come before it in a block."""
        turn, verb, refused = self.trial(line), None, None
        try:
            for earlier in after:
                _carried_out(turn.step, earlier)
            if not (verb := self.verb(line)).alone:
                with suppress(Foreseen):
                    registry.execute(turn)
        except Refusal as refusal:
            refused = refusal
        return Preview(turn.view, verb, refused, turn.prospects, turn.subject, turn.said)


class BlockRefusal(Refusal):
    def __init__(self, number: int, line: str, cause: Refusal) -> None:
        super().__init__(f"Line {number} ({line}): {cause} Nothing was run.")
        self.number = number
        self.cause = cause


_TRIAL_CUP = Cup()


def _carried_out(step: Step, line: str) -> Answer:
    turn = Turn(step, clean(line))
    fields = registry.execute(turn)
    return Answer(turn.told, turn.said, fields, turn.subject)
