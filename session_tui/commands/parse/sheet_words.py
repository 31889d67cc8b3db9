"""Reading the words of `add`, `npc` and `set` that describe a character."""

import re
from collections.abc import Iterator

from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.words import LIKE_SECRET, Word
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import KEYWORDS, key, quoted
from session_tui.rules.characters import Character, Edit
from session_tui.rules.sheets import SKILL_AND_LEVEL
from session_tui.rules.value import number

NAME, HOME, ORIGIN = "name", "home", "origin"
"""The fields that every character has, whatever the rules."""

_CHANGE = lazy_pattern(
    r"(?P<name>[^=]*?)(?:(?P<before>[+\-−])=|=(?P<after>[+\-−]))(?P<amount>[^=]*)"
)
_LEVEL = lazy_pattern(r"[-−–:=]?([0-9]{1,2})")
_LONGEST_SKILL = 5
_KINDS = ("npc", "pc", "player", "character", "scene", "task", "note", "clock")


def read_change(text: str) -> tuple[str, int] | None:
    """The name and the signed amount of `Kara+=5` or `Kara=+5`; None for any other word."""
    if not (change := _CHANGE.fullmatch(text)):
        return None
    if not re.fullmatch("[0-9]{1,9}", change["amount"]):
        raise Refusal(f"'{text}' needs a whole number after its sign.", word=text)
    amount = int(change["amount"])
    return change["name"], amount if "+" in change.group("before", "after") else -amount


def read_name(parser: Parser, blank: Character) -> Word:
    """A new character's name: the words before the first that goes on the sheet."""
    first = parser.take("What is the name?")
    words = [first]
    if first.is_keyword(*_KINDS) and parser.peek().text[:1].isalpha():
        rest = parser.line[parser.peek().start :]
        verb = "add" if first.is_keyword("pc", "player", "character") else first.text.lower()
        message = f"'{first.text}' would be part of the name. If it is, put the name in quotes."
        meant = f"secret {verb} {rest}" if parser.secret else f"{verb} {rest}"
        raise Refusal(message, word=first.text, lines=[meant])
    while (
        not first.quoted and _is_plain(parser, parser.peek()) and not _known_length(parser, blank)
    ):
        words.append(parser.take(""))
    if words[1:] and words[-1].is_keyword(*LIKE_SECRET):
        message = f"To hide an NPC say secret, and not '{words[-1].text}'. A name can be quoted."
        raise Refusal(message, word=words[-1].text, instead=["secret"])
    name, following = " ".join(word.text for word in words), parser.peek()
    skill = SKILL_AND_LEVEL.fullmatch(following.text.rstrip(","))
    unsure = skill and not following.quoted and not _known_length(parser, blank)
    if words[1:] and skill and unsure:
        head, tail = parser.line[: first.start], parser.line[following.end :]
        shorter = " ".join(word.text for word in words[:-1])
        as_skill = f"{quoted(shorter)} {quoted(f'{words[-1].text} {skill[1]}')}-{skill[2]}"
        as_name = f"{quoted(name)} {following.text}"
        message = (
            f"'{words[-1].text}' could end the name or begin a skill: {as_skill}, or {as_name}."
        )
        raise Refusal(message, word=words[-1].text, lines=[head + as_skill + tail])
    if following.text.isdecimal() and len(following.text) < 3:
        ways = [f"{name} +{following.text}", quoted(f"{name} {following.text}")]
        lines = [parser.line[: first.start] + way + parser.line[following.end :] for way in ways]
        message = (
            f"'{following.text}' needs a sign to be a level, or quotes to be part of the name."
        )
        raise Refusal(message, word=following.text, lines=lines)
    return first._replace(text=name if first.quoted else name.rstrip(",:"))


def _is_plain(parser: Parser, word: Word) -> bool:
    """Whether a word could be part of a name, or of a skill that has several."""
    sheets, text = parser.rules.sheets, word.text.rstrip(",:")
    if word.quoted or not re.fullmatch(r"[^\W\d][^\d=/]*", text) or word.is_keyword(*KEYWORDS):
        return False
    fields = (*sheets.characteristics, *sheets.fields)
    slip = names.nearest(text, [key(name) for name in sheets.listed], cutoff=0.85)
    return not (sheets.field_of(text) or names.exact(sheets.short(text), fields) or slip)


def _known_length(parser: Parser, who: Character) -> int:
    """How many of the next words spell a known skill, with its level or without; 0 if none do."""
    texts: list[str] = []
    length = 0
    for word in parser.words[parser.at : parser.at + _LONGEST_SKILL]:
        text = word.text.rstrip(",;")
        leveled = SKILL_AND_LEVEL.fullmatch(text) or re.fullmatch(r"([^=]+?)[+-]?[=:]([^=]*)", text)
        if texts and (word.quoted or not text.lstrip("(")[:1].isalpha()):
            break
        texts.append(leveled[1] if leveled else text)
        if parser.rules.sheets.spelling(who, " ".join(texts)):
            length = len(texts)
        if leveled or word.quoted:
            break
    return length


def read_edits(parser: Parser, who: Character, *, new: bool) -> Iterator[Edit]:
    """Each word is read against the sheet as those before it leave it."""
    sheets = parser.rules.sheets
    while parser:
        if parser.skip("drop"):
            held = {skill: skill for skill in who.skills}
            parser.expect(held)
            name = parser.phrase("Drop which skill?", sheets.rollable(who)) + parser.take_bracket()
            edit = Edit(
                "drop", names.choose(sheets.spelling(who, name) or name, held, "held skill")
            )
        else:
            edit = _read_edit(parser, who, new=new)
        if edit.kind != "field" or edit.name not in (NAME, HOME, ORIGIN):
            who = sheets.apply(who, edit)
        yield edit
    parser.expect(f"{skill}-" for skill in dict.fromkeys(sheets.listed.values()))
    parser.expect(f"{field}=" for field in (*sheets.characteristics, *sheets.fields))


def _read_edit(parser: Parser, who: Character, *, new: bool) -> Edit:
    sheets, first = parser.rules.sheets, parser.peek()
    length = _known_length(parser, who) or _unlisted_length(parser)
    text = " ".join(parser.take("").text for _ in range(length))
    text = text if parser.line[parser.end - 1] in '"”' else text.rstrip(",;")
    if (held := SKILL_AND_LEVEL.fullmatch(text)) and (bracket := parser.take_bracket()):
        text = f"{held[1]}{bracket.rstrip(',;')}-{held[2]}"  # `Pilot-2 (Small Craft)`
    spelt = text.replace(":", "=", 1) if _has_colon_for_equals(parser, who, text) else text
    name, equals, value = spelt.partition("=")
    if change := read_change(text):
        return _changed(parser, who, text, *change, new=new)
    is_skill = bool(sheets.spelling(who, name)) and not names.exact(name, sheets.fields)
    is_field = names.exact(sheets.short(name), (*sheets.characteristics, *sheets.fields))
    following = parser.peek().text.rstrip(",;")
    if not equals and (is_skill or is_field):
        signed = re.fullmatch(r"([+\-−–])([0-9]{1,4})", following)
        if signed and not new:
            parser.take("")
            return _spaced_change(parser, who, name, signed[1] == "+", signed[2])
        if (level := _LEVEL.fullmatch(following)) and not (signed and is_field):
            parser.take("")  # `Pilot 2`, `dex 14`
            equals, value = "=", level[1]
        elif signed and is_skill:
            parser.take("")
            message = f"A skill's level follows a hyphen, as in {quoted(name)}-{signed[2]}."
            raise Refusal(message, word=f"{name} {following}", instead=[f"{name}-{signed[2]}"])
    if equals and is_skill and value.isdecimal():
        return sheets.read(who, f"{name}-{value}")
    if equals and (own := _own_field(name)):
        return _own_edit(parser, who, own, value, new=new)
    if new and who.npc and first.is_keyword(*LIKE_SECRET):
        message = f"To hide an NPC say secret, and not '{first.text}'."
        raise Refusal(message, word=first.text, instead=["secret"])
    if first.is_keyword("secret"):
        raise Refusal("Only an NPC can be secret, and only from the start.", word=first.text)
    return sheets.read(who, f"{name}={value}" if equals else text)


def _spaced_change(parser: Parser, who: Character, name: str, up: bool, amount: str) -> Edit:
    """`dex -2` lowers it. `Pilot -2` could as well be the level."""
    if not up and parser.rules.sheets.spelling(who, name):
        ways = [f"{quoted(name)}-{amount}", f"{quoted(name)}-={amount}"]
        raise Refusal(f"Say {ways[0]} for that level, or {ways[1]} to lower it.", word=name)
    return _changed(parser, who, name, name, int(amount) if up else -int(amount), new=False)


def _has_colon_for_equals(parser: Parser, who: Character, text: str) -> bool:
    """Whether a word is a known skill or score, then a colon and a number."""
    sheets, (name, _, value) = parser.rules.sheets, text.partition(":")
    known = sheets.spelling(who, name) or names.exact(sheets.short(name), sheets.characteristics)
    return bool(known) and value.isdecimal()


def _unlisted_length(parser: Parser) -> int:
    """How many words an unknown skill takes: plain ones, if one with a level ends them."""
    plain = 0
    while plain < _LONGEST_SKILL and _is_plain(parser, parser.peek(plain)):
        plain += 1
    last = parser.peek(plain)
    skill = not last.quoted and SKILL_AND_LEVEL.fullmatch(last.text.rstrip(",;"))
    known = skill and names.exact(skill[1], parser.rules.sheets.listed)
    return plain + 1 if skill and not known else 1


def _own_field(name: str) -> str | None:
    name = name.lower()
    if name and NAME.startswith(name):
        return NAME
    if len(name) > 2 and HOME.startswith(name):
        return HOME
    return ORIGIN if name == ORIGIN else None


def _own_edit(parser: Parser, who: Character, field: str, value: str, *, new: bool) -> Edit:
    if field == NAME:
        if new:
            raise Refusal("name= is for renaming, with set.", word=NAME)
        value = parser.new_name(Word(value, quoted=True), keeping=who.id)
    return Edit("field", field, value and names.checked(value))


def _changed(parser: Parser, who: Character, text: str, name: str, by: int, *, new: bool) -> Edit:
    """A signed value changes the number that is there."""
    sheets = parser.rules.sheets
    if new:
        message = f"'{text}' has a sign, but a new sheet has no number to change. Give the score."
        raise Refusal(message, word=text)
    if (skill := sheets.spelling(who, name)) and not names.exact(name, sheets.fields):
        level = number(str(who.skills.get(skill, 0) + by), skill, 0, sheets.cap(skill))
        return Edit("skill", skill, str(level))
    field = sheets.field(name)
    sizes = {**sheets.pool_sizes(who), **who.scores}
    now = str(sizes.get(field, sheets.cell(who, field)))
    if not now.isdecimal() or sheets.field_of(now):
        raise Refusal(f"{field} is not one number, so give it outright: {field}=…", word=text)
    return Edit("field", field, str(int(now) + by))
