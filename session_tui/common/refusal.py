"""The one error that users see."""

from collections.abc import Iterable, Mapping


class Refusal(Exception):
    """Something was not done, and nothing changed. The message names the cause.

    `word` is the word at fault, and `offers` what would be accepted in its place.
    `instead` (of the word), `add` (to the line) and `lines` (whole ones) are guesses at a mend,
    likeliest first. The user is shown the first that proves to work.
    `choices` maps each answer to a question to the line that gives that answer.
    """

    def __init__(
        self,
        message: str,
        *,
        word: str = "",
        offers: Iterable[str] = (),
        instead: Iterable[str] = (),
        add: str = "",
        lines: Iterable[str] = (),
        choices: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.word = word
        self.offers = tuple(offers)
        self.instead, self.add, self.lines = tuple(instead), add, tuple(lines)
        self.choices = dict(choices or {})


class Unfinished(Refusal):
    """The line is right so far, but more words must follow."""


class Foreign(Refusal):
    """The word is another rule system's."""

    def __init__(self, name: str, instead: str, *, word: str) -> None:
        super().__init__(f"'{name}' belongs to other rules. {instead}", word=word)
