"""Reading the words of one line, in one seat's view of the table."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from session_tui.campaign.state import Thing
from session_tui.campaign.view import View
from session_tui.commands.parse.words import LIKE_SECRET, Word, split
from session_tui.commands.seat import Seat
from session_tui.common import names
from session_tui.common.prose import listed, plural
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import KEYWORDS, excerpt, key, parts, quoted
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task
from session_tui.rules.terms import Terms
from session_tui.rules.traveller.worlds import World
from session_tui.store import sectors
from session_tui.store.history import History

T = TypeVar("T", bound=Hashable)
SomeThing = TypeVar("SomeThing", bound=Thing)

PARTY = "party"
_RESERVED = (PARTY, "referee", *KEYWORDS)
_LONGEST_PHRASE = 6


class FirstRoller(NamedTuple):
    """As much of `WHO SKILL WORDS` as could be read, which is the part that the builder edits."""

    who: int | None
    """None for several."""
    skill: str
    terms: Terms
    words_read: int
    several: tuple[int, ...] = ()
    """Those named, if it is a list or a group."""


def group_names(view: View) -> dict[str, str]:
    """Each group by its name, and by the plural of that."""
    return {name: group for group in view.groups for name in (group, plural(group))}


class Parser:
    """A cursor over the words that follow a verb, with the look-ups that verbs need.

    It changes nothing. Wherever the words run out it notes what could come next, for completion.
    """

    def __init__(
        self, view: View, seat: Seat, history: History, verb: str, line: str, start: int
    ) -> None:
        """`start` is where in the line the words begin."""
        self.view, self.rules, self.seat, self.history = view, view.rules, seat, history
        self.verb, self.line, self.start = verb, line, start
        self._split = split(line, start)
        self.words, self.remark = list(self._split.words), self._split.remark
        self.at = 0
        self.verb_typed = True
        """False for a check that has no verb."""
        self.secret = False
        """Whether the line says so, or involves a secret character or task."""
        self.prepared = False
        """Whether the line begins with `prep`."""
        self.offers: list[str] = []
        self.first_roller: FirstRoller | None = None
        self.roller: Character | None = None
        """The one whose words are being read, if they are for one alone."""

    def __bool__(self) -> bool:
        return self.at < len(self.words)

    @property
    def end(self) -> int:
        """How far into the line it has read."""
        return self.words[self.at - 1].end if self.at else self.start

    @property
    def remark_start(self) -> int:
        """Where the `#` of the line's remark is, if it has one."""
        return self.line.rindex("#", 0, self.line.rindex(self.remark))

    def peek(self, ahead: int = 0) -> Word:
        """A word without taking it; an empty one if there is none."""
        return self.words[at] if (at := self.at + ahead) < len(self.words) else Word("")

    def expect(self, offers: Iterable[str]) -> None:
        """Notes words that could stand here, if the line ends here."""
        if not self:
            self.offers += offers

    def take(self, question: str, offers: Iterable[str] = ()) -> Word:
        """Takes the next word. If there is none, the line is unfinished and `question` is asked."""
        self.expect(offers)
        if not self:
            self._split.check_quotes()
            raise Unfinished(question)
        self.at += 1
        return self.words[self.at - 1]

    def accept(self, keyword: str, *synonyms: str) -> bool:
        """Takes the next word if it is this one, which completion offers."""
        self.expect([keyword])
        return self.skip(keyword, *synonyms)

    def skip(self, *keywords: str) -> bool:
        """Takes the next word if it is one of these, which completion does not offer."""
        if found := self.peek().is_keyword(*keywords):
            self.at += 1
        return found

    def rest(self) -> str:
        """Takes all that is left of the line, as typed."""
        text = self.line[self.end :].strip()
        self.at, self.remark = len(self.words), ""
        self._split = self._split._replace(unclosed="")
        return text

    def finish(self) -> None:
        """Refuses whatever is left of the line."""
        if self:
            word = self.take("")
            message = f"'{excerpt(word.text)}' is left over; end the line before it."
            raise Refusal(message, word=word.text, lines=self._without_leftover(word))
        self._split.check_quotes()

    def _without_leftover(self, word: Word) -> list[str]:
        """The line with a name joined to a list, or with plain words made a remark."""
        before, after = self.line[: word.start], self.line[word.start :]
        if names.matching(word.text, self.view.cast_ids):
            return [f"{before.rstrip()},{after}"]
        rest = self.words[self.at - 1 :]
        is_plain = all(w.text[:1].isalpha() and "=" not in w.text for w in rest)
        hides = any(w.is_keyword(*LIKE_SECRET) for w in rest)
        return [f"{before}# {after}"] if is_plain and not hides else []

    def take_bracket(self) -> str:
        """Takes the words of a bracket that opens here, such as ` (Small Craft)`, if one does."""
        words = self.words[self.at :][:_LONGEST_PHRASE]
        if not words or words[0].quoted or not re.match(r"\([^\W\d]", words[0].text):
            return ""
        count = next((count for count, word in enumerate(words, 1) if ")" in word.text), 0)
        return "".join(f" {self.take('').text}" for _ in range(count))

    def phrase_length(self, known: Iterable[str], *, before: str = "") -> int:
        """How many of the next words spell one known name. The last may end at `before`."""
        typed: list[str] = []
        for word in self.words[self.at : self.at + _LONGEST_PHRASE]:
            stem, cut, _ = word.text.partition(before) if before else (word.text, "", "")
            if word.quoted or not stem[:1].isalnum() or "=" in stem:
                break
            typed += [key(stem.rstrip("+"))]
            if cut:
                break
        if len(typed) < 2:
            return 1
        close = [parts(name) for name in known if typed[0] + typed[1] in key(name)]
        runs = {"".join(p[i:j]) for p in close for j in range(len(p) + 1) for i in range(j)}
        return next((n for n in range(len(typed), 1, -1) if "".join(typed[:n]) in runs), 1)

    def phrase(self, question: str, known: Collection[str]) -> str:
        """Takes a word, or as many as spell one known name, such as `Kara Venn`."""
        length = self.phrase_length(known)
        text = " ".join(self.take(question, known).text for _ in range(length))
        return text if self.words[self.at - 1].quoted else text.removesuffix("'s").rstrip(":,")

    def choose(
        self, question: str, known: Mapping[str, T], noun: str, favoured: Collection[T] = ()
    ) -> T:
        return names.choose(self.phrase(question, known), known, noun, favoured)

    def character(self, question: str = "Who?") -> Character:
        """One character, who is to act or to be acted on, and so cannot be just prepared."""
        return self.named(self.phrase(question, self.view.cast_ids))

    def named(self, name: str) -> Character:
        view = self.view
        if plural := names.exact(name, groups := group_names(view)):
            members = [member.name for member in view.groups[groups[plural]]]
            message = f"'{name}' is a group, and this is for one: {listed(members)}."
            able = (who.name for who in view.groups[groups[plural]] if view.can_act(who))
            raise Refusal(message, word=name, instead=map(quoted, able))
        current = () if self.prepared else view.current
        identity = names.choose(name, view.cast_ids, "character", current)
        return self.on_stage(view.state.characters[identity])

    def on_stage(self, thing: SomeThing) -> SomeThing:
        """Involves something in the line, unless it is only prepared and so cannot be used yet."""
        if thing.prepared and not self.prepared:
            raise Refusal(f"{thing.name} is only prepared. First: start {quoted(thing.name)}")
        return self.involve(thing)

    def task(self, question: str = "Which task?") -> Task:
        """Takes the name of a task. A prefix finds a live one before one that has ended."""
        ids = {task.name: task.id for task in self.view.tasks}
        return self.on_stage(
            self.view.state.tasks[self.choose(question, ids, "task", self.view.current)]
        )

    def involve(self, thing: SomeThing) -> SomeThing:
        """Notes that the line involves something. If that is secret, so is the line."""
        self.secret |= thing.secret
        return thing

    def known_worlds(self) -> list[World]:
        return sectors.known_worlds(self.history.folder, self.view.state)

    def new_name(self, word: Word, keeping: int | None = None) -> str:
        """A name that nothing at the table has. A finished task may give up its own."""
        name = names.checked(word.text)
        if key(name) in _RESERVED or (not word.quoted and ("=" in name or name[0] in "+-−#")):
            raise Refusal(f"'{name}' cannot be a name. The name comes first.", word=word.text)
        others = (thing for thing in self.view.things.values() if thing.id != keeping)
        taken = [thing.name for thing in others if thing.prepared or thing.id in self.view.current]
        if same := names.exact(name, [*taken, *group_names(self.view)]):
            raise Refusal(f"The name {same} is taken. Choose another.", word=word.text)
        return name

    def referee_only(self, what: str) -> None:
        if not self.seat.referee:
            raise Refusal(f"{what} is for the referee.", word=what)

    def own_only(self, who: int) -> None:
        if not self.seat.referee and who != self.seat.who:
            raise Refusal(f"This seat plays {self.seat.name}, and may act for nobody else.")
