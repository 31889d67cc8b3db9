"""The line being typed, as a check whose parts the builder can change one at a time."""

from collections.abc import Sequence
from contextlib import suppress

from session_tui.campaign.view import View
from session_tui.client.client import Client
from session_tui.commands import registry
from session_tui.commands.parse import lists, options
from session_tui.commands.parse.parser import PARTY, FirstRoller, Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.verbs.checks import Check
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character
from session_tui.rules.terms import MODIFIER, Option, Term

__all__ = ["FLAT", "PARTY", "Draft", "best_skill", "spell_names"]

FLAT = "flat"
"""The slot of a modifier without a label."""


class Draft:
    """What the parser made of the first roller's part of a line, with stand-ins for what it lacks.

    The rest of the line is kept as it was typed.
    """

    def __init__(self, client: Client, line: str) -> None:
        self._client, view, reading = client, client.view, client.read(line)
        self.editable = reading.verb is None or reading.verb.roller
        """False while the line is some other command, which the builder must leave alone."""
        self.verb = reading.verb.name if reading.verb else "check"
        self._use = "check" if self.verb == "odds" else self.verb
        self.secret = reading.secret
        self._rest, self._remark = reading.rest, reading.remark
        likely = client.seat.who or (view.turn.id if view.turn else client.recent.usual_roller())
        read = reading.first_roller or FirstRoller(likely, "", (), 0)
        self.party = read.who is None
        self._several = read.several
        self.who: Character | None = view.state.characters.get(
            read.who or next(iter(read.several), 0)
        )
        self.who = self.who or next(iter(view.cast), None)
        self.skill = read.skill
        if self.who and self.editable and not self.skill:
            self.skill = client.recent.usual_skill(self.who) or best_skill(client, self.who)
        self.terms: dict[str, Term] = {}
        for term in read.terms:
            slot = _slot_of(term)
            self.terms[f"{slot} {len(self.terms)}" if slot in self.terms else slot] = term

    @property
    def options(self) -> list[Option]:
        """The words that this roll can take."""
        return self._client.options(self._use)

    @property
    def meaning(self) -> object:
        """Equal for lines that differ only in how their words are spelt."""
        return self.verb, self.secret, self.who, self.party, self.skill, self.terms

    def line(self, *, tidy: bool = False) -> str:
        """The draft as a line. With `tidy`, only as far as the first roller's words go."""
        if self.who is None:
            return ""
        several = self._several if self.party else ()
        rollers = tuple(Roller(who, self.skill) for who in several or [self.who.id])
        terms = tuple(self.terms.values())
        check = Check(rollers, terms, self.party, bool(several), verb=self.verb, secret=self.secret)
        line = registry.spell(check, self._client.view)
        rest = [] if tidy else [self._rest, self._remark and f"# {self._remark}"]
        return " ".join(filter(None, [line, *rest]))

    def put(self, slot: str, word: str) -> None:
        """Gives a slot the term that a word stands for; an empty word empties it."""
        view, seat = self._client.view, self._client.seat
        if word:
            parser = Parser(view, seat, self._client.history, self.verb, word, 0)
            self.terms[slot] = options.read_term(parser, self._use)
        else:
            self.terms.pop(slot, None)

    def line_ending_in(self, slot: str, word: str) -> str:
        """The line with a word at its end that is still to be finished at the prompt."""
        self.put(slot, "")
        rest = [each for each in self._rest.split(" ") if each != word]
        return " ".join(filter(None, [self.line(tidy=True), *rest, word]))


def _slot_of(term: Term) -> str:
    if term.slot != MODIFIER:
        return term.slot
    return f"{MODIFIER}:{term.value}" if term.value else FLAT


def spell_names(view: View, cast: Sequence[Character]) -> str:
    """One character or several, as the WHO of a line."""
    return lists.spell(view, [who.id for who in cast])


def best_skill(client: Client, who: Character) -> str:
    """The highest that can be rolled; for an empty sheet, a characteristic."""
    for skill in sorted(who.skills, key=lambda skill: -who.skills[skill]):
        with suppress(Refusal):
            client.rules.plan(client.view.attempt("opposed", who, skill, ()))
            return skill
    return client.rules.sheets.characteristics[0]
