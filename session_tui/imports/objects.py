"""Characters in JSON and YAML: any object, at any depth, that has a UPP or scores."""

import re
from collections.abc import Iterator

from session_tui.common.skill_lists import is_blank
from session_tui.common.text import key
from session_tui.imports import foundry, grids, heads, skill_lines, skills, upp
from session_tui.imports.records import Reading, Record
from session_tui.imports.trees import Node
from session_tui.imports.vocabulary import BONUSES, SCORES, Vocabulary
from session_tui.rules.traveller.upp import SCORES as IN_A_UPP

_PARTS = re.compile(
    r"(final|base|current|core|primary)?(characteristics?|attributes?|attrs?|stats|statistics"
    r"|abilities|(ability)?scores)|upp|system|data|result|sheet|character|identity|profile|bio"
    r"|background|(personal|basic|character)?(info|information|details|data)|personal|basics"
)
"""The keys under which an object keeps parts of itself. Under any other may be somebody else."""
_LEVELS = ("ranks", "level", "lvl", "rank", "value", "score", "rating", "base", "max", "current")
_BRANCHES = re.compile(r"special(i?ti|i[sz]ation)e?s|knowledges|subskills|cascades?")


def read(documents: list[Node], vocabulary: Vocabulary, kind: str) -> Reading:
    reader = ObjectReader(vocabulary, Reading(kind))
    for document in documents:
        for record in reader.search(document):
            reader.reading.add(record)
    return reader.reading


def lacks_scores(json: str, vocabulary: Vocabulary) -> bool:
    """A quick look at the keys. JSON that is cut short is left to the parser, to say why."""
    return json.rstrip().endswith(("}", "]")) and not any(
        vocabulary.meaning(label) in {*SCORES, "upp"} or _PARTS.fullmatch(key(label))
        for label in set(re.findall(r'"([^"]{1,40})"\s*:', json))
    )


class ObjectReader:
    """Finds the characters in a tree. Each takes only what lies within its own object."""

    def __init__(self, vocabulary: Vocabulary, reading: Reading) -> None:
        self.vocabulary, self.reading = vocabulary, reading

    def search(self, node: Node, label: str = "", *, within: bool = False) -> list[Record]:
        """`label` is the key that the node hangs from, and `within` that it is in a character."""
        if isinstance(node.value, list):
            items = foundry.latest(node.value)
            return [found for item in items for found in self.search(item, within=within)]
        if not node.entries:
            return []
        if kind := foundry.what_else(node):
            self.reading.skip(node.line, self._name_of(node), f"it is {kind}, and not a character.")
            return []
        if actor := foundry.read(node, self.reading):
            return [actor]
        earlier = len(self.reading.losses)
        record, rest = self.record(node)
        has_bare_skills = bool(self.reading.losses[earlier:]) and bool(record.name) and not within
        if not record.has_scores:
            del self.reading.losses[earlier:]  # It is named as a whole, or is no character at all.
        inside = within or record.has_scores
        inner = [found for name, child in rest for found in self.search(child, name, within=inside)]
        if not (record.name or within or label.isdigit()):
            record.name = label.replace("_", " ")
        if record.name and any(key(other.name) == key(record.name) for other in inner):
            why = "a fuller sheet of that name lies within it."
        elif not record.has_scores:
            why = "it has no UPP or scores."
        elif within and not record.name:
            why = "it has no name, and lies within another character."
        else:
            return [record, *inner]
        if record.has_scores or record.skills or has_bare_skills or (record.name and record.scores):
            self.reading.skip(record.line, record.name or label, why)
        return inner

    def record(self, node: Node) -> tuple[Record, list[tuple[str, Node]]]:
        """What an object says of itself, and those of its entries that may hold other people."""
        record, rest = Record(self._name_of(node), node.line), []
        named: dict[str, str] = {}
        parts = [node]
        for part in parts:
            for label, child in part.entries.items():
                meaning = self.vocabulary.meaning(label)
                if meaning.endswith("name") and child.text:
                    named.setdefault(meaning, child.text)
                elif meaning == "name" and key(label) != "character" and not self._is_whole(child):
                    parts.append(child)
                elif _PARTS.fullmatch(key(label)) and child.entries:
                    if self._name_of(child) and (named or record.name):
                        rest.append((label, child))
                    else:
                        parts.append(child)
                elif not self._take(record, label, child):
                    rest.append((label, child))
        full_name = f"{named.get('first name', '')} {named.get('last name', '')}"
        record.name = named.get("name") or full_name.strip()
        if record.has_scores:
            for label, child in rest:
                self._take_stray(record, label, child)
        return record, rest

    def _name_of(self, node: Node) -> str:
        labels = (label for label in node.entries if self.vocabulary.meaning(label) == "name")
        return next((node.entries[label].text for label in labels), "")

    def _is_whole(self, node: Node) -> bool:
        """Whether it is more than a name given in parts."""
        return not node.entries or not all(child.text for child in node.entries.values())

    def _take(self, record: Record, label: str, node: Node) -> bool:
        """False if the entry is no part of a sheet."""
        meaning = self.vocabulary.meaning(label)
        if meaning in SCORES and re.fullmatch(r"[0-9A-Z]|[0-9]+\b.{0,6}", score := _number(node)):
            record.scores.setdefault(meaning, score)
        elif meaning == "skills" or (key(label).endswith("skills") and not node.text):
            self._take_skills(record, "", node)
        elif _PARTS.fullmatch(key(label)):
            return self._take_scores(record, node, is_upp=meaning == "upp")
        elif meaning == "upp":
            record.upp = node.text
        elif meaning == "home":
            record.home = heads.world(node.text or self._name_of(node))
        elif meaning in self.vocabulary.fields and (value := _number(node) or _joined(node)):
            record.fields[meaning] = value
        elif key(label) in ("dead", "deceased", "alive", "status"):
            said = f"{key(label)} {node.text.lower()}"
            record.dead |= bool(re.fullmatch(r"de\w+ true|alive false|status de(ad|ceased)", said))
        else:
            return False
        return True

    def _take_scores(self, record: Record, node: Node, *, is_upp: bool) -> bool:
        """Scores as a UPP, as a list in its order, or as a list of objects."""
        if isinstance(node.value, str):
            if is_upp or (upp.PATTERN.fullmatch(node.value) and not node.value.isalpha()):
                record.upp = record.upp or node.value
            record.scores = heads.spelt_scores(node.value, self.vocabulary) | record.scores
            return True
        items = node.value if isinstance(node.value, list) else []
        if len(items) in (6, 7) and all(re.fullmatch(r"\w\w?", item.text) for item in items):
            record.scores |= dict(zip(IN_A_UPP, (item.text for item in items), strict=False))
            return True
        pairs = [(self._name_of(item), item) for item in items]
        pairs += [
            entry for item in items if len(item.entries) == 1 for entry in item.entries.items()
        ]
        scores = [
            (label, item) for label, item in pairs if self.vocabulary.meaning(label) in SCORES
        ]
        for label, item in scores:
            self._take(record, label, item)
        return bool(scores)

    def _take_stray(self, record: Record, label: str, node: Node) -> None:
        """Skills outside a list of skills: under their own names, or among a sheet's items."""
        if node.text.lstrip("+").isdigit() and self.vocabulary.skill(label):
            record.skills.append(skills.written(label, node.text, node.line))
        elif isinstance(node.value, list):
            for item in node.value:
                if item.at("type").text in ("skill", "skills"):
                    self._take_skills(record, "", item)
        elif skill_lines.mentions_skills(node.text, self.vocabulary):
            self.reading.skip_part(node.line, record, node.text, "it is not under skills.")

    def _take_skills(self, record: Record, name: str, node: Node) -> None:
        """`name` is the key that the node hangs from: a skill, a group of skills, or nothing."""
        if isinstance(node.value, list) and len(node.value) == 2 and node.value[1].text.isdigit():
            self._take_skills(record, node.value[0].text, node.value[1])
        elif isinstance(node.value, list):
            for item in node.value:
                self._take_skills(record, name if self.vocabulary.is_skill(name) else "", item)
        elif isinstance(node.value, dict):
            self._take_skill_object(record, name, node)
        elif name and re.fullmatch(r"[-+]?[0-9.]+", node.value):
            record.skills.append(skills.written(name, node.value, node.line))
        elif not is_blank(node.value):
            listed = skills.items(node.value)
            if name and not any(item.level for item in listed):
                self.reading.skip_part(
                    node.line, record, f"{name}: {node.value}", "it has no level."
                )
            else:
                skills.give(record, listed, node.line, self.reading)

    def _take_skill_object(self, record: Record, name: str, node: Node) -> None:
        own = {self.vocabulary.meaning(label): child.text for label, child in node.entries.items()}
        if node.at("trained").text == "false":
            return
        named = own.get("name") or own.get("skills")
        level = _number(node) or _number(node.entries.get("system", node))
        if not level and (bonus := _number(node, BONUSES)):
            level = f"+{bonus}" if bonus.isdigit() else bonus
        if not (named or level):
            # Some sheets list every skill, and mark those that are held.
            is_marked = any(child.at("trained").text for child in node.entries.values())
            for label, child in node.entries.items():
                if not is_marked or child.at("trained").text or _number(child) != "0":
                    self._take_skills(record, self._branch_name(name, label), child)
            return
        name = named or name or node.at("id").text
        branches = [
            child for label, child in node.entries.items() if _BRANCHES.fullmatch(key(label))
        ]
        if level:
            whole = f"{name} ({own['speciality']})" if own.get("speciality") else name
            record.skills.append(skills.written(whole, level, node.line))
        elif not branches:
            self.reading.skip_part(node.line, record, name, "it has no level.")
        for label, child in (entry for branch in branches for entry in _labelled(branch)):
            if _number(child) != "0":  # Some sheets list every speciality, held or not.
                self._take_skills(record, self._branch_name(name, label), child)

    def _branch_name(self, parent: str, label: str) -> str:
        if _BRANCHES.fullmatch(key(label)):
            return parent
        label = label.replace("_", " ")
        return f"{parent} ({label})" if label and self.vocabulary.is_skill(parent) else label


def _labelled(node: Node) -> Iterator[tuple[str, Node]]:
    yield from node.entries.items()
    if isinstance(node.value, list):
        yield from (("", item) for item in node.value)


def _number(node: Node, labels: tuple[str, ...] = _LEVELS) -> str:
    """A value that is given bare, or as `{"value": 8}`."""
    given = {key(label): child.text for label, child in node.entries.items()}
    text = node.text or next(filter(None, map(given.get, labels)), "")
    return text if text.startswith("+") else grids.whole(text)


def _joined(node: Node) -> str:
    return "; ".join(item.text for _, item in _labelled(node) if item.text)
