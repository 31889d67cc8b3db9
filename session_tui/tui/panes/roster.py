"""Which rows the Party pane has: who gets one, in what order, and who is folded away."""

from collections.abc import Collection, Iterator
from enum import IntEnum
from itertools import groupby
from typing import Literal, NamedTuple

from session_tui.campaign import reports
from session_tui.campaign.view import View
from session_tui.rules.characters import Character

OUT_OF_ACTION = ""
"""Stands for the down, the away and the prepared, among the names of unfolded groups."""


class Density(IntEnum):
    """The pane takes the first of these that fits."""

    WITH_SKILLS = 0
    WITH_NOTES = 1
    """Conditions and pending aid have rows of their own."""
    ONE_ROW_EACH = 2
    CROWDED = 3
    """Neighbours in a group who are alike share a row, even if others of it differ."""


class PartyRow(NamedTuple):
    kind: Literal["who", "note", "skills", "scene", "folded"]
    cast: tuple[Character, ...] = ()
    """Those whom the row's keys act on."""
    text: str = ""
    initiative: int | None = None

    @property
    def ids(self) -> list[int]:
        return [who.id for who in self.cast]


def party_rows(view: View, density: Density, unfolded: Collection[str]) -> list[PartyRow]:
    """Whoever's turn it is has a row, even if they are down."""
    initiative = {who.id: combatant.initiative for who, combatant in view.order}
    cast = [who for who, _ in view.order] + [w for w in view.cast if w.id not in initiative]
    turn = view.turn
    present = [who for who in cast if view.can_act(who) or who is turn]
    absent = tuple(who for who in cast if not view.can_act(who) and who is not turn)
    rows = []
    if scene := " ".join(reports.in_force(view, term) for term in view.scene(None)):
        rows.append(PartyRow("scene", text=scene))
    singles = [PartyRow("who", (w,), notes_on(view, w), initiative.get(w.id)) for w in present]
    for row in _folded_groups(singles, density, unfolded):
        rows += _with_details(view, row, density)
    if absent:
        rows.append(PartyRow("folded", absent, _absences(view, absent)))
    if OUT_OF_ACTION in unfolded:
        rows += (PartyRow("who", (w,), notes_on(view, w), initiative.get(w.id)) for w in absent)
    return rows


def notes_on(view: View, who: Character) -> str:
    """Their conditions, and the aid that waits for their next roll."""
    prepared = ["prepared"] if who.prepared else []
    return " · ".join([*prepared, *reports.conditions(view, who), *reports.pending(view, who)])


def _likeness(row: PartyRow) -> object:
    who = row.cast[0]
    sheet = who.scores, who.skills, who.pools, who.flat
    return who.secret, who.wounds, sheet, row.text, row.initiative


def _folded_groups(
    rows: list[PartyRow], density: Density, unfolded: Collection[str]
) -> Iterator[PartyRow]:
    for group, neighbours in groupby(rows, lambda row: row.cast[0].group):
        members = list(neighbours)
        runs = [list(run) for _, run in groupby(members, _likeness)]
        if not group or group in unfolded or (runs[1:] and density < Density.CROWDED):
            yield from members
        else:
            yield from (run[0]._replace(cast=tuple(row.cast[0] for row in run)) for run in runs)


def _with_details(view: View, row: PartyRow, density: Density) -> Iterator[PartyRow]:
    if density >= Density.ONE_ROW_EACH:
        yield row
        return
    yield row._replace(text="")
    if row.text:
        yield PartyRow("note", row.cast, row.text)
    skills = row.cast[0].skills
    if density == Density.WITH_SKILLS and skills and not view.state.fight:
        best = sorted(skills, key=lambda skill: -skills[skill])
        yield PartyRow("skills", row.cast, ", ".join(f"{name}-{skills[name]}" for name in best))


def _absences(view: View, absent: tuple[Character, ...]) -> str:
    """`Goon1 down · Doc away · 2 prepared`. Players' characters are named before they count."""
    by_state: dict[str, list[Character]] = {"down": [], "away": [], "prepared": []}
    for who in absent:
        by_state["prepared" if who.prepared else "away" if who.away else "down"].append(who)
    parts = []
    for state, cast in by_state.items():
        named = [who.name for who in cast if not who.npc or (len(cast) == 1 and not who.secret)]
        if others := len(cast) - len(named):
            named.append(f"{others} more" if named else str(others))
        if named:
            parts.append(f"{', '.join(named)} {state}")
    return " · ".join(parts)
