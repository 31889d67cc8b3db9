"""A line as it was understood."""

from collections.abc import Iterable

from msgspec import Raw, json

from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.common.compact import compact
from session_tui.rules.value import Value


class Command(Value, frozen=True, kw_only=True):
    """What a line asks for, with every name and prefix resolved. Each verb has a subclass.

    `parse` reads the words and checks that the seat may say them; `run` never sees a word.
    The journal stores commands, so renaming a field changes the format.
    """

    verb: str = ""
    secret: bool = False
    prepared: bool = False
    remark: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "Command":
        """Reads the words that follow the verb."""
        return cls()

    def words(self, view: View) -> Iterable[str]:
        """Those words in full, such that `parse` reads them back."""
        return ()

    def run(self, context: Context) -> Fields | None:
        """Does the work, and gives the fields of the answer."""
        raise NotImplementedError

    def preview(self, context: Context) -> None:
        """Shows what `run` would do. The context is never saved."""
        self.run(context)

    @property
    def only_reads(self) -> bool:
        return False

    def stored(self) -> Raw:
        return Raw(json.encode({"verb": self.verb} | compact(self)))
