"""Turning drafts into the lines that a referee would have typed, and running them as one step."""

from collections.abc import Iterator

from session_tui.campaign.view import View
from session_tui.client import Answer, BlockRefusal, Client
from session_tui.commands.verbs import worlds
from session_tui.common import names
from session_tui.common.prose import Line, counted, listed, toned
from session_tui.common.refusal import Refusal
from session_tui.common.shipped import SYSTEMS
from session_tui.common.text import excerpt, key, quoted
from session_tui.imports.drafts import TELLING, Draft, Reading
from session_tui.rules import systems
from session_tui.rules.characters import Character
from session_tui.rules.system import System

_MOST_TOLD = 40


def enlist(client: Client, reading: Reading) -> Answer:
    drafts = _distinct(reading)
    if not drafts:
        raise Refusal(" ".join(["The file holds no character.", *reading.skipped[:5]]))
    if any("upp" in draft.fields for draft in drafts) and "upp" not in client.rules.sheets.fields:
        rules = client.rules.tables.title
        raise Refusal(
            f"This file is for other rules: it gives UPPs, and the campaign plays {rules}."
        )
    _refuse_foreign_skills(client, drafts)
    sources: list[Draft] = []
    known: set[str] = set()

    def lines(view: View) -> Iterator[str]:
        party = {key(who.name): who for who in view.party}
        known.update(party)
        for draft in drafts:
            for line in _lines(client, reading, draft, party.get(key(draft.name))):
                sources.append(draft)
                yield line

    try:
        client.run_block(lambda view: list(lines(view)))
    except BlockRefusal as refusal:
        draft = sources[refusal.number - 1]
        where = f"{draft.where.capitalize()} ({excerpt(draft.name)})"
        raise Refusal(f"{where}: {refusal.cause} Nothing was imported.") from None
    return Answer(said=list(_report(client, reading, drafts, known)))


def _refuse_foreign_skills(client: Client, drafts: list[Draft]) -> None:
    """Where no column tells which rules a file is for, its skills may."""
    if any(TELLING & draft.fields.keys() for draft in drafts):
        return
    skills = {skill for draft in drafts for skill in draft.skills}

    def known(rules: System) -> set[str]:
        return {
            skill for skill in skills if rules.sheets.spelling(rules.sheets.blank(0, ""), skill)
        }

    ours = known(client.rules)
    for other in map(systems.system, SYSTEMS):
        if len(theirs := known(other) - ours) > max(1, len(ours - known(other))):
            which = f"{listed(sorted(theirs), 'and', 3)} are {other.tables.title} skills"
            raise Refusal(f"This file is for other rules: {which}.")


def _distinct(reading: Reading) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    for draft in reading.drafts:
        first = drafts.setdefault(key(draft.name), draft)
        if (first.fields, first.skills) != (draft.fields, draft.skills):
            both = f"{first.where} and {draft.where}"
            raise Refusal(f"{excerpt(draft.name)} is in {both}, with different values. Keep one.")
        if first is not draft:
            reading.skipped.append(f"Skipped {draft.where}: it repeats {first.where}.")
    return list(drafts.values())


def _lines(client: Client, reading: Reading, draft: Draft, old: Character | None) -> Iterator[str]:
    name, rules = quoted(old.name if old else draft.name), client.rules
    words = [quoted(f"{skill}-{level}") for skill, level in draft.skills.items()]
    words += [f"{field}={quoted(value)}" for field, value in _agreed(client, draft).items()]
    words += filter(None, [draft.home and _home(client, draft)])
    if words or not old:
        yield " ".join(["set" if old else "add", name, *words])
    for feat, skill, bonus in draft.feats:
        if "feat" in rules.tables.verbs and (bonus or names.exact(feat, rules.sheets.feats)):
            yield f"feat {name} {quoted(feat)} {quoted(skill)} {bonus}"
        else:
            reading.skipped.append(
                f"Skipped {draft.name}'s feat {excerpt(feat)}: it gives no bonus."
            )
    if draft.wounds is not None:
        yield from (f"heal {name} 9999 {pool}" for pool in (old.wounds if old else ()))
        yield from (f"hurt {name} {lost} {quoted(pool)}" for pool, lost in draft.wounds.items())


def _agreed(client: Client, draft: Draft) -> dict[str, str]:
    """The fields, unless a UPP and a score's own column contradict each other."""
    sheets = client.rules.sheets
    if "upp" in draft.fields and (scores := draft.fields.keys() & set(sheets.characteristics)):
        try:
            whole = sheets.edited(sheets.blank(0, ""), f"upp={draft.fields['upp']}")[0]
            for score in sorted(scores):
                if sheets.edited(whole, f"{score}={draft.fields[score]}")[0] != whole:
                    raise Refusal(f"its UPP and its {score.title()} disagree. Correct one.")
        except Refusal as refusal:
            raise Refusal(f"{draft.where.capitalize()} ({draft.name}): {refusal}") from None
    return draft.fields


def _home(client: Client, draft: Draft) -> str:
    """A homeworld that the campaign knows gives a mastery, unless the file lists its own."""
    try:
        known = worlds.look_up(client.trial(), [draft.home], "")
    except Refusal:
        known = None
    whole = known and known.key == key(draft.home) and known.tech is not None
    return f"{'home' if whole and 'tl' not in draft.fields else 'origin'}={quoted(draft.home)}"


def _report(
    client: Client, reading: Reading, drafts: list[Draft], known: set[str]
) -> Iterator[Line]:
    yield [(f"Read {counted(len(drafts), 'character')} from {reading.kind}.", "")]
    for label, updated in (("Added", False), ("Updated", True)):
        if group := [draft.name for draft in drafts if (key(draft.name) in known) == updated]:
            yield [(f"{label}: {listed(group, 'and', _MOST_TOLD)}.", "")]
    yield from toned(reading.skipped[:_MOST_TOLD], "accent")
    if more := len(reading.skipped[_MOST_TOLD:]):
        yield [(f"And {more} more like these.", "accent")]
    sheets = client.rules.sheets
    blank = sheets.blank(0, "")
    skills = dict.fromkeys(skill for draft in drafts for skill in draft.skills)
    if unlisted := [skill for skill in skills if not sheets.spelling(blank, skill)]:
        hinted = [f"{skill}{sheets.nearest(skill)}" for skill in unlisted[:_MOST_TOLD]]
        every = listed([*hinted, *unlisted[_MOST_TOLD:]], "and", _MOST_TOLD)
        yield [(f"Not in the skill list, and kept as written: {every}.", "accent")]
