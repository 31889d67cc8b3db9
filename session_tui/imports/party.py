"""Turning records into the lines that a referee would have typed, and running them as one step.

The readers know nothing of the rules; here the records meet them.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.client import BlockRefusal, Client
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.skill_lists import pieces
from session_tui.common.text import excerpt, in_quotes, key
from session_tui.imports.bonuses import bonus, with_bonuses
from session_tui.imports.other_rules import refuse_other_rules
from session_tui.imports.records import Reading, Record, WrittenSkill
from session_tui.imports.report import MOST_NOTICES, Arrival, Report
from session_tui.imports.skills import with_minus_signs
from session_tui.imports.vocabulary import Vocabulary
from session_tui.rules import systems
from session_tui.rules.characters import Character
from session_tui.rules.traveller.upp import PSI


def vocabulary(client: Client) -> Vocabulary:
    sheets, tables = client.rules.sheets, client.rules.tables
    fields = {field: field for field in sheets.fields}
    families = {f"{family}/": f"{family}/" for family in sheets.families}
    others = map(systems.system, systems.EDITIONS)
    foreign = [name for rules in others for name in (*rules.sheets.listed, *rules.tables.aliases)]
    blank, stored = sheets.blank(0, ""), {name: name for name in sheets.listed.values()}
    aliases = {name: sheets.spelling(blank, ours) or ours for name, ours in tables.aliases.items()}
    skills = {**sheets.listed, **aliases, **families, **stored}
    return Vocabulary(fields | tables.headings, skills, foreign, sheets.speciality)


class PartyImport:
    """The characters of a file, checked against the rules and ready to be brought in."""

    def __init__(self, client: Client, reading: Reading, *, npc: bool) -> None:
        self._client, self._reading, self._npc = client, reading, npc
        self._sheets = client.rules.sheets
        self._blank = self._sheets.blank(0, "")
        self._vocabulary = vocabulary(client)
        self._lines: list[tuple[Record, str]] = []
        self.report = Report(reading, npc=npc)
        refuse_other_rules(client.rules, reading.records)
        known = {key(who.name): who for who in client.view.cast if who.npc == npc}
        for record in reading.records:
            try:
                self._plan(record, known.get(key(record.name)))
            except Refusal as refusal:
                reading.skip(record.line, record.name, str(refusal))
        if not self.report.arrivals:
            raise self.report.refusal()

    def run(self) -> None:
        try:
            self._client.run_block([line for _, line in self._lines])
        except BlockRefusal as refusal:
            record = self._lines[refusal.number - 1][0]
            where = f"{self._reading.unit.title()} {record.line} ({excerpt(record.name)})"
            raise Refusal(f"{where}: {refusal.cause} Nothing was imported.") from None

    def _plan(self, record: Record, old: Character | None) -> None:
        name = in_quotes(old.name if old else record.name)
        who, scores = old or self._blank, self._scores(record)
        skills, bonuses = self._skills(record, who)
        fields = dict(self._fields(record, skills))
        if bonuses:
            who = replace(who, scores=who.scores | scores, skills=who.skills | skills)
            for field in fields.keys() & self._sheets.lists:
                who, _ = self._sheets.edited(who, f"{field}={fields[field]}")
            self._fit_to_bonuses(record, who, skills, bonuses)
        words = [f"{score}={value}" for score, value in scores.items()]
        words += [in_quotes(f"{skill}-{level}") for skill, level in skills.items()]
        words += [f"{field}={in_quotes(value)}" for field, value in fields.items()]
        words += self._home(record)
        verb = "set" if old else "npc" if self._npc else "add"
        lines = [" ".join([verb, name, *words])] if words or not old else []
        if record.wounds is not None:
            lines += [f"heal {name} 9999 {pool}" for pool in (old.wounds if old else ())]
            for pool, lost in record.wounds.items():
                lines.append(f"hurt {name} {lost} {pool and in_quotes(pool)}".rstrip())
        if lines and (refusal := self._client.preview(lines[-1], after=lines[:-1]).refusal):
            raise refusal
        if not old and (missing := [s.title() for s in self._blank.scores if s not in scores]):
            self.report.lacking.setdefault(listed(missing, "or"), []).append(record.name)
        self._note_unlisted(skills)
        self._lines += [(record, line) for line in lines]
        self.report.arrivals.append(Arrival(record.name, bool(old), scores, skills))

    def _note_unlisted(self, skills: dict[str, int]) -> None:
        unlisted, told = self.report.unlisted, self.report.matched.values()
        for skill in skills:
            if not (self._sheets.is_listed(skill) or skill in unlisted or skill in told):
                unlisted[skill] = (
                    self._sheets.nearest(skill) if len(unlisted) < MOST_NOTICES else ""
                )

    def _scores(self, record: Record) -> dict[str, int]:
        who = self._blank
        given = record.scores | ({PSI: record.fields[PSI]} if PSI in record.fields else {})
        ours = [score for score in self._sheets.characteristics if score in given]
        for score in ours:
            who, _ = self._sheets.edited(who, f"{score}={_bare(given[score])}")
        unused = [score.title() for score in given if score not in ours]
        self.report.unused_scores |= dict.fromkeys(unused)
        return {score: who.scores[score] for score in ours}

    def _skills(
        self, record: Record, who: Character
    ) -> tuple[dict[str, int], dict[str, WrittenSkill]]:
        """The levels, and the skills that are given as a whole bonus.

        Where several of the file's skills are one here, the highest level counts.
        """
        levels: dict[str, int] = {}
        sources: dict[str, list[str]] = {}
        bonuses: dict[str, WrittenSkill] = {}
        every = [
            skill._replace(name=name)
            for skill in with_minus_signs(record.skills)
            for name in ([skill.name] if skill.literal else self._vocabulary.several(skill.name))
        ]
        for skill in every:
            written, level, line, literal, signed, remark = skill
            level = level or "0"
            ours = written if literal else self._vocabulary.skill(written) or written
            ours = self._vocabulary.narrowed(ours, remark)
            try:
                if not level.isdigit() or "=" in ours:
                    raise Refusal(f"'{excerpt(level)}' is not a level.")
                who, _ = self._sheets.edited(who, f"{ours}-{level}")
            except Refusal as refusal:
                self._reading.skip_part(line, record, f"{written} {level}", str(refusal))
                continue
            ours = self._sheets.spelling(who, ours) or ours
            levels[ours] = max(levels.get(ours, 0), who.skills[ours])
            if signed[:1] == "+" or not skill.level:
                rival = bonuses.get(ours, skill)
                bonuses[ours] = max(skill, rival, key=lambda one: int(one.bonus))
            sources.setdefault(ours, []).append(
                f"{written}-{level}" if skill.level else f"{written} {signed}"
            )
            if key(ours) != key(written):
                self.report.matched[written] = ours
        for ours, several in sources.items():
            if len(several) > 1:
                one = ours if ours in bonuses else f"{ours}-{levels[ours]}"
                self.report.changed.append(
                    f"{record.name}'s {listed(several, 'and')} became {one}."
                )
        return levels, bonuses

    def _fit_to_bonuses(
        self, record: Record, who: Character, levels: dict[str, int], given: dict[str, WrittenSkill]
    ) -> None:
        """Corrects `levels` so that a roll adds the bonus given, and tells where it cannot."""
        wanted = {skill: int(one.bonus) for skill, one in given.items() if not one.level}
        who, told = with_bonuses(self._sheets, who, wanted), []
        for skill, written in given.items():
            figure, level = f"{written.name} {written.bonus}", who.skills[skill]
            levels[skill] = level
            if not 0 <= level <= self._sheets.cap(skill):
                why = f"that bonus would need a level of {levels.pop(skill)}."
                self._reading.skip_part(written.line, record, figure, why)
            elif (adds := bonus(self._sheets, who, skill)) != int(written.bonus):
                told.append(f"{figure} is {skill}-{level} (which adds {adds:+} here)")
            elif skill in wanted:
                told.append(f"{figure} is {skill}-{level}")
        if told:
            every = listed(told, "and", len(told))
            self.report.changed.append(f"Took {record.name}'s figures as whole bonuses: {every}.")

    def _fields(self, record: Record, skills: dict[str, int]) -> Iterator[tuple[str, str]]:
        for field, written in record.fields.items():
            if field not in self._sheets.fields:
                continue
            if field in self._sheets.lists:
                items = self._list(record, field, replace(self._blank, skills=skills))
                yield from [(field, items)] if items else []
                continue
            # `TL12 9` is the list `12,9`.
            value = re.sub(rf"(?i)\b{re.escape(field)}[- ]?(?=\w\w?\b)", "", _bare(written))
            if re.fullmatch(r"\w\w?([\s,;/]+\w\w?)+", value):
                value = ",".join(re.findall(r"\w+", value))
            try:
                self._sheets.edited(self._blank, f"{field}={value}")
            except Refusal as refusal:
                if not names.exact(value, [skill.name for skill in record.skills]):
                    self._reading.skip_part(record.line, record, written, str(refusal))
                    continue
            yield field, value

    def _list(self, record: Record, field: str, who: Character) -> str:
        """The items of a list that a sheet can hold. The rest are named."""
        kept = []
        for item in pieces(record.fields[field]):
            try:
                self._sheets.edited(who, f"{field}={item}")
                kept.append(item)
            except Refusal as refusal:
                self._reading.notices.append(f"Left out {record.name}'s {excerpt(item)}. {refusal}")
        return "; ".join(kept)

    def _home(self, record: Record) -> Iterator[str]:
        """A world that the campaign knows may add to a sheet, but not to what the file gives."""
        if not key(home := excerpt(record.home, names.LONGEST_NAME)):
            return
        try:
            world = self._client.find_world(home)
            born = self._sheets.with_home(self._blank, world) if world.key == key(home) else None
        except Refusal:
            born = None
        cell = self._sheets.cell
        given = record.fields.keys() & self._sheets.fields.keys()
        adds = born and all(cell(born, field) == cell(self._blank, field) for field in given)
        yield f"{'home' if adds else 'origin'}={in_quotes(home)}"


def _bare(value: str) -> str:
    """A number without the modifier in brackets after it."""
    return re.sub(r"^(\w+) ?\([-+−]?[0-9]+\)$", r"\1", value)
