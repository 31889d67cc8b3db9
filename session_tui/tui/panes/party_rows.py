"""How a row of the Party pane is drawn: initiative, name, a bar for each pool, and figures."""

from typing import NamedTuple

from rich.cells import cell_len

from session_tui.campaign.view import View
from session_tui.common.prose import Line, Tone
from session_tui.rules.characters import Character, Pool
from session_tui.tui.panes.roster import PartyRow
from session_tui.tui.short_names import short_names
from session_tui.tui.typesetting import bar, clipped, fitted, squeezed, width_of

_ROOMY = 44


class PartyPainter(NamedTuple):
    """Draws the rows of one table at one width, with their columns in line."""

    view: View
    width: int
    names: dict[str, str]
    name_width: int
    initiative_width: int
    named_pools: bool
    """Whether every row has room to name its pools, as in `St 18/24 Lb 12`."""

    @classmethod
    def of(cls, view: View, rows: list[PartyRow], width: int) -> "PartyPainter":
        people = [row for row in rows if row.kind == "who"]
        digits = max((len(str(each.initiative)) for _, each in view.order), default=0)
        free = width - (digits + 3 if digits else 0) - _bar_cells(width) - 2
        room = max(6, free - (14 if width >= _ROOMY else 6))
        cramped = width < _ROOMY and any(row.text for row in people)
        names = {
            name: first
            for name, first in short_names(view).items()
            if cramped or cell_len(name) > room
        }
        longest = max((cell_len(_label(view, row, names, width)) for row in people), default=0)
        name_width = min(longest, room)
        glances = (view.rules.sheets.glance(row.cast[0]) for row in people if _is_known(view, row))
        named = width >= _ROOMY or all(cell_len(each) <= free - name_width + 1 for each in glances)
        return cls(view, width, names, name_width, digits, named and not cramped)

    def draw(self, row: PartyRow, *, unfolded: bool) -> Line:
        indent = " " * (self.initiative_width + 4 if self.initiative_width else 1)
        match row.kind:
            case "scene":
                line: Line = [(f"∞ Scene: {row.text}", "accent")]
            case "note":
                line = [(indent + row.text, _note_tone(row.cast[0]))]
            case "skills":
                line = [(indent + row.text, "dim")]
            case "folded":
                hurt = any(who.id in self.view.down and not who.npc for who in row.cast)
                line = [(f"{'▾' if unfolded else '▸'} {row.text}", "bad" if hurt else "dim")]
            case "who":
                line = self._person(row)
        return clipped(line, self.width)

    def _person(self, row: PartyRow) -> Line:
        who, view = row.cast[0], self.view
        acts = bool(view.turn and view.turn.id in row.ids)
        look: Tone = "secret" if who.secret else "" if who.npc else "strong"
        name = fitted(_label(view, row, self.names, self.name_width), self.name_width)
        line: Line = [(f"{name} ", "star" if acts else look if view.can_act(who) else "dim")]
        if self.initiative_width:
            initiative = "" if row.initiative is None else row.initiative
            place = f"{'▶' if acts else ' '} {initiative:>{self.initiative_width}} "
            line.insert(0, (place, "star" if acts else "dim"))
        if _is_known(view, row):
            line += pool_bars(view.rules.sheets.pools(who), _bar_cells(self.width))
        return [*line, *self._figures(row, self.width - width_of(line))]

    def _figures(self, row: PartyRow, room: int) -> Line:
        """The pools in figures, and the row's note, as fully as they fit. The note comes first."""
        who, sheets = row.cast[0], self.view.rules.sheets
        if not _is_known(self.view, row):
            return [(row.text or "NPC", "dim")]
        bare = " ".join(str(pool.now) for pool in sheets.pools(who))
        full = sheets.glance(who) if self.named_pools else bare
        brief = ", ".join(map(str, who.tags)) or row.text
        for figures, note in ((full, row.text), (bare, row.text), (bare, brief), ("", brief)):
            if cell_len(f"{figures} {note}".strip()) <= room:
                break
        gap = " " if figures and note else ""
        return [(figures + gap, "" if who.wounds else "dim"), (note, _note_tone(who))]


def _is_known(view: View, row: PartyRow) -> bool:
    """Whether the seat may see the row's pools."""
    return view.referee or not row.cast[0].npc


def _bar_cells(width: int) -> int:
    """The cells that all of a character's bars share."""
    return 14 if width >= _ROOMY else 8


def _note_tone(who: Character) -> Tone:
    return "star" if who.tags else "accent"


def _label(view: View, row: PartyRow, names: dict[str, str], width: int) -> str:
    """A folded group is named for whichever of it has the turn. Its count is never cut."""
    who, count = row.cast[0], ""
    name, mark = who.name, "◆ " if who.secret else ""
    if row.cast[1:]:
        name, count = who.group, f" ×{len(row.cast)}"
        if view.turn and view.turn.id in row.ids:
            name, in_brackets = view.turn.name, f" (×{len(row.cast)})"
            count = in_brackets if cell_len(mark + name + in_brackets) <= width else count
    return squeezed(mark + names.get(name, name), width - len(count)) + count


def pool_bars(pools: list[Pool], width: int) -> Line:
    line: Line = []
    for _, now, full in pools:
        left, lost = bar(now, full, max(2, width // len(pools) - 1))
        tone: Tone = "good" if now == full else "star" if 2 * now > full else "bad"
        line += [(left, tone), (lost, "dim"), (" ", "dim" if lost else tone)]
    return [span for span in line if span[0]]
