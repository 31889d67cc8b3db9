"""A table, with the few shorthands that tests want."""

import pytest

from session_tui import exports
from session_tui.client import Client
from session_tui.common.refusal import Refusal
from session_tui.memory import search
from session_tui.review.statistics import Statistics


class Seat(Client):
    def do(self, *lines):
        """The last line's answer, as `do --json` gives it."""
        answer = [self.run(line) for line in lines][-1]
        return {"text": answer.text, **answer.fields}

    def refuses(self, line, *words):
        """The message must hold the words, and the campaign must be as it was."""
        before = stored(self.folder.path)
        with pytest.raises(Refusal) as refusal:
            self.run(line)
        for word in words:
            assert word.casefold() in str(refusal.value).casefold()
        assert stored(self.folder.path) == before
        return str(refusal.value)

    def reopened(self, who=None, seed=None):
        return Seat(type(self.folder)(self.folder.path), who=who, seed=seed)

    def reopened_as_onlooker(self):
        seat = self.reopened()
        seat.sit(Client.ONLOOKER)
        return seat

    def statistics(self):
        return Statistics(self.log, self.log.tallies(range(1, self.log.last + 1)))

    def export(self, form="text", query=""):
        self.catch_up()
        return "".join(
            exports.written(form, self, search.records(self.log, search.parse(self, query)))
        )


def stored(path):
    """The content of every file that is neither the lock nor a cache."""
    files = (file for file in sorted(path.rglob("*")) if file.is_file())
    return {f: f.read_bytes() for f in files if f.name != "lock" and f.parent.name != "cache"}
