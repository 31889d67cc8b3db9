"""A seat's latest rolls, for making one again and for starting the builder from."""

from msgspec.structs import replace

from session_tui.campaign.events import Checked, DiceRolled
from session_tui.commands import registry
from session_tui.commands.command import Command
from session_tui.commands.verbs.checks import Check
from session_tui.commands.verbs.free_dice import RollDice
from session_tui.commands.verbs.wounds import Wound
from session_tui.common.refusal import Refusal
from session_tui.rules.system import System
from session_tui.rules.terms import DICE, VARIATION
from session_tui.store.history import History
from session_tui.store.log import Log

_LOOKED_AT = 50


class RecentRolls:
    """Follows the log, and keeps the commands of one seat's latest roll and plain check."""

    def __init__(self, history: History, rules: System, log: Log, seat: int | None) -> None:
        self._history, self._rules, self._log, self._seat = history, rules, log, seat
        self._seen = 0
        self._roll: Check | RollDice | None = None
        self._check: Check | None = None

    def _catch_up(self) -> None:
        if self._seen == self._log.last:
            return
        most = min(_LOOKED_AT, self._log.last - self._seen)
        for record in reversed(self._log.latest(most)):
            entry = self._history.journal[record.entry.n]
            own = entry.seat == self._seat and isinstance(entry.event, Checked | DiceRolled)
            roll = registry.load(self._rules, entry.command) if own else None
            if isinstance(roll, Check | RollDice) and not isinstance(roll, Wound):
                self._roll = roll
                if isinstance(roll, Check) and roll.form == "check":
                    self._check = roll
        self._seen = self._log.last

    def again(self) -> Command:
        """The latest roll, without its typed dice or its remark."""
        self._catch_up()
        if self._roll is None:
            raise Refusal("No roll to repeat yet.")
        terms = tuple(term for term in self._roll.terms if term.slot not in (DICE, VARIATION))
        return replace(self._roll, terms=terms, remark="")

    def usual(self) -> tuple[int, str]:
        """Who made the latest plain check, and with which skill; 0 if nobody has."""
        self._catch_up()
        return (
            (self._check.rollers[0].who, self._check.rollers[0].skill) if self._check else (0, "")
        )
