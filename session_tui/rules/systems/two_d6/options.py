"""The words of a 2D6 line."""

import re
from collections.abc import Iterator
from contextlib import suppress

from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, parts
from session_tui.rules import terms
from session_tui.rules.systems.two_d6.tables import TwoD6Tables
from session_tui.rules.terms import ABILITY, DIFFICULTY, Option, uses
from session_tui.rules.traveller import calendar, paces, successes
from session_tui.rules.traveller.paces import TIME

BOON, BANE = "boon", "bane"

_TRIES = uses("check opposed aid")
_RATED = uses(_TRIES, "task")
_ANY = uses(_RATED, "round")
_LASTING = uses(_ANY, "scene")


def options(tables: TwoD6Tables) -> Iterator[Option]:
    yield from _difficulties(tables)
    for score in tables.characteristics:
        yield Option(score, ABILITY, score.title(), _ANY, personal=True)
    if tables.boons:
        for word, kept in ((BOON, "best"), (BANE, "worst")):
            effect = f"the {kept} two of 3D"
            option = Option(word, word, word, _LASTING, effect, brief=f"{kept} 2 of 3")
            yield option._replace(personal=True, sure=word == BOON)
    for word, pace in sorted(tables.paces.items(), key=lambda pace: pace[1].modifier):
        option = paces.pace_option(word, f"{pace.modifier:+}", _RATED)
        yield option._replace(sure=pace.modifier > 0)
    yield _time(tables)
    yield terms.every_option(calendar.checked_span)._replace(slot=TIME)
    for word, circumstance in tables.circumstances.items():
        label = circumstance.shown(word)
        shift = circumstance.levels * tables.level
        effect = f"{-shift:+}" if tables.target else f"target {shift:+}"
        yield Option(word, word, label, _LASTING, effect, brief=effect)
    yield terms.levels_option(_LASTING)
    yield terms.standing_helpers_option()
    yield paces.meanwhile_option(_TRIES)
    yield from successes.sizing_options()


def _difficulties(tables: TwoD6Tables) -> Iterator[Option]:
    """From the easiest. A player cannot make their own aid easier than usual."""
    ladder = tables.difficulties
    hardness = {name: -figure if tables.target else figure for name, figure in ladder.items()}
    usual = hardness[names.exact(tables.usual_difficulty, ladder) or ""]
    for name in sorted(ladder, key=hardness.__getitem__):
        effect = f"{ladder[name]:+}" if tables.target else f"{ladder[name]}+"
        option = Option("-".join(parts(name)), DIFFICULTY, name, _RATED, effect, brief=effect)
        yield option._replace(sure=hardness[name] < usual)
    if tables.law:
        effect = "the difficulty of the world's law level"
        law = terms.digit_option("law", "by law level", _RATED, effect, "law", 16)
        yield law._replace(slot=DIFFICULTY, sure=True)


def _time(tables: TwoD6Tables) -> Option:
    words = {"-".join(parts(row)): tables.time[row] for row in tables.time_rows}

    def read(text: str) -> str:
        """A row by its name or by its length, so `10m` is `10-minutes`, as is `1Dx10m`."""
        text = re.sub(r"(?i)^(?:1d6?|1-6)[x×* ]*(?=.{2})", "", text)
        with suppress(Refusal):
            seconds = calendar.read_span(text)
            return next((word for word in words if words[word] == seconds), "") or by_name(text)
        return by_name(text)

    def by_name(text: str) -> str:
        if text.isdecimal() or not names.matching(text, {w: w for w in words}, inner=False):
            rows = listed(words, most=len(words))
            message = f"'{excerpt(text)}' is no row of the time chart. A roll takes 1D {rows}."
            raise Refusal(message, word=text, offers=words, instead=names.nearest(text, words))
        return names.choose(text, {word: word for word in words}, "time row", inner=False)

    example = "minutes" if "minutes" in words else next(iter(words))
    effect = "takes 1D of these"
    return Option(TIME, TIME, "time", _RATED, effect, read, False, "", (*words,), example=example)
