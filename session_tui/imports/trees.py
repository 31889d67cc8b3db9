"""JSON and YAML as one kind of tree, in which each value is text and knows its line.

Only the parser's events are used. Nothing that a file names is ever built, and a UPP such as
`069777` or `777E77` is never taken for a number.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, excerpt

DEEPEST = 50
MOST_VALUES = 1_000_000
_SURROGATES = re.compile(r"(?<!\\)(?:\\u[dD][89a-fA-F][0-9a-fA-F]{2})+")
_NEXT_VALUE = re.compile(r"(?<=[}\]])(?=[ \t]*[\r\n]\s*[{\[])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class Node(NamedTuple):
    line: int
    value: "str | list[Node] | dict[str, Node]"

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    def at(self, *path: str) -> "Node":
        """What lies under these keys, one within the other; an empty text if nothing does."""
        node = self
        for label in path:
            node = node.entries.get(label) or Node(self.line, "")
        return node


class Malformed(Refusal):
    """The text is neither JSON nor YAML, though it may be something else."""


def unwrapped(text: str) -> str:
    """Without Markdown's fences and lines of `//` comments, and with its line numbers kept."""
    return re.sub(r"(?m)^[ \t]*(?:```|//)[^\r\n]*", "", text)


def is_json(text: str) -> bool:
    return bool(re.match(r'(?:\s|#.*+)*+(?:\[\s*)*+\{\s*["}]|\s*\[[\s\d,\]]*$', text))


def reads_as_text(document: Node) -> bool:
    """Whether it is only lines such as `Name: Orla`, between which somebody else may come in."""
    values = [node.value for node in document.entries.values()]
    items = [item for value in values if isinstance(value, list) for item in value]
    inner = [node for value in values if isinstance(value, dict) for node in value.values()]
    is_nested = any(len(item.entries) > 1 for item in items) or not all(
        node.text.lstrip("+-").isdigit() for node in inner
    )
    return bool(values) and not is_nested and next(iter(document.entries))[:1].isupper()


def from_json(text: str) -> list[Node]:
    """One value, or one on each line. Apart from surrogate pairs, JSON is also YAML."""
    text = _SURROGATES.sub(lambda pair: clean(json.loads(f'"{pair[0]}"')), text)
    return from_yaml(f"[ {_NEXT_VALUE.sub(',', text.rstrip())}]")


def from_yaml(text: str) -> list[Node]:
    """The documents of the text."""
    events = yaml.parse(_UNPRINTABLE.sub("", text), yaml.CSafeLoader)
    builder = _Builder(events)
    try:
        return [builder.node(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(text.splitlines()))
        raise Malformed(f"Line {line} is not valid JSON or YAML: {error.problem}.") from None


class _Builder:
    """Counts each use of an anchor in full, so that a small file cannot stand for a vast tree."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._values = 0
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        """Each with the number of values in it, and a bound on its depth."""
        self._deepest = 0

    def node(self, event: Any, depth: int) -> Node:
        line, before = event.start_mark.line + 1, self._values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Malformed(f"Line {line} is not valid YAML: it refers to no earlier anchor.")
            node, size, height = self._anchors[event.anchor]
            self._count(size, depth + height)
            return node
        self._count(1, depth)
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("null", "~")
            node = Node(line, "" if empty else clean(event.value.strip().replace("\n", "; ")))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(line, list(self._children(depth)))
        else:
            node = Node(line, _entries(self._children(depth)))
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - before, self._deepest - depth
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def _count(self, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > DEEPEST:
            raise Refusal(f"JSON or YAML may be nested at most {DEEPEST} deep.")
        if self._values > MOST_VALUES:
            raise Refusal(f"JSON or YAML may hold at most {MOST_VALUES:,} values.")


def _entries(children: Iterator[Node]) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for name in children:
        if name.text in entries:
            raise Malformed(f"Line {name.line} gives '{excerpt(name.text)}' a second time.")
        entries[name.text] = Node(name.line, next(children).value)
    merged = entries.pop("<<", None)
    return (merged.entries if merged else {}) | entries


def front_matter(lines: list[str]) -> tuple[Node, int] | None:
    """The YAML between the dashes at the top of a note, and the number of lines that it takes."""
    fences = [at for at, line in enumerate(lines) if line.strip() == "---"][:2]
    if len(fences) < 2 or any(map(str.strip, lines[: fences[0]])):
        return None
    try:
        document, *more = from_yaml("\n".join(lines[: fences[1]]))
    except Malformed:
        return None
    return (document, fences[1]) if document.entries and not more else None
