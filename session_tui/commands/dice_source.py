"""Where faces come from: the app's dice, someone's own, or a roll that is judged again."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from session_tui.campaign.events import Checked, DiceRolled, Event, Progress
from session_tui.common.prose import counted
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules.system import System
from session_tui.rules.terms import DICE, VARIATION, Term, Terms, find, without
from session_tui.rules.value import number

_AGAIN = "Undo it and roll again."
KEEPS_THE_DICE = (
    "An amendment keeps the dice, and dice= is only for any that it adds. "
    "For others, undo and roll again."
)


class Handful(NamedTuple):
    """The dice that one roller needs."""

    sides: Sequence[int]
    secret: bool
    veiled: bool = False
    needs_faces: bool = False
    """Whether their total alone would not be enough."""
    optional: bool = False
    """Whether the app rolls it when only the other handfuls are typed."""
    kept: int = 0
    """How many of them count, if not all do."""


class Faces(NamedTuple):
    """How a handful fell."""

    faces: tuple[int, ...]
    typed: bool = False
    pips: int | None = None
    """Set if only the total was typed. The faces are then stand-ins that add up to it."""

    @property
    def known(self) -> tuple[int, ...]:
        return self.faces if self.pips is None else ()

    @classmethod
    def of_total(cls, total: int, sides: Sequence[int]) -> "Faces":
        """The stand-ins are as even as can be, so that they show no pattern that was not thrown."""
        low, higher = divmod(total, len(sides))
        faces = (low + 1,) * higher + (low,) * (len(sides) - higher)
        return cls(faces, True, None if total in (len(sides), sum(sides)) else total)


class DiceSource:
    """Rolls dice, or takes those that were typed."""

    def __init__(self, seed: int | None = None) -> None:
        # With a seed, what players see must not depend on how many hidden dice fell before it.
        self._open, self._npcs, self._secret = (
            random.SystemRandom() if seed is None else random.Random(f"{seed} {kind}")
            for kind in ("open", "npc", "secret")
        )

    def face(self, sides: int, secret: bool, veiled: bool = False) -> int:
        if secret:
            return self._secret.randint(1, sides)
        return (self._npcs if veiled else self._open).randint(1, sides)

    def roll(self, handfuls: Sequence[Handful], terms: Terms) -> list[Faces]:
        typed = typed_faces(handfuls, terms)
        return [
            typed.get(at) or Faces(tuple(self.face(n, secret, veiled) for n in sides))
            for at, (sides, secret, veiled, *_) in enumerate(handfuls)
        ]

    def variation(self, rules: System, typed: int | None, secret: bool) -> int:
        return rules.variation(lambda sides: self.face(sides, secret)) if typed is None else typed

    def tie_die(self, sides: int, secret: bool) -> int:
        return self.face(sides, secret)


class AddedDice(DiceSource):
    """The dice that an amendment adds to a roll: those that it typed, and then the app's."""

    def __init__(self, app: DiceSource, terms: Terms) -> None:
        self._app = app
        self._typed = term.value.split(",") if (term := find(terms, DICE)) else []

    def face(self, sides: int, secret: bool, veiled: bool = False) -> int:
        if self._typed:
            return number(self._typed.pop(0), f"A d{sides}", 1, sides)
        return self._app.face(sides, secret, veiled)

    def tie_die(self, sides: int, secret: bool) -> int:
        return self._app.tie_die(sides, secret)

    def refuse_unused(self) -> None:
        if self._typed:
            raise Refusal(KEEPS_THE_DICE, word="dice")


class RecordedDice(DiceSource):
    """Gives the dice of an earlier line again, and refuses a roll that would need others.

    The exception is a roll that keeps some of its dice. It may gain one, or lose its last.
    """

    def __init__(
        self, events: Sequence[Event], spare: DiceSource, earlier: "RecordedDice | None" = None
    ) -> None:
        """`earlier` has the dice of the line before its last amendment, which may be more."""
        self._spare = spare
        self._faces: list[Faces] = []
        self._kept: list[int] = []
        self._variations: list[int] = []
        self._ties: list[int] = []
        for event in events:
            if isinstance(event, DiceRolled):
                self._add(Faces(event.dice, event.typed, event.pips), event.sides)
            elif isinstance(event, Checked | Progress):
                for roll in event.rolls:
                    sides = [roll.plan.sides] * roll.plan.count
                    self._add(Faces(roll.dice, roll.typed, roll.pips), sides, abs(roll.plan.keep))
                if isinstance(event, Checked) and event.damage and (free := event.damage.roll):
                    self._add(Faces(free.dice, free.typed, free.pips), free.sides)
                self._variations += [] if event.variation is None else [event.variation]
                self._ties += event.tiebreak
        self._times: list[int] = self._variations or (earlier._times if earlier else [])
        for at, had in enumerate(earlier._faces[: len(self._faces)] if earlier else ()):
            self._faces[at] = max(self._faces[at], had, key=lambda fallen: len(fallen.faces))

    def _add(self, faces: Faces, sides: Sequence[int], kept: int = 0) -> None:
        self._faces.append(faces if faces.pips is None else Faces.of_total(faces.pips, sides))
        self._kept.append(kept or len(sides))

    def roll(self, handfuls: Sequence[Handful], terms: Terms) -> list[Faces]:
        needed = " and ".join(str(handful.kept or len(handful.sides)) for handful in handfuls)
        if needed != (had := " and ".join(map(str, self._kept))):
            raise Refusal(f"That would need other dice: {needed}, not {had}. {_AGAIN}")
        if any(h.needs_faces and f.pips for h, f in zip(handfuls, self._faces, strict=True)):
            raise Refusal(f"That would need the faces, and only their total was typed. {_AGAIN}")
        return list(map(self._fitted, handfuls, self._faces))

    def _fitted(self, handful: Handful, fallen: Faces) -> Faces:
        missing = handful.sides[len(fallen.faces) :]
        more = (self._spare.face(sides, handful.secret, handful.veiled) for sides in missing)
        return fallen._replace(faces=(*fallen.faces, *more)[: len(handful.sides)])

    def variation(self, rules: System, typed: int | None, secret: bool) -> int:
        if rules.time_die:
            return self._times.pop(0) if self._times else self._spare.variation(rules, None, secret)
        option = next(option for option in rules.options.values() if option.slot == VARIATION)
        name = option.word.title()
        if not self._variations:
            if typed is None:
                message = f"That would need a {name}, which the roll did not have."
                raise Refusal(f"{message} Add {option.word}=N.", add=f"{option.word}=0")
            return typed
        if typed not in (None, earlier := self._variations.pop(0)):
            raise Refusal(f"An amendment keeps the {name}. {_AGAIN}", word=option.word)
        return earlier

    def tie_die(self, sides: int, secret: bool) -> int:
        """A tie that is left as it was keeps its outcome."""
        if self._ties and self._ties[0] <= sides:
            return self._ties.pop(0)
        return self._spare.tie_die(sides, secret)


def typed_faces(handfuls: Sequence[Handful], terms: Terms) -> dict[int, Faces]:
    """What `dice=` gives each handful, by its place: every face, or one total for each roller.

    Enough for the public rolls alone leaves the secret ones to the app.
    """
    if not (term := find(terms, DICE)):
        return {}
    given = term.value.split(",")
    every = {at: handful for at, handful in enumerate(handfuls) if handful.sides}
    public = {at: handful for at, handful in every.items() if not handful.secret}
    for whole in (public, every):
        needed = {at: handful for at, handful in whole.items() if not handful.optional}
        for by_hand in (whole, needed):
            if len(given) == sum(len(handful.sides) for handful in by_hand.values()):
                faces = iter(given)
                return {at: _faces(islice(faces, len(h.sides)), h) for at, h in by_hand.items()}
        for by_hand in (whole, needed):
            if len(given) == len(by_hand):
                return {at: _total(n, by_hand[at]) for at, n in zip(by_hand, given, strict=True)}
    sides = [n for handful in handfuls for n in handful.sides]
    error = Unfinished if len(given) < len(sides) else Refusal
    raise error(f"This needs {_described(sides)}, but dice= gives {len(given)}.", word="dice")


def with_time_die(terms: Terms, handfuls: Sequence[Handful], sides: int) -> Terms:
    """If `dice=` gives one face more than the handfuls take, that one is for the duration."""
    if not (term := find(terms, DICE)):
        return terms
    *given, last = term.value.split(",")
    thrown = [len(handful.sides) for handful in handfuls if handful.sides]
    are_totals = len(given) == len(thrown) and any(int(total) > sides for total in given)
    if len(given) != sum(thrown) and not are_totals:
        return terms
    face = number(last, f"The d{sides} for the time", 1, sides)
    apart = replace(term, value=",".join(given)), Term(VARIATION, term.word, str(face))
    return (*without(terms, (term,)), *apart)


def _faces(given: Iterable[str], handful: Handful) -> Faces:
    pairs = zip(given, handful.sides, strict=True)
    return Faces(tuple(number(face, f"A d{n}", 1, n) for face, n in pairs), typed=True)


def _total(text: str, handful: Handful) -> Faces:
    sides = handful.sides
    if handful.needs_faces and sides[1:]:
        message = f"This roll needs the face of each of its {_described(sides)}, and not a total."
        raise Unfinished(f"{message} Put commas between them.", word="dice")
    total = number(text, f"The total of {_described(sides)}", len(sides), sum(sides))
    return Faces.of_total(total, sides)


def _described(sides: Sequence[int]) -> str:
    kinds = " and ".join(f"{sides.count(n)}d{n}" for n in dict.fromkeys(sides))
    return f"{counted(len(sides), 'die', 'dice')} ({kinds})" if sides else "no dice"
