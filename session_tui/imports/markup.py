"""From Markdown, Obsidian notes and boxed text to plain lines, with tables spelt out."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from session_tui.common.skill_lists import is_blank
from session_tui.common.text import clean, key
from session_tui.imports import grids, spreadsheets
from session_tui.imports.vocabulary import BONUSES, SCORES, Vocabulary

_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()\s]*[./#][^()\s]*\)")
_UNSEEN = re.compile(
    r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|</?[a-z][^<>]*>|^\s*```.*|\\(?=\W)"
)
_EMPHASIS = re.compile(r"[*`]+|(?<![^\W_])_+|_+(?![^\W_])")
_DRAWING = re.compile("(?:[\u2500-\u259f\u2680-\u269f\U0001f300-\U0001faff\ufe0f]\u200d?)+")
_BULLET = re.compile(r"[>\s]*(?:\[![\w-]+\][-+]?|[-*+•]\s+(?:\[[ x]\]\s)?|[0-9]{1,3}[.)]\s+)?")
_HEADING = re.compile(r"[>\s]*(#{1,6})(?:\s|$)")
_NUMBER = re.compile(r"[-+−]?[0-9]{1,3}(?:\s*[(/].{1,7})?|[A-F](?:\s*\(.{1,6})?")
_ONE_SKILL = re.compile(r"([^\d(),:]+?)(?: ?\([^\d()]+\))?(?: |- ?)[0-9](?:,|\.?$)")
_LONGEST_LINE = 5000
STRUCK = re.compile(r"(?<!~)~~([^~\s](?:[^~]*[^~\s])?)~~(?!~)")


class TextLine(NamedTuple):
    number: int
    text: str
    heading: int = 0
    """The level of a Markdown heading."""
    bullet: bool = False


class Roster(NamedTuple):
    """A table with a row for each character."""

    header: list[str]
    body: list[grids.NumberedCells]


def has_table(text: str) -> bool:
    return bool(re.search(r"\|[ :]*---|---[ :]*\||\|:?-+:?\|", text))


def plain_lines(lines: list[str], vocabulary: Vocabulary) -> Iterator[TextLine | Roster]:
    unlinked = (
        _LINK.sub(r"\1\2", _UNSEEN.sub("", re.sub(r"<br ?/?>", ", ", line[:_LONGEST_LINE])))
        for line in lines
    )
    numbered = enumerate((re.sub("[│║┃]", "|", line) for line in unlinked), 1)
    for is_table, group in groupby(numbered, lambda line: "|" in line[1]):
        run = list(group)
        if is_table and (run[0][1].lstrip("> ")[0] == "|" or any(has_table(t) for _, t in run)):
            rows = [(n, [_plain(cell) for cell in _cells(line)]) for n, line in run]
            yield from _table([row for row in rows if not grids.is_rule(row[1])], vocabulary)
        else:
            plain = [_line(number, line) for number, line in run]
            yield from _text(_with_whole_skills(plain, vocabulary), vocabulary)


def _cells(line: str) -> list[str]:
    return line.strip("> \t").removeprefix("|").removesuffix("|").split("|")


def _plain(text: str) -> str:
    text = _EMPHASIS.sub(_unless_in_a_word, _DRAWING.sub(" ", clean(html.unescape(text))))
    return " ".join(text.replace("::", ":").split())


def _unless_in_a_word(mark: re.Match[str]) -> str:
    """An asterisk between digits is a misprint in a UPP, and must not be mended by chance."""
    around = mark.string[mark.start() - 1 : mark.end() + 1]
    return mark[0] if re.fullmatch(r"\w\*\w", around) else ""


def _line(number: int, raw: str) -> TextLine:
    if heading := _HEADING.match(raw):
        return TextLine(number, _plain(raw[heading.end() :]).strip("#: "), len(heading[1]))
    marks = _BULLET.match(raw)
    start = marks.end() if marks else 0
    text = _plain(raw[start:])
    text = text if STRUCK.search(text) else text.strip("=~ ")
    if re.fullmatch(r'\[*".*"[\],]*', text):  # Quoted whole, by a spreadsheet or a program.
        text = re.sub(r'^\[*"|"[\],]*$|"(?= ")|(?<=" )"', "", text).replace('""', '"')
    return TextLine(number, text if text.strip("-_+. ") else "", 0, bool(raw[:start].strip("> \t")))


def _with_whole_skills(lines: list[TextLine], vocabulary: Vocabulary) -> list[TextLine]:
    """A skill that a page's margin has broken in two goes whole onto the second line."""
    whole = lines[:1]
    for line in lines[1:]:
        above, comma, start = whole[-1].text.rpartition(", ")
        may_go_on = comma and line.text and not (line.heading or line.bullet)
        skill = _ONE_SKILL.match(f"{start} {line.text}") if may_go_on else None
        if skill and skill.end() > len(start) and vocabulary.is_skill(skill[1]):
            whole[-1] = whole[-1]._replace(text=f"{above},")
            line = line._replace(text=skill.string)
        whole.append(line)
    return whole


def _text(lines: list[TextLine], vocabulary: Vocabulary) -> Iterator[TextLine]:
    """A line of scores' names and the line of numbers below it become one."""
    names: list[str] = []
    for line in lines:
        cells = re.sub(r"\([^()]*\)", "", line.text).replace(",", " ").split()
        if len(cells) == len(names) > 0:
            yield line._replace(text=_paired(names, cells))
            names = []
        elif _names_scores(cells, vocabulary) and not re.search("[0-9]", line.text):
            names = cells if len(cells) < 12 and min(map(len, cells)) > 1 else []
            yield line._replace(text="Characteristics:") if names else line
        else:
            names = [] if line.text else names
            yield line


def _table(rows: list[grids.NumberedCells], vocabulary: Vocabulary) -> Iterator[TextLine | Roster]:
    if not rows:
        return
    (top, header), *body = rows
    meanings = [vocabulary.meaning(cell) for cell in header]
    if "skills" in meanings and "level" not in meanings:
        titles = [key(title) for title in header]
        for at in [titles.index(title) for title in BONUSES if title in titles][:1]:
            meanings[at] = "bonus"
    lists_levels = {"level", "bonus"} & {*meanings} and ("skills" in meanings) != (
        "name" in meanings
    )
    if lists_levels and not {*SCORES, "upp"} & {*meanings}:
        yield TextLine(top, "Skills:" if "skills" in meanings else "")
        for number, cells in body:
            yield TextLine(number, _skill_row(header, meanings, cells), bullet=True)
        return
    if body and spreadsheets.is_header(header, vocabulary):
        yield Roster(header, body)
        return
    above: list[str] = []
    for number, cells in rows:
        if above:
            yield TextLine(number, _paired(above, cells))
            above = []
        elif _is_row_of_labels(cells, vocabulary):
            above = cells
        elif number != top or not {"level", "upp"} & {*meanings[1:]} or _has_numbers(cells):
            yield TextLine(number, _joined(cells, vocabulary), bullet=len(cells) > 1)


def _has_numbers(cells: list[str]) -> bool:
    return any(_NUMBER.fullmatch(cell) or re.search("[0-9]", cell) for cell in cells)


def _names_scores(cells: list[str], vocabulary: Vocabulary) -> bool:
    return sum(vocabulary.meaning(cell) in SCORES for cell in cells[:12]) >= 3


def _is_row_of_labels(cells: list[str], vocabulary: Vocabulary) -> bool:
    all_skills = len(cells) > 1 and all(map(vocabulary.is_skill, cells))
    return (all_skills or _names_scores(cells, vocabulary)) and not _has_numbers(cells)


def _paired(labels: list[str], values: list[str]) -> str:
    pairs = zip_longest(labels, values, fillvalue="")
    return ", ".join(
        f"{label}: {value}".lstrip(": ") for label, value in pairs if not is_blank(value)
    )


def _skill_row(header: list[str], meanings: list[str], cells: list[str]) -> str:
    """`Pilot (Small Craft)-2`, from a row that may hold several skills side by side."""
    has_ranks = any(title.lower().startswith("rank") for title in header)
    text = ""
    for title, meaning, cell in zip(header, meanings, cells, strict=False):
        if is_blank(cell):
            continue
        if meaning in ("name", "skills"):
            text += f", {cell}"
        elif meaning == "speciality":
            text += f"({cell})" if text[-1:].isdigit() else f" ({cell})"
        elif meaning == "bonus" or (meaning == "level" and cell[0] == "+" and not has_ranks):
            text += f" {cell}" if cell[0] in "-−+" else f" +{cell}"
        elif meaning == "level" and has_ranks == title.lower().startswith("rank"):
            text += "" if cell[0] in "-−" else f"-{cell.lstrip('+')}"
    return text.lstrip(", ")


def _joined(cells: list[str], vocabulary: Vocabulary) -> str:
    """A row as a line. A label takes the next cell as its value; further numbers are dropped."""
    parts: list[str] = []
    waiting = ""
    for cell in filter(None, cells):
        is_number = bool(_NUMBER.fullmatch(cell))
        if waiting and (is_number or vocabulary.meaning(waiting) or len(cells) == 2):
            parts[-1], waiting = f"{waiting.rstrip(':')}: {cell}", ""
        elif not is_number:
            parts.append(waiting := cell)
    return ", ".join(parts)
