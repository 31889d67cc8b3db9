"""A recap cut down: to one screen, or to the few lines of "Previously"."""

import re
from collections import Counter
from collections.abc import Collection
from textwrap import wrap
from typing import TypeAlias
from unicodedata import east_asian_width

from session_tui.common.prose import Line, Tone, counted, listed, toned
from session_tui.common.text import excerpt
from session_tui.memory.recap import Recap
from session_tui.memory.recap_items import Kind, Section

WIDTH, HEIGHT = 74, 22
"""What an 80x24 screen has room for, inside the frame that the app puts around an answer."""
_NOTICE_ROWS = 2
_LONGEST = 3 * WIDTH
"""Where room is short, a sentence is cut at this length."""
_MOST_TRIED = 80
"""More sentences than a screen could hold."""

Place: TypeAlias = tuple[int, int]
"""A sentence's section, and its position in that."""


def screen(recap: Recap) -> list[Line]:
    """A paragraph for each section, with as much as fits, and a count of what does not."""
    head = _paragraph(recap.title, f" · {recap.setting}", "strong")
    if head[1:]:
        head = [*toned(_rows(recap.title), "strong"), *toned(_rows(recap.setting)[:3], "dim")]
    sections, room = recap.sections, HEIGHT - len(head)
    ranked = _ranked(sections)
    if not ranked[_MOST_TRIED:] and len(whole := _body(sections, ranked)) <= room:
        return [*head, *whole]
    shortened = [
        Section(heading, [item._replace(text=excerpt(item.text, _LONGEST)) for item in items])
        for heading, items in sections
    ]
    kept: list[Place] = []
    heights = [0] * len(sections)
    for at, position in ranked[:_MOST_TRIED]:
        height = len(_body(shortened, [(at, position), *(p for p in kept if p[0] == at)]))
        if sum(heights) - heights[at] + height <= room - _NOTICE_ROWS:
            kept.append((at, position))
            heights[at] = height
    return [*head, *_body(shortened, kept), *_left_out(sections, set(ranked) - set(kept), kept)]


def _ranked(sections: list[Section]) -> list[Place]:
    """The most needed first. Every kind has a few before any kind has many."""
    seen: Counter[Kind] = Counter()
    weights = {kind: order**2 for order, kind in enumerate(Kind, 3)}
    ranks = {}
    for at, section in enumerate(sections):
        for position, item in enumerate(section.items):
            seen[item.kind] += 1
            ranks[at, position] = seen[item.kind] * weights[item.kind]
    return sorted(ranks, key=ranks.__getitem__)


def _body(sections: list[Section], kept: Collection[Place]) -> list[Line]:
    lines = []
    for at in sorted({at for at, _ in kept}):
        heading, items = sections[at]
        shown = (items[position] for section, position in sorted(kept) if section == at)
        lines += _paragraph(f"{heading}:", "".join(f" {item.marked}" for item in shown), "accent")
    return lines


def _paragraph(heading: str, text: str, tone: Tone) -> list[Line]:
    first, *rest = _rows(heading + text, indent="  ")
    lines: list[Line] = [[(first[: len(heading)], tone), *_with_marks(first[len(heading) :])]]
    return [*lines, *map(_with_marks, rest)]


def _with_marks(row: str) -> Line:
    return [(part, "secret" if part == "◆" else "") for part in re.split("(◆)", row)]


def _rows(text: str, indent: str = "") -> list[str]:
    """A character that takes two columns is wrapped with a filler, and `Cr` with its figure."""
    text = re.sub(r"(\bCr|◆) ", lambda word: f"{word[1]}\1", text)
    if not text.isascii():
        text = "".join(f"{c}\0" if east_asian_width(c) in "WF" else c for c in text)
    width = WIDTH - 1 if "\0" in text else WIDTH
    rows = wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
    return [row.replace("\0", "").replace("\1", " ") for row in rows]


def _left_out(sections: list[Section], missing: set[Place], kept: list[Place]) -> list[Line]:
    kinds = Counter(sections[at].items[position].kind for at, position in missing)
    each = [counted(kinds[kind], kind.value) for kind in Kind if kinds[kind]]
    if cut := sum(len(sections[at].items[position].text) > _LONGEST for at, position in kept):
        each.append(f"the end of {counted(cut, 'long passage')}")
    whole = "In full: session-tui recap"
    rows = _rows(f"Left out: {listed(each, 'and')}. {whole}")
    if rows[_NOTICE_ROWS:]:
        rows = _rows(f"Left out: {len(missing):,} more things of many kinds. {whole}")
    return toned(rows, "dim")


def previously(recap: Recap, width: int = 76) -> list[Line]:
    """At most three lines, with no secrets: where the party was, the last news, what is open."""
    told = [item for section in recap.story for item in section.items if not item.secret]
    news = [item for item in told if item.kind in (Kind.NOTE, Kind.OUTCOME)] or told
    still_open = [item for item in recap.still_open if not item.secret]
    about = f" · {recap.session.title or recap.title} · {recap.setting}"
    lines: list[Line] = [[("Previously", "accent"), (excerpt(about, width - 10), "dim")]]
    lines += [[(excerpt(item.text, width), "")] for item in news[-1 if still_open else -2 :]]
    if still_open:
        more = f" (+{len(still_open) - 1} more)" if still_open[1:] else ""
        text = excerpt(still_open[0].text, width - len(f"Open: {more}"))
        lines.append([("Open: ", "accent"), (text, ""), (more, "dim")])
    return lines
