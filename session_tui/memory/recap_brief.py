"""A recap cut down: to one screen, or to the few lines of "Previously"."""

from collections import Counter
from collections.abc import Iterator
from textwrap import wrap

from session_tui.common.prose import Line, counted, listed, plain, toned
from session_tui.common.text import excerpt
from session_tui.memory.recap import Recap
from session_tui.memory.recap_items import Item, Kind, Section

WIDTH, HEIGHT = 72, 18
"""What an 80x24 screen has room for, inside the frame that the app puts around an answer."""
MOST_ROWS = 3
"""Of one sentence."""
QUIET = "Nothing of note happened."


def screen(recap: Recap) -> list[Line]:
    """As much as fits. Each kind of sentence keeps its first few before any kind has more."""
    sections = recap.sections
    room = HEIGHT - len(lines := list(_head(recap)))
    rows = {
        (at, place): _rows(item)
        for at, section in enumerate(sections)
        for place, item in enumerate(section.items)
    }
    cut = {key for key, each in rows.items() if each[MOST_ROWS:]}
    if len(sections) + sum(map(len, rows.values())) <= room:
        kept, cut = set(rows), set()
    else:
        for key in cut:
            last = rows[key][MOST_ROWS - 1]
            rows[key][MOST_ROWS - 1 :] = [[*last, ("…", "dim")]]
        kept = _fitting(sections, {key: len(each) for key, each in rows.items()}, room - 2)
    for at, section in enumerate(sections):
        if shown := [row for key in sorted(kept) if key[0] == at for row in rows[key]]:
            lines += [[(excerpt(section.heading, WIDTH), "accent")], *shown]
    missing = Counter(sections[at].items[place].kind for at, place in rows.keys() - kept)
    left = [counted(missing[kind], kind.value, kind.plural) for kind in Kind if missing[kind]]
    left += [f"the end of {counted(len(cut & kept), 'long line')}"] if cut & kept else []
    if left:
        hint = "All of it: session-tui recap"
        text = f"Left out: {listed(left, 'and')}. {hint}"
        if wrap(text, WIDTH)[2:]:
            text = f"Left out: {missing.total():,} more lines, of every kind. {hint}"
        lines += toned(wrap(text, WIDTH), "dim")
    return lines if sections else [*lines, [(QUIET, "")]]


def _head(recap: Recap) -> Iterator[Line]:
    title = excerpt(recap.title, WIDTH)
    if len(title) + len(recap.setting) + 3 <= WIDTH:
        yield [(title, "strong"), (f" · {recap.setting}", "dim")]
    else:
        yield [(title, "strong")]
        yield from toned(wrap(recap.setting, WIDTH, max_lines=2), "dim")


def _rows(item: Item) -> list[Line]:
    first, *rest = wrap(plain(item.line), WIDTH - 3, break_on_hyphens=False)
    mark = "◆ " * item.secret
    return [
        [("- ", "dim"), (mark, "secret"), (first.removeprefix(mark), "")],
        *toned(f"  {row}" for row in rest),
    ]


def _fitting(
    sections: list[Section], heights: dict[tuple[int, int], int], room: int
) -> set[tuple[int, int]]:
    """The places of the sentences to keep. A section's heading takes a row too."""
    seen: Counter[Kind] = Counter()
    rank = {}
    for at, place in heights:
        kind = sections[at].items[place].kind
        seen[kind] += 1
        rank[at, place] = seen[kind] * (list(Kind).index(kind) + 2)
    kept: set[tuple[int, int]] = set()
    for key in sorted(rank, key=rank.__getitem__):
        needs = heights[key] + all(at != key[0] for at, _ in kept)
        if needs <= room:
            kept.add(key)
            room -= needs
    return kept


def previously(recap: Recap, width: int = 76) -> list[Line]:
    """Two or three lines, with no secrets: where the party was, the last news, and what is open."""
    told = [item for section in recap.story for item in section.items if not item.secret]
    news = [item for item in told if item.kind in (Kind.NOTE, Kind.OUTCOME)] or told
    still_open = [item for item in recap.standing[-1].items if not item.secret]
    about = excerpt(f" · {recap.session.title or recap.title} · {recap.setting}", width - 10)
    lines: list[Line] = [[("Previously", "accent"), (about, "dim")]]
    lines += [[(excerpt(item.text, width), "")] for item in news[-1 if still_open else -2 :]]
    if still_open:
        more = f" (+{len(still_open) - 1} more)" if still_open[1:] else ""
        text = excerpt(still_open[0].text, width - len(f"Open: {more}"))
        lines.append([("Open: ", "accent"), (text, ""), (more, "dim")])
    return lines
