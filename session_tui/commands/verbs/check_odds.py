"""`odds`: a check that is worked out, and not rolled."""

from session_tui.campaign.answers import Fields
from session_tui.campaign.odds import odds_fields, odds_lines
from session_tui.commands.context import Context
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs.checks import USAGE, Check


@verb(
    "odds",
    USAGE,
    "Show the odds of a check, without rolling",
    Group.ROLLS,
    players=True,
    roller=True,
)
class ShowOdds(Check, frozen=True):
    @property
    def only_reads(self) -> bool:
        return True

    def run(self, context: Context) -> Fields:
        rolls, notation = self.odds(context), context.view.notation
        context.said[:0] = (line for roll in rolls for line in odds_lines(roll, notation))
        if unable := self.unable(context, rolls):
            context.notice(f"Cannot try: {', '.join(unable)}")
        each = [odds_fields(roll, notation) for roll in rolls]
        return each[0] if self.form == "check" else {**each[0], "rolls": each}
