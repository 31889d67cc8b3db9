"""The line being typed, read as a check whose parts the builder can change one at a time."""

from contextlib import suppress

from session_tui.client.client import Client
from session_tui.commands import registry
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.words import Word, scan
from session_tui.commands.verbs.checks import PARTY
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.terms import MODIFIER, Term

FLAT = "flat"
"""The slot of a modifier without a label."""


def slot_of(term: Term) -> str:
    if term.slot != MODIFIER:
        return term.slot
    return f"{MODIFIER}:{term.value}" if term.value else FLAT


class Draft:
    """Whatever the line lacks, or has wrong, is stood in for by the likeliest choice."""

    def __init__(self, client: Client, line: str, usual: tuple[int, str] | None = None) -> None:
        self._context = client.trial()
        self._view = client.view
        self.verb, self.secret = "check", False
        self.editable = True
        """False while the line is some other command, which the builder must leave alone."""
        self.who: Character | None = None
        self.party = False
        self.skill = ""
        self.terms: dict[str, Term] = {}
        self._spelt: dict[str, str] = {}
        self._others: list[str] = []
        self._tail = ""
        with suppress(Refusal):
            self._read(client, line)
        self._stand_in(client, usual)

    def _read(self, client: Client, line: str) -> None:
        verb, self.secret, end = registry.heading(client.rules, client.seat, line)
        if not verb.roller:
            self.editable = False
            return
        self.verb = verb.name
        words: list[Word] = []
        with suppress(Refusal):
            words.extend(scan(line, end))
        keywords = [w for w in words if w.is_keyword("vs") or w.is_keyword("for")]
        own = words[: words.index(keywords[0])] if keywords else words
        self._tail = line[own[-1].end if own else end :].strip()
        for word in own[2:]:
            self._read_term(word, line[word.start : word.end])
        if own:
            self.party = own[0].text.lower() == PARTY and bool(self._view.party)
            self.who = self._view.party[0] if self.party else self._context.character(own[0])
        if self.who and own[1:]:
            self.skill = rollers.read_skill(self._context, self.who, own[1])

    def _read_term(self, word: Word, spelt: str) -> None:
        try:
            term = options.read_term(self._context, word.text, self.use)
        except Refusal:
            self._others.append(spelt)
            return
        if (slot := slot_of(term)) in self.terms:
            slot = f"{slot} {len(self.terms)}"
        self.terms[slot], self._spelt[slot] = term, spelt

    def _stand_in(self, client: Client, usual: tuple[int, str] | None) -> None:
        cast = self._view.state.characters
        if self.who is None:
            likely = client.seat.who or (usual[0] if usual else None)
            self.who = cast.get(likely or 0) or next(iter(self._view.cast), None)
        if self.who and not self.skill:
            same = usual and usual[0] == self.who.id
            self.skill = usual[1] if usual and same else best_skill(client, self.who)

    @property
    def use(self) -> str:
        return "check" if self.verb == "odds" else self.verb

    @property
    def meaning(self) -> object:
        """Equal for lines that differ only in how their words are spelt."""
        return self.verb, self.secret, self.who, self.party, self.skill, self.terms, self._tail

    def line(self, *, tidy: bool = False) -> str:
        """With `tidy`, without the words that cannot be read."""
        if self.who is None:
            return ""
        head = (["secret"] if self.secret else []) + [
            self.verb,
            PARTY if self.party else quoted(self.who.name),
        ]
        rest = [*self._spelt.values(), *([] if tidy else self._others), self._tail]
        return " ".join(filter(None, [*head, quoted(self.skill), *rest]))

    def put(self, slot: str, spelt: str) -> None:
        """An empty word takes the slot's word away."""
        self._others = [word for word in self._others if not word.startswith(f"{slot}=")]
        if spelt:
            self._spelt[slot] = spelt
        else:
            self._spelt.pop(slot, None)

    def put_last(self, slot: str, spelt: str) -> str:
        """The line, ending in a word that is still to be finished at the prompt."""
        self.put(slot, "")
        remark = self._tail.startswith("#")
        self._tail = "" if remark else self._tail
        return f"{self.line()} {spelt}"


def best_skill(client: Client, who: Character) -> str:
    """The highest that can be rolled; for an empty sheet, a characteristic."""
    for skill in sorted(who.skills, key=lambda skill: -who.skills[skill]):
        with suppress(Refusal):
            client.rules.plan(client.view.attempt("opposed", who, skill, ()))
            return skill
    return client.rules.sheets.characteristics[0]
