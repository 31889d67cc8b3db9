"""The words of a T5 line."""

from collections.abc import Iterator

from session_tui.common.text import parts
from session_tui.rules import terms
from session_tui.rules.systems.t5.tables import HIGHEST_FLUX, MOST_DICE, T5Tables
from session_tui.rules.systems.t5.tree import Tree
from session_tui.rules.terms import ABILITY, DIFFICULTY, HELPERS, VARIATION, Option, counting, uses
from session_tui.rules.traveller import paces, successes

_TRIES = uses("check opposed practice")
_RATED = uses(_TRIES, "task")
_ANY = uses(_RATED, "round")


def options(tables: T5Tables, tree: Tree) -> Iterator[Option]:
    for name, dice in sorted(tables.difficulties.items(), key=lambda rung: rung[1]):
        yield Option("-".join(parts(name)), DIFFICULTY, name, _RATED, f"{dice}D", brief=f"{dice}D")
    for score in tables.characteristics:
        yield Option(score, ABILITY, score.title(), _ANY, personal=True)
    for word, pace in sorted(tables.paces.items(), key=lambda pace: pace[1].dice):
        yield paces.pace_option(word, f"{pace.dice:+}D", _RATED)
    yield counting("time", "time row", _RATED, 0, len(tables.time) - 1)._replace(
        steps=tuple(sorted(tables.time, key=int)), effect="a row of the time chart"
    )
    for word, circumstance in tables.circumstances.items():
        label = circumstance.shown(word)
        shift = f"{circumstance.levels:+}D"
        yield Option(word, word, label, uses(_ANY, "scene"), shift, brief=shift)
    yield terms.levels_option(uses(_ANY, "scene"))
    yield counting("uncertain", "uncertain", uses("check opposed"), 1, MOST_DICE)._replace(
        steps=tuple("123456"), effect="dice that only the referee sees"
    )
    yield Option(
        "with", HELPERS, "helped by", _ANY, "adds helpers' skill", str, False, personal=True
    )
    yield Option(
        "using",
        "using",
        "using",
        _ANY,
        "adds a specialised knowledge",
        str,
        False,
        held=tree.specialised,
        personal=True,
    )
    yield paces.meanwhile_option(_TRIES)
    yield terms.untrained_option(_ANY)
    yield counting(
        "flux", "typed Flux", uses(_TRIES, "round"), -HIGHEST_FLUX, HIGHEST_FLUX
    )._replace(slot=VARIATION, referee=True)
    yield from successes.sizing_options()
