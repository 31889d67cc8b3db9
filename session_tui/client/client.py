"""The only way in: one seat at one campaign runs lines, tries them out, and looks at the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import NamedTuple

from session_tui.campaign.odds import RollOdds
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.client.opening import open_history
from session_tui.commands import registry
from session_tui.commands.context import Context
from session_tui.commands.dice_source import DiceSource
from session_tui.commands.registry import Verb
from session_tui.commands.rolling import Foreseen
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.commands.verbs import worlds
from session_tui.common import names
from session_tui.common.prose import Line, plain
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, excerpt
from session_tui.rules.traveller.worlds import World
from session_tui.store.folder import Folder
from session_tui.store.invitations import REFEREE
from session_tui.store.log import Log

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
    prospects: Sequence[RollOdds] = ()
    subject: int | None = None
    said: Sequence[Line] = ()


def is_command(line: str) -> bool:
    """Scripts and pasted blocks skip blank lines and comments."""
    return clean(line).strip()[:1] not in ("", "#")


class Client:
    ONLOOKER = 0
    """A seat that sees what any player does, and plays nobody."""

    def __init__(self, folder: Folder, *, who: str | None = None, seed: int | None = None) -> None:
        """`who` names the character whose player takes the seat; the referee's is the default."""
        self.folder = folder
        self.history = open_history(folder)
        self.rules = folder.rules()
        self._cup = DiceSource(seed)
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
        invitation = self._who is not None and self.history.invitations.of(self._who)
        return bool(invitation and invitation.own_dice)

    @property
    def seat(self) -> Seat:
        if self._who is None:
            return Seat()
        who = self.history.snapshot.state.characters.get(self._who)
        return Seat(self._who, who.name if who else "players", self._own_dice)

    @property
    def log(self) -> Log:
        return Log(self.history, referee=self._who is None)

    @property
    def view(self) -> View:
        state = self.history.snapshot.state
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

    def _in_block(self, step: Transaction, number: int, line: str) -> Answer:
        try:
            if (verb := self.verb(line)).alone:
                raise Refusal(f"'{verb.name}' works on its own, and not in a block.")
            return _carried_out(step, line)
        except Refusal as refusal:
            raise BlockRefusal(number, excerpt(clean(line).strip()), refusal) from None

    def add_sector(self, name: str, found: Sequence[World]) -> Answer:
        with self._step() as step:
            context = Context(step, "")
            context.referee_only("Importing")
            worlds.add_sector(context, name, found)
            return Answer(said=context.said)

    @contextmanager
    def _step(self, *, reads: bool = False) -> Iterator[Transaction]:
        with nullcontext() if reads else self.folder.locked():
            self.catch_up()
            if self._who is not None and self._who not in self.history.snapshot.state.characters:
                raise Refusal("This seat's character is no longer in the party.")
            step = Transaction(self.history, self.rules, self.seat, self._cup)
            yield step
            step.save()

    def trial(self, line: str = "") -> Context:
        """A turn that can read words as a real one would, but is never saved."""
        step = Transaction(self.history, self.rules, self.seat, _TRIAL_CUP, trial=True)
        step.reuse(self.view)
        return Context(step, clean(line))

    def preview(self, line: str, after: Sequence[str] = ()) -> Preview:
        """`after` are lines, needing no dice, that would come before it in a block."""
        context, verb, refused = self.trial(line), None, None
        try:
            for earlier in after:
                _carried_out(context.step, earlier)
            if not (verb := self.verb(line)).alone:
                with suppress(Foreseen):
                    registry.execute(context)
        except Refusal as refusal:
            refused = refusal
        return Preview(
            context.view, verb, refused, context.prospects, context.subject, context.said
        )


class BlockRefusal(Refusal):
    def __init__(self, number: int, line: str, cause: Refusal) -> None:
        super().__init__(f"Line {number} ({line}): {cause} Nothing was run.")
        self.number = number
        self.cause = cause


_TRIAL_CUP = DiceSource()


def _carried_out(step: Transaction, line: str) -> Answer:
    context = Context(step, clean(line))
    fields = registry.execute(context)
    return Answer(context.told, context.said, fields, context.subject)
