"""A seat's latest rolls, for making one again and for starting the builder from."""

from msgspec.structs import replace

from session_tui.campaign.events import Checked, DiceRolled
from session_tui.commands import registry
from session_tui.commands.command import Command
from session_tui.commands.verbs.checks import Check
from session_tui.commands.verbs.free_dice import RollDice
from session_tui.commands.verbs.wounds import Wound
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character
from session_tui.rules.system import System
from session_tui.rules.terms import DICE, VARIATION
from session_tui.store.history import History
from session_tui.store.log import Log

_LOOKED_AT = 50


class RecentRolls:
    """Follows the log, and keeps one seat's latest roll and the skills that it has checked."""

    def __init__(self, history: History, rules: System, log: Log, seat: int | None) -> None:
        self._history, self._rules, self._log, self._seat = history, rules, log, seat
        self._seen = 0
        self._roll: Check | RollDice | None = None
        self._skills: dict[int, str] = {}
        """Each roller's skill in their latest plain check, with the latest roller last."""

    def _catch_up(self) -> None:
        if self._seen == self._log.last:
            return
        most = min(_LOOKED_AT, self._log.last - self._seen)
        for record in reversed(self._log.latest(most)):
            entry = self._history.journal[record.entry.n]
            own = entry.seat == self._seat and isinstance(entry.event, Checked | DiceRolled)
            roll = registry.load(self._rules, entry.command) if own else None
            if isinstance(roll, Check | RollDice) and not isinstance(roll, Wound):
                if isinstance(roll, Check) and roll.call:
                    continue  # Its terms were the referee's, and for that one roll.
                self._roll = roll
                if isinstance(roll, Check) and roll.form == "check":
                    roller = roll.rollers[0]
                    self._skills.pop(roller.who, None)
                    self._skills[roller.who] = roller.skill
        self._seen = self._log.last

    def again(self) -> Command:
        """The latest roll, without its typed dice or its remark."""
        self._catch_up()
        if self._roll is None:
            raise Refusal("No roll to repeat yet.")
        terms = tuple(term for term in self._roll.terms if term.slot not in (DICE, VARIATION))
        return replace(self._roll, terms=terms, remark="")

    def usual_roller(self) -> int:
        """Who made the latest plain check; 0 if nobody has."""
        self._catch_up()
        return next(reversed(self._skills), 0)

    def usual_skill(self, who: Character) -> str:
        """The skill of their latest plain check, or of their group's. Empty if there is none."""
        self._catch_up()
        cast = self._history.snapshot.state.characters
        for identity, skill in reversed(self._skills.items()):
            fellow = cast.get(identity)
            if identity == who.id or (who.group and fellow and fellow.group == who.group):
                return skill
        return ""
