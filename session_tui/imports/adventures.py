"""An adventure: a text file of command lines, which run as one step."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from session_tui.client import LONGEST_LINE, Answer, BlockRefusal, Client, is_command
from session_tui.client.client import LONGEST_BLOCK
from session_tui.common.prose import Line, counted
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, excerpt, key

LONGEST = 1_000_000
"""In characters. A longer file can only be a table, whose reader states its own limit."""
_SAMPLE = 200
"""So many lines decide whether a file is an adventure."""
_HEADER_ROW = re.compile(r'[\t,;|] *"?name"? *([\t,;|]|$)', re.IGNORECASE)
_NEWCOMER = re.compile(r"(?:prep +|secret +)?(?:add|npc) +(\S+)", re.IGNORECASE)


class Adventure(NamedTuple):
    lines: Sequence[str]
    """The whole file, so that a refusal numbers a line as an editor does."""

    @property
    def commands(self) -> dict[int, str]:
        return {n: clean(line).strip() for n, line in enumerate(self.lines, 1) if is_command(line)}

    def rehearse(self, client: Client) -> list[Line]:
        """Lists the lines, having tried them without saving. The first bad one is refused."""
        numbers, lines = list(self.commands), list(self.commands.values())
        if len(lines) > LONGEST_BLOCK:
            raise Refusal(f"An adventure has at most {LONGEST_BLOCK:,} lines.")
        if client.rules_mistake:
            raise client.rules_mistake

        @cache
        def refusal_by(last: int) -> Refusal | None:
            return client.preview("time", after=lines[: last + 1]).refusal

        if whole := refusal_by(last := len(lines) - 1):
            at = bisect_left(range(last), True, key=lambda at: bool(refusal_by(at)))
            raise BlockRefusal(numbers[at], excerpt(lines[at]), refusal_by(at) or whole)
        heading: Line = [(f"Read an adventure of {counted(len(lines), 'line')}.", "")]
        rows: list[Line] = [[(f"{n:>4}  ", "dim"), (line, "")] for n, line in self.commands.items()]
        return [heading, *rows]

    def run(self, client: Client) -> Answer:
        answers = client.run_block(self.lines)
        done: Line = [(f"Ran an adventure of {counted(len(answers), 'line')}, as one step.", "")]
        told = [line for answer in answers for line in answer.told]
        return Answer(told, [*(line for answer in answers for line in answer.said), done])


def read(client: Client, text: str) -> Adventure | None:
    """None unless most lines begin with a whole verb, with dice, or with a known name.

    A name in a party file may be a verb too, as in `Lead Engineer Tam`, so some verb has to be
    in lower case, or else begin a line that can be read.
    """
    if len(text) > LONGEST:
        return None
    verbs, lines = {verb.name for verb in client.verbs()}, re.split(r"\r\n?|\n", text)
    first = [line[:LONGEST_LINE] for line in islice(filter(is_command, lines), _SAMPLE)]
    if not first or _HEADER_ROW.search(first[0]):
        return None
    sample = [clean(line).strip() for line in first]
    openings = [line.partition(" ")[0] for line in sample]
    with_verb = [line for line, w in zip(sample, openings, strict=True) if w.lower() in verbs]
    if not any(line[0].islower() or client.read(line).command for line in with_verb):
        return None
    known = {_stem(made[1]) for made in map(_NEWCOMER.match, with_verb) if made} - {""}
    commands = sum(
        line in with_verb or _stem(word) in known or bool(client.read(line).command)
        for line, word in zip(sample, openings, strict=True)
    )
    return Adventure(lines) if 2 * commands > len(sample) else None


def _stem(word: str) -> str:
    """What `Goon`, `Goons` and `Goon2` have in common. A label such as `Name:` has none."""
    return "" if word.endswith(":") else key(word.partition(",")[0]).rstrip("s0123456789")
