"""Running a screen's lines: the pace that a remote player may keep, and the last roll made."""

from collections.abc import Sequence
from contextlib import suppress

from session_tui.campaign.entries import Checked
from session_tui.client import Answer, Client, is_command
from session_tui.commands.parse import options
from session_tui.commands.parse.words import scan
from session_tui.common.limits import Allowance
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean

BURST = 100
PER_SECOND = 1
"""A player's seat may give this many lines at once, and then this many a second."""


class Runner:
    def __init__(self, client: Client, *, limited: bool) -> None:
        self.client = client
        self._limited = limited
        self._allowance = Allowance(BURST, PER_SECOND)
        self._last_roll = ""
        self.usual: tuple[int, str] | None = None
        """Who made this seat's latest check, and with which skill."""
        for line in reversed(client.log.typed_lines(client.seat.who, 50)):
            if self._note_roll(line):
                break
        self._note_roller(30)

    def run(self, lines: Sequence[str]) -> Answer:
        if self._limited and not self._allowance.spend(sum(map(is_command, lines))):
            raise Refusal(f"Too fast: a seat may give {BURST} lines at once, then one a second.")
        answers = self.client.run_block(lines) if lines[1:] else [self.client.run(lines[0])]
        if not lines[1:] and self._note_roll(lines[0]):
            self._note_roller(1)
        said = [line for answer in answers for line in answer.said]
        return answers[-1]._replace(said=said) if answers else Answer()

    def discreet(self, refusal: Refusal) -> str:
        """A player is not told where on the host the campaign lives."""
        text = clean(str(refusal))
        return text.replace(f"{self.client.folder.path.parent}/", "") if self._limited else text

    def _note_roll(self, line: str) -> bool:
        with suppress(Refusal):
            verb = self.client.verb(line)
            if verb.group == "Rolls" and not (verb.reads or verb.alone):
                self._last_roll = clean(line)
                return True
        return False

    def _note_roller(self, among: int) -> None:
        for record in self.client.log.latest(among):
            event, own = record.entry.event, record.entry.seat == self.client.seat.who
            if own and isinstance(event, Checked) and event.form == "check":
                plan = event.rolls[0].plan
                scores = self.client.rules.sheets.characteristics
                self.usual = (
                    plan.id,
                    plan.skill.lower() if plan.skill.lower() in scores else plan.skill,
                )
                return

    def again(self) -> str:
        """The last roll's line, without its typed dice or its remark."""
        line = self._last_roll
        return " ".join(
            line[w.start : w.end] for w in scan(line) if not self._is_typed(w.text, w.quoted)
        )

    def _is_typed(self, word: str, quoted: bool) -> bool:
        name, equals, _ = word.partition("=")
        if not equals or quoted:
            return False
        with suppress(Refusal):
            return options.find_option(self.client.trial(), name, "check", valued=True).slot in (
                "dice",
                "flux",
            )
        return False
