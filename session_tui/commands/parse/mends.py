"""Finding a line that works, to suggest in place of one that was refused."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterator

from session_tui.commands.parse.words import scan, split
from session_tui.common.refusal import Refusal, Unfinished

_LONGEST_LINE = 200
_MOST_TRIES = 12

Fault = tuple[Refusal, int]
"""A refusal, and how far into the line the reading had got."""
Attempt = Callable[[str], Fault | None]


def with_mend(line: str, fault: Fault, attempt: Attempt, verbs: Collection[str]) -> Refusal:
    """The fault's refusal, ending in a line that works if one can be found."""
    refusal = fault[0]
    if mend := _find_mend(line, fault, attempt, verbs):
        message = f"{refusal} Try: {mend}"
        return Refusal(message, word=refusal.word, offers=refusal.offers, choices=refusal.choices)
    return refusal


def _find_mend(line: str, fault: Fault, attempt: Attempt, verbs: Collection[str]) -> str | None:
    """The likeliest guess that `attempt` finds no fault in. A guess may be mended in its turn."""
    has_verb = line.lower().strip().partition(" ")[0] in verbs
    swapped = [] if has_verb or fault[0].instead else list(_swapped(line, fault))
    guesses = deque([*_guesses(line, *fault), *swapped])
    tried = {line}
    while guesses and len(tried) <= _MOST_TRIES and len(line) <= _LONGEST_LINE:
        if (guess := guesses.popleft()) not in tried and _is_as_secret(guess, line):
            tried.add(guess)
            if (next_fault := attempt(guess)) is None:
                return guess
            if guess not in swapped:
                guesses += _guesses(guess, *next_fault)
    return None


def _is_as_secret(guess: str, line: str) -> bool:
    """No mend may make public what was meant to be secret."""
    was, stays = (any(w.is_keyword("secret", "prep") for w in scan(each)) for each in (line, guess))
    return stays or not was


def _guesses(line: str, refusal: Refusal, end: int) -> Iterator[str]:
    pattern = rf'(?<![^\s=,])"?{re.escape(refusal.word)}"?(?![^\W\d])'
    if refusal.word and (found := list(re.finditer(pattern, line[:end], re.IGNORECASE))):
        before, after = line[: found[-1].start()], line[found[-1].end() :]
        for word in refusal.instead:
            # With nothing in the word's place, its value goes too.
            rest = word + after if word else re.sub(r"^\S*( [0-9]+\b)? ?", "", after)
            yield (before + rest).strip()
    yield from refusal.lines
    if refusal.add:
        words = split(line, 0)
        end = words.words[-1].end if words.remark else len(line.rstrip())
        yield line[:end] + ("" if words.unclosed else " ") + refusal.add + line[end:]


def _swapped(line: str, fault: Fault) -> Iterator[str]:
    """`Driving Kara` and `Kara hurt 5` have only their first two words the wrong way round."""
    words = list(scan(line[:_LONGEST_LINE]))[:2]
    if (
        words[1:]
        and len(words[0].text) > 2
        and fault[1] <= words[1].end
        and not isinstance(fault[0], Unfinished)
    ):
        first, second = (line[word.start : word.end] for word in words)
        yield f"{second} {first}{line[words[1].end :]}"
