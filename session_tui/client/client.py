"""One seat at one campaign: it runs lines, tries them out, and looks at the result."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property

from msgspec.structs import replace

from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.client import execution
from session_tui.client.campaigns import Folder
from session_tui.client.execution import Preview
from session_tui.client.opening import open_history
from session_tui.client.recent import RecentRolls
from session_tui.commands import registry
from session_tui.commands.command import Command
from session_tui.commands.context import Answer, Context
from session_tui.commands.dice_source import DiceSource
from session_tui.commands.lines import LineReader, Reading
from session_tui.commands.parse import mends, vocabulary
from session_tui.commands.registry import Verb
from session_tui.commands.seat import Seat
from session_tui.commands.transaction import Transaction
from session_tui.commands.verbs import worlds
from session_tui.common import names
from session_tui.common.limits import Allowance
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, excerpt
from session_tui.rules import systems
from session_tui.rules.terms import Option
from session_tui.rules.traveller.worlds import World
from session_tui.store import sectors
from session_tui.store.invitations import REFEREE
from session_tui.store.log import Log

LONGEST_BLOCK = 5000
BURST, PER_SECOND = 100, 1
"""A seat whose pace is limited may give so many lines at once, and then so many a second."""

Check = Callable[[View], None]
"""Looks at the table once no other process can change it, and may refuse."""


class BlockRefusal(Refusal):
    """One line of a block was refused, and so none of it was run."""

    def __init__(self, number: int, line: str, cause: Refusal) -> None:
        super().__init__(f"Line {number} ({line}) was refused, so nothing was run. {cause}")
        self.number = number
        self.cause = cause


def is_command(line: str) -> bool:
    """Scripts and pasted blocks skip blank lines and comments."""
    return clean(line).strip()[:1] not in ("", "#")


class Client:
    """All that a front end may do at a campaign, as the referee or as one player."""

    ONLOOKER = 0
    """A seat that sees what any player does, and plays nobody."""

    def __init__(self, folder: Folder, *, who: str | None = None, seed: int | None = None) -> None:
        """`who` names the character whose player takes the seat; the referee's is the default."""
        self.folder = folder
        self.history = open_history(folder)
        self._dice = DiceSource(seed)
        self._allowance: Allowance | None = None
        self._view: tuple[State, View] | None = None
        self._readings: dict[str, Reading] = {}
        self._who: int | None = None
        self._own_dice = self._confined = False
        self._mistake: Refusal | None = None
        try:
            self.rules = folder.rules()
        except Refusal as mistake:
            self.rules = systems.system(folder.settings.rules, folder.settings.variant)
            self._mistake = mistake
        if who is not None and who.lower() != REFEREE:
            party = {member.name: member.id for member in self.view.party}
            self.sit(names.choose(clean(who), party, "party member"))

    def sit(self, who: int | None) -> None:
        """Takes a character's seat, or with None the referee's."""
        self._who, self._view = who, None
        self._own_dice = self._has_own_dice()

    def confine(self) -> None:
        """Takes away the verbs that use this machine's files or ports."""
        self._confined, self._readings = True, {}

    def limit_pace(self) -> None:
        """Limits how fast lines may come, since a remote player could otherwise flood the table."""
        self._allowance = Allowance(BURST, PER_SECOND)

    def _has_own_dice(self) -> bool:
        invitation = self._who is not None and self.history.invitations.of(self._who)
        return bool(invitation and invitation.own_dice)

    @property
    def seat(self) -> Seat:
        if self._who is None:
            return Seat(confined=self._confined)
        who = self.history.snapshot.state.characters.get(self._who)
        return Seat(self._who, who.name if who else "players", self._own_dice)

    @property
    def log(self) -> Log:
        return Log(self.history, self._who)

    @property
    def view(self) -> View:
        state = self.history.snapshot.state
        if not (self._view and self._view[0] is state and self._view[1].rules is self.rules):
            self._view = state, self._still_true(state) or self._seen(state)
            self._readings = {}
        return self._view[1]

    def _still_true(self, state: State) -> View | None:
        """The player's last view, if the entries since have only added to the log, as most do."""
        if self._view is None or self._who is None:
            return None
        before, view = self._view
        is_same = view.rules is self.rules and replace(before, played=state.played) == state
        return view if is_same else None

    def view_at(self, n: int) -> View:
        """The table just after entry `n`."""
        return self._seen(self.history.state_at(n))

    def _seen(self, state: State) -> View:
        return View(self.rules, self.history.notation, state, seat=self._who)

    @property
    def rules_mistake(self) -> Refusal | None:
        """Why no line can run until the house rules are mended. The log can still be read."""
        if self._mistake and self._who is not None:
            return Refusal("The house rules have a mistake, which the referee has to mend.")
        return self._mistake

    def verbs(self) -> list[Verb]:
        return registry.offered(self.rules, self.seat)

    def options(self, use: str) -> list[Option]:
        """The words that this seat may give in a form of line, such as a check or a task."""
        return vocabulary.offered(self.rules, self.seat, use)

    def spell(self, command: Command) -> str:
        return registry.spell(command, self.view)

    @cached_property
    def recent(self) -> RecentRolls:
        return RecentRolls(self.history, self.rules, self.log, self._who)

    def catch_up(self) -> None:
        """Takes in what other processes wrote, and any change to the house rules."""
        with self._discreetly():
            self.history.catch_up()
            if (own_dice := self._has_own_dice()) != self._own_dice:
                self._own_dice, self._readings = own_dice, {}
        try:
            self.rules, self._mistake = self.folder.rules(), None
        except Refusal as mistake:
            self._mistake = mistake

    def read(self, line: str) -> Reading:
        """What a line means. It is parsed once, however many ask, until the table changes."""
        view, line = self.view, clean(line)
        if line not in self._readings:
            if len(self._readings) > 100:
                self._readings.clear()
            self._readings[line] = LineReader(view, self.seat, self.history).read(line)
        return self._readings[line]

    def run(self, line: str, check: Check | None = None) -> Answer:
        """Carries out a line. Whatever it did is on the disk before this returns."""
        self._keep_pace(1)
        self.catch_up()
        command = self.read(line).command
        with self._transaction(check, writes=bool(command and not command.only_reads)) as work:
            try:
                return self._carry_out(work, line)
            except Refusal as refusal:
                raise self.with_mend(line, refusal) from None

    def run_block(
        self, lines: Sequence[str] | Callable[[View], Sequence[str]], check: Check | None = None
    ) -> list[Answer]:
        """Carries out several lines as one undoable step, or none of them.

        A function is asked for the lines once no other process can change what it sees.
        """
        with self._transaction(check, writes=True) as work:
            block = lines(self.view) if callable(lines) else lines
            commands = [(n, line) for n, line in enumerate(block, 1) if is_command(line)]
            if (count := len(commands)) > LONGEST_BLOCK:
                raise Refusal(f"A block has at most {LONGEST_BLOCK:,} lines; this has {count:,}.")
            self._keep_pace(count)
            answers = []
            for n, line in commands:
                try:
                    answers.append(self._carry_out(work, line, in_block=True))
                except Refusal as refusal:
                    cause = refusal if callable(lines) else self.with_mend(line, refusal, work)
                    raise BlockRefusal(n, excerpt(clean(line).strip()), cause) from None
            return answers

    def find_world(self, name: str) -> World:
        """The one known world of that name, or a refusal."""
        return worlds.look_up(sectors.known_worlds(self.folder, self.view.state), name)

    def add_sector(self, name: str, found: Sequence[World]) -> Answer:
        if not self.seat.referee:
            raise Refusal("Importing is for the referee.")
        with self._transaction(None, writes=True) as work:
            context = Context(work)
            worlds.add_sector(context, name, found)
            return Answer(said=context.said)

    def preview(self, line: str, after: Sequence[str] = ()) -> Preview:
        """Tries a line out. `after` are lines that would come before it in a block."""
        trial = self._trial()
        try:
            for earlier in after:
                self._carry_out(trial, earlier, in_block=True)
        except Refusal as refusal:
            return Preview(self.view, Reading(), refusal)
        return self._preview(trial, line)

    def with_mend(self, line: str, refusal: Refusal, work: Transaction | None = None) -> Refusal:
        """The refusal, ending in a line that works if one can be found."""

        def fault(guess: str) -> mends.Fault | None:
            tried = self._preview(self._trial(work), guess)
            return (tried.refusal, tried.reading.end) if tried.refusal else None

        end = self._read_in(self._trial(work), line).end
        return mends.with_mend(clean(line), (refusal, end), fault, registry.verbs(self.rules))

    def _trial(self, work: Transaction | None = None) -> Transaction:
        return execution.trial(self.history, self.view, self.seat, work)

    def _preview(self, trial: Transaction, line: str) -> Preview:
        reading = self._read_in(trial, line)
        if mistake := self.rules_mistake:
            return Preview(self.view, reading, mistake)
        preview = execution.preview(trial, line, reading)
        if preview.refusal:
            self._hide_paths(preview.refusal)
        return preview

    def _read_in(self, work: Transaction, line: str) -> Reading:
        if not work.entries:
            return self.read(line)
        view = work.view(referee=self.seat.referee)
        return LineReader(view, self.seat, self.history).read(clean(line))

    def _carry_out(self, work: Transaction, line: str, *, in_block: bool = False) -> Answer:
        return execution.carry_out(work, line, self._read_in(work, line), in_block=in_block)

    def _keep_pace(self, lines: int) -> None:
        if self._allowance and not self._allowance.spend(lines):
            raise Refusal(f"Too fast: a seat may give {BURST} lines at once, then one a second.")

    @contextmanager
    def _transaction(self, check: Check | None, *, writes: bool) -> Iterator[Transaction]:
        with self._discreetly(), self.folder.locked() if writes else nullcontext():
            if writes:
                self.catch_up()
            if mistake := self.rules_mistake:
                raise mistake
            if self._who is not None and self._who not in self.history.snapshot.state.characters:
                raise Refusal("This seat's character is no longer in the party.")
            if check:
                check(self.view)
            work = Transaction(self.history, self.view, self.seat, self._dice)
            yield work
            work.save()

    @contextmanager
    def _discreetly(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._hide_paths(refusal)
            raise

    def _hide_paths(self, refusal: Refusal) -> None:
        """A player is not told where on the host the campaign lives."""
        if self._who is not None:
            refusal.args = (str(refusal).replace(f"{self.folder.path.parent}{os.sep}", ""),)
