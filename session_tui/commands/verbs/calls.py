"""`ask` and `unask`: calling on players for a roll, and how a bare `roll` answers."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from session_tui.campaign import answers, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.calls import MOST_CALLS, Call
from session_tui.campaign.events import Called, Named
from session_tui.campaign.index import facet
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import past, registry
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists, options
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.commands.parse.words import Word
from session_tui.commands.registry import Group, verb
from session_tui.commands.rolling import term_words
from session_tui.commands.verbs.checks import AnswerCalls, Check
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key, keys_of, quoted
from session_tui.rules.terms import DICE, VARIATION, helper_skills

BLIND = "blind"


@verb(
    "ask",
    "WHO SKILL [WORDS] [at WHO DICE] [blind] | WHO again [at WHO]",
    "Call on players for a roll; only you see the result of a blind one",
    Group.SECRETS,
    secret=True,
    roller=True,
)
class Ask(Check, frozen=True):
    """A check that is called for, and not yet rolled. A blind one is secret, but for its player."""

    @classmethod
    def parse(cls, parser: Parser) -> "Ask":
        _tidy(parser)
        ask = _read_again(parser) or cls.read(parser)
        parser.expect([] if parser.secret else [BLIND])
        cast = (parser.view.state.characters[roller.who] for roller in ask.rollers)
        if ask.form == "opposed":
            raise Refusal("A call is for one side. Ask for it, and roll the other.", word="vs")
        if npc := next((who.name for who in cast if who.npc), ""):
            raise Refusal(f"{npc} has no player to ask. Leave out '{parser.verb}' to roll it.")
        if typed := next((term for term in ask.terms if term.slot in (DICE, VARIATION)), None):
            raise Refusal(f"{typed.word}= goes with the roll, and not the call.", word=typed.word)
        if ask.attack and parser.secret:
            raise Refusal("An attack cannot be blind, or at a secret target: its damage shows.")
        return ask

    def preview(self, context: Context) -> None:
        context.odds = self.odds(context)
        self.run(context)

    def run(self, context: Context) -> Fields:
        rolls = self.odds(context)
        self.handfuls(context, rolls)  # It refuses an attack that could not be rolled.
        if unable := self.unable(context, rolls):
            context.notice(f"Cannot try: {listed(unable, 'and')}")
        asked = [(roll.attempt.who.id, roll.attempt.skill) for roll in rolls]
        words = term_words(context.truth, self.terms)
        words += self.attack.words(context.truth) if self.attack else []
        # A blind call is an entry for each player, so that none learns of the others.
        entries = [[each] for each in asked] if self.secret else [asked]
        for together in entries:
            state = context.state
            for who, skill in together:
                state = self._with_call(state, who, skill)
            cast = tuple(Named.of(state.characters[who]) for who, _ in together)
            event = Called(cast, together[0][1], " ".join(words), blind=self.secret)
            context.record(event, state, to=[who.id for who in cast])
        return answers.call_fields(context.view)

    def _with_call(self, state: State, who: int, skill: str) -> State:
        """It takes the place of an earlier call for the same roll, unless that would show."""
        name, theirs = state.characters[who].name, [c for c in state.calls.values() if c.who == who]
        replaced = [call.id for call in theirs if call.skill == skill]
        if self.secret and any(not state.calls[each].blind for each in replaced):
            advice = f"First: unask {quoted(name)} {quoted(skill)}"
            raise Refusal(f"{name} has been asked for {skill} openly. {advice}")
        if sum(c.blind == self.secret and c.id not in replaced for c in theirs) >= MOST_CALLS:
            advice = f"First: roll for {quoted(name)}, or unask {quoted(name)}"
            raise Refusal(f"{name} has {MOST_CALLS} rolls to make already. {advice}")
        state, identity = state.without_calls(*replaced).with_new_id()
        target, damage = (self.attack.target, self.attack.damage) if self.attack else (0, "")
        return state.with_call(Call(identity, who, skill, self.terms, self.secret, target, damage))


def _tidy(parser: Parser) -> None:
    """Makes a plain check of `everyone to make a Spot check, blind`."""
    cast, words = parser.view.cast_ids, parser.words
    said = [w for w in words if w.is_keyword(BLIND) and not names.exact(w.text, cast)]
    parser.secret |= bool(said)
    words = parser.words = [word for word in words if word not in said]
    lists.read_everyone_as_party(parser)
    start = next((at for at, w in enumerate(words[:5]) if at and w.is_keyword("to", "for")), 0)
    for spoken in (("to", "for"), ("roll", "make"), ("a", "an")):
        if start and words[start + 1 :] and words[start].is_keyword(*spoken):
            del words[start]
    first = parser.peek()
    if names.exact(first.text, parser.rules.sheets.listed) and not names.matching(first.text, cast):
        guess = f"{parser.line[: first.start]}{PARTY} {parser.line[first.start :]}"
        raise Refusal("Whom do you ask? The name comes first.", word=first.text, lines=[guess])


def _read_again(parser: Parser) -> Ask | None:
    """`Kara again` is the latest call that was made of her, perhaps at another target."""
    if not any(word.is_keyword("again") for word in parser.words):
        return None
    who = parser.character()
    parser.accept("again")
    for entry in past.standing(parser.history, facet("is", "call")):
        ask = registry.load(parser.rules, entry.command)
        if isinstance(ask, Ask) and (own := [r for r in ask.rollers if r.who == who.id]):
            attack, parser.secret = ask.attack, parser.secret or ask.secret
            if attack and parser.accept("at"):
                attack = replace(attack, target=parser.character("At whom?").id)
            for identity in (*helper_skills(ask.terms), *([attack.target] if attack else [])):
                parser.named(parser.view.name(identity))
            return Ask(tuple(own), ask.terms, attack=attack)
    raise Refusal(f"{who.name} has not been asked for a roll yet.", word="again")


@verb("unask", "[WHO [SKILL]]", "Withdraw calls for rolls; alone, all of them", Group.SECRETS)
class Unask(Command, frozen=True):
    calls: tuple[int, ...]

    @classmethod
    def parse(cls, parser: Parser) -> "Unask":
        calls = _read_calls(parser)
        skills = {call.skill: call.skill for call in calls}
        parser.expect(skills if parser.at else [])
        skill = parser.choose("", skills, "skill asked for called") if parser else ""
        return cls(tuple(call.id for call in calls if skill in ("", call.skill)))

    def words(self, view: View) -> Iterable[str]:
        calls = [view.state.calls[identity] for identity in self.calls]
        skills = {call.skill for call in calls}
        who = lists.spell(view, [call.who for call in calls])
        return [who, quoted(skills.pop()) if len(skills) == 1 else ""]

    def run(self, context: Context) -> Fields:
        calls = [context.state.calls[identity] for identity in self.calls]
        calls.sort(key=lambda call: call.blind)
        for (skill, blind), run in groupby(calls, lambda c: (c.skill, c.id if c.blind else 0)):
            together = list(run)
            cast = tuple(Named.of(context.state.characters[call.who]) for call in together)
            event = Called(cast, skill, blind=bool(blind), withdrawn=True)
            state = context.state.without_calls(*(call.id for call in together))
            context.record(event, state, secret=bool(blind), to=[who.id for who in cast])
        return answers.call_fields(context.view)


def _read_calls(parser: Parser) -> Sequence[Call]:
    """The calls of those who are named. With no name, or for the party, all of them."""
    view = parser.view
    if not view.calls:
        raise Refusal("Nobody has been asked for a roll. To call for one: ask WHO SKILL")
    parser.expect([*(view.name(call.who) for call in view.calls), PARTY])
    lists.read_everyone_as_party(parser)
    if not parser or parser.accept(PARTY):
        return view.calls
    named = lists.read(parser, down=True, away=True).characters
    if idle := next((who for who in named if not view.calls_of(who.id)), None):
        waiting = listed(dict.fromkeys(view.name(call.who) for call in view.calls), "and")
        raise Refusal(f"{idle.name} has no roll to make. Still to roll: {waiting}.")
    return [call for call in view.calls if call.who in {who.id for who in named}]


def read_answer(parser: Parser) -> AnswerCalls | None:
    """Reads a player's bare `roll`, or the referee's `roll for WHO`. Each answers oldest first."""
    words = [word for word in parser.words if not word.text.lower().startswith("dice=")]
    if parser.seat.referee:
        return _read_roll_for(parser, words)
    if len(words) == 1 and words[0].text.isdecimal() and parser.view.calls_of(parser.seat.who):
        message = "The app rolls it, unless you may give your own dice with dice=."
        raise Refusal(message, word=words[0].text, lines=[f"roll dice={words[0].text}", "roll"])
    if words:
        return None
    if not (calls := parser.view.calls_of(parser.seat.who)):
        tasks, own = parser.view.awaiting(parser.seat.who), parser.seat.name
        message = "No roll is asked of you. Give a skill, or dice such as 2D+1."
        raise Unfinished(message, lines=(reports.round_line(task, own) for task in tasks))
    parser.verb = "check"
    return AnswerCalls.of(parser, calls[:1], options.read_typed_dice(parser))


def _read_roll_for(parser: Parser, words: list[Word]) -> AnswerCalls | None:
    waiting = [parser.view.name(call.who) for call in parser.view.calls]
    parser.expect(["for"] if waiting else [])
    typed = key(" ".join(word.text for word in words))
    if whom := next((who for who in waiting if typed in ("", *keys_of(who))), ""):
        message = "Roll what? Give dice or a skill, or say whose call to answer."
        raise Unfinished(message, lines=[f"roll for {quoted(whom)}"])
    if not parser.skip("for"):
        return None
    if waiting and not parser:
        parser.take("For whom?", waiting)
    if parser.secret:
        raise Refusal(
            "A call is as secret as it was made. Say unask, and ask again blind.", word="secret"
        )
    oldest = {call.who: call for call in reversed(_read_calls(parser))}
    calls = sorted(oldest.values(), key=lambda call: call.id)
    return AnswerCalls.of(parser, calls, options.read_typed_dice(parser))
