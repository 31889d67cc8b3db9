"""Checks: plain, opposed and for the whole party, and the rolls that prepare them."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui.campaign.entries import Checked
from session_tui.campaign.odds import RollOdds, prospect_fields, prospect_lines, prospects
from session_tui.campaign.reports import Fields, check_fields
from session_tui.campaign.state import State
from session_tui.commands import rolling
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import kind, verb
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules.characters import Character
from session_tui.rules.rolls import Attempt
from session_tui.rules.terms import DIFFICULTY, Term, Terms, find, value_of

PARTY = "party"


@verb(
    "check",
    "WHO SKILL [WORDS] [vs WHO SKILL]",
    "Roll a check; WHO may be party",
    "Rolls",
    players=True,
    secret=True,
    roller=True,
)
def check(context: Context, words: Words) -> Fields:
    attempts, unable = _read(context, words)
    event, state = _rolled(context, attempts)
    return _recorded(context, replace(event, unable=tuple(unable)), state)


@verb(
    "odds",
    "WHO SKILL [WORDS] [vs WHO SKILL]",
    "Show the odds of a check, without rolling",
    "Rolls",
    players=True,
    reads=True,
    roller=True,
)
def odds(context: Context, words: Words) -> Fields:
    attempts, unable = _read(context, words)
    context.prospects = _foreseen(context, attempts)
    notation = context.view.notation
    for prospect in context.prospects:
        context.said += prospect_lines(prospect, notation)
    context.notice(f"Cannot try: {', '.join(unable)}" if unable else "")
    each = [prospect_fields(prospect, notation) for prospect in context.prospects]
    return each[0] if attempts[0].form == "check" else {**each[0], "rolls": each}


@kind("rehearse", "Rolls", players=True, roller=True)
def rehearse(context: Context, words: Words) -> Fields:
    (roller,), shared = rollers.read_rollers(context, [words], context.verb)
    attempt = rollers.attempt(context, context.verb, roller, shared)
    event, state = _rolled(context, [attempt])
    return _recorded(context, event, _with_earnings(context, state, attempt, event, roller.who))


@kind("assist", "Rolls", players=True, roller=True)
def assist(context: Context, words: Words) -> Fields:
    target = words.after("for", "For whom?")
    who = rollers.read_who(context, words)
    skill = context.rules.tables.verbs[context.verb].skill
    skill = skill or rollers.read_skill(
        context, who, words.take(f"Which skill does {who.name} use?")
    )
    if not target:
        offers = ["for"]
        word = next(iter(words), None)
        message = f"Say whom {who.name} helps: for WHO."
        raise Refusal(message, word=word.text, offers=offers) if word else Unfinished(message)
    if (aided := context.character(target)).id == who.id:
        raise Refusal(f"{who.name} cannot {context.verb} for themselves.", word=target.text)
    terms = options.read_terms(context, words, context.verb)
    attempt = rollers.attempt(context, context.verb, Roller(who, skill, terms))
    attempt = replace(attempt, aided=_aided(context, aided, attempt.terms))
    event, state = _rolled(context, [attempt])
    state = _with_earnings(context, state, attempt, event, aided)
    return _recorded(context, replace(event, aided=aided.name), state)


def _aided(context: Context, who: Character, terms: Terms) -> Attempt:
    """The roll that is being helped: as the line describes it, or else as their task does."""
    terms = tuple(term for term in terms if not term.lasts)
    theirs = [
        task
        for task in context.truth.tasks
        if task.status == "running"
        and (context.secret or not task.secret)
        and any(side.id == who.id for side in task.sides)
    ]
    if not find(terms, DIFFICULTY) and len({task.dc for task in theirs}) == 1:
        usual = Term(DIFFICULTY, context.rules.tables.usual_difficulty)
        terms = (usual, *theirs[0].terms, *terms)
    return context.truth.attempt(
        "check", context.state.characters[who.id], "", terms, secret=context.secret
    )


def _read(context: Context, words: Words) -> tuple[list[Attempt], list[str]]:
    """The attempts that a line makes, and those of the party who cannot try."""
    if (first := words.peek()) and _means_party(context, first.text):
        context.referee_only("A check for the whole party")
        return _party(context, words)
    groups = words.split("vs")
    form = "opposed" if len(groups) > 1 else "check"
    if form == "opposed":
        context.referee_only("An opposed check")
    sides, shared = rollers.read_rollers(context, groups, form)
    for side in sides:  # An amendment may bring in a secret helper, which hides every side.
        rollers.recalled(context, side.who.id, (), form)
    return [rollers.attempt(context, form, side, shared) for side in sides], []


def _means_party(context: Context, word: str) -> bool:
    if not names.matching(word, {PARTY: PARTY}):
        return False
    return word.lower() == PARTY or not any(
        names.begins(word, who.name) for who in context.view.cast
    )


def _party(context: Context, words: Words) -> tuple[list[Attempt], list[str]]:
    words.take(PARTY)
    if not (party := context.view.party):
        raise Refusal("The party is empty. Add someone first, with: add NAME")
    held = {skill: 0 for who in party for skill in who.skills}
    skill = rollers.read_skill(context, replace(party[0], skills=held), words.take("Which skill?"))
    terms = options.read_terms(context, words, "check")
    if find(terms, "with"):
        raise Refusal("In a party check each rolls alone; drop 'with'.", word="with")
    attempts, refusals = [], {}
    for who in party:
        own = names.exact(skill, who.skills) or skill
        attempt = rollers.attempt(context, PARTY, Roller(who, own, terms))
        try:
            context.rules.plan(attempt)
            attempts.append(attempt)
        except Refusal as refusal:
            refusals[who.name] = refusal
    if not attempts:
        raise next(iter(refusals.values()))
    context.notice(str(next(iter(refusals.values()), "")))
    return attempts, list(refusals)


def _foreseen(context: Context, attempts: Sequence[Attempt]) -> list[RollOdds]:
    foreseen = prospects(context.rules, attempts)
    if find(attempts[0].terms, "flux") and not foreseen[0].plan.duration:
        raise Refusal("flux= is for a duration; give its row with time=N.", word="flux")
    for notice in context.rules.notices(attempts[0]):
        context.notice(notice)
    return foreseen


def _rolled(context: Context, attempts: Sequence[Attempt]) -> tuple[Checked, State]:
    terms = attempts[0].terms
    event = Checked(tuple(rolling.throw(context, _foreseen(context, attempts), terms)))
    if event.form == "opposed":
        event = _decided(context, event)
    state = context.state
    if duration := event.rolls[0].plan.duration:
        flux = rolling.flux(context, duration, value_of(terms, "flux"), secret=context.secret)
        event = replace(event, flux=flux, seconds=duration.seconds(flux or 0))
    if context.secret:
        return event, state
    for attempt in attempts:
        state = state.with_boons(attempt.who.id, context.rules.unspent(attempt))
    if event.seconds and context.seat.referee and not find(terms, "meanwhile"):
        state = state.with_clock(state.clock + event.seconds)
    return event, state


def _decided(context: Context, event: Checked) -> Checked:
    rolls, winner, tied = context.rules.contest(event.rolls)
    if tied:
        winner = rolling.roll_off(context, tied, secret=context.secret)
        rolls[winner] = replace(rolls[winner], success=True)
    name = None if winner is None else rolls[winner].plan.who
    return Checked(tuple(rolls), winner=name, tiebreak=tuple(context.tiebreak))


def _with_earnings(
    context: Context, state: State, attempt: Attempt, event: Checked, served: Character
) -> State:
    if context.secret:
        context.notice("A secret roll leaves nothing pending; give its effect by hand.")
        return state
    return state.with_boons(served.id, context.rules.earned(attempt, event.rolls[0]))


def _recorded(context: Context, event: Checked, state: State) -> Fields:
    seen = context.record(event, state)
    assert isinstance(seen, Checked)
    return check_fields(seen, context.view.notation)
