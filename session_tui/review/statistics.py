"""Who rolled what, against what the odds foretold, and how the dice fell."""

from collections.abc import Iterable, Iterator

from session_tui.campaign.narration import roll_line
from session_tui.campaign.tally import CERTAIN, Luck, Tally
from session_tui.common.prose import Line, counted
from session_tui.review import fairness
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log

_BARS = " ▁▂▃▄▅▆▇█"


class Statistics:
    """The sum of some tallies, put into words."""

    def __init__(self, log: Log, tallies: Iterable[Tally] = ()) -> None:
        self._log = log
        self.tally = Tally()
        for tally in tallies:
            self.tally.add(tally)

    def lines(self) -> Iterator[Line]:
        if not (self.tally.luck or self.tally.faces):
            yield [("No dice have been rolled.", "dim")]
        faces = self.tally.faces
        dice = ((sides, how, counts) for how in faces for sides, counts in faces[how].items())
        for sides, origin, counts in sorted(dice):
            bars = "".join(_BARS[-(-count * 8 // max(counts))] for count in counts)
            thrown = f" {origin}: {counted(sum(counts), 'die', 'dice')}, "
            yield [(f"d{sides}", "strong"), (thrown + fairness.verdict(counts), "")]
            yield [("  1 ", "dim"), (bars, "accent"), (f" {sides}", "dim")]
            yield [("  " + " ".join(f"{face}:{n}" for face, n in enumerate(counts, 1)), "dim")]
        for luck in sorted(self.tally.luck.values(), key=lambda luck: (-luck.rolls, luck.first)):
            yield []
            yield from self._luck_lines(luck)

    def _luck_lines(self, luck: Luck) -> Iterator[Line]:
        facts = [counted(luck.rolls, "roll")]
        if luck.foretold:
            of = f" of {luck.foretold}" if luck.foretold < luck.rolls else ""
            won = counted(luck.successes, "success", "successes")
            facts.append(f"{won}{of} against {luck.expected / CERTAIN:,.1f} expected")
        facts += [f"{luck.graded} {self._log.notation.graded}"] if luck.graded else []
        if luck.attacks:
            hits = f"{counted(luck.hits, 'hit')} in {counted(luck.attacks, 'attack')}"
            facts.append(f"{hits} for {luck.damage:,} damage")
        yield [(luck.name, "strong"), (f": {', '.join(facts)}", "")]
        moments = {"Best": luck.best, "Worst": luck.worst if luck.worst != luck.best else None}
        for label, moment in moments.items():
            if moment:
                told = roll_line(moment.roll, self._log.notation)[1:]
                yield [(f"  {label}, {calendar.date(moment.clock)}:", "dim"), *told]
