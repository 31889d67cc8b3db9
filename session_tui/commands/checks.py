"""Checks: plain, opposed and for the whole party, and the rolls that prepare them."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui import names
from session_tui.campaign.entries import Checked
from session_tui.campaign.prospects import Prospect, prospect_fields, prospect_lines, prospects
from session_tui.campaign.reports import Fields, check_fields
from session_tui.campaign.state import State
from session_tui.commands import options, rollers, throws
from session_tui.commands.registry import kind, verb
from session_tui.commands.rollers import Roller
from session_tui.commands.turn import Turn
from session_tui.commands.words import Words
from session_tui.refusal import Refusal, Unfinished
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
def check(turn: Turn, words: Words) -> Fields:
    attempts, unable = _read(turn, words)
    event, state = _rolled(turn, attempts)
    return _recorded(turn, replace(event, unable=tuple(unable)), state)


@verb(
    "odds",
    "WHO SKILL [WORDS] [vs WHO SKILL]",
    "Show the odds of a check, without rolling",
    "Rolls",
    players=True,
    reads=True,
    roller=True,
)
def odds(turn: Turn, words: Words) -> Fields:
    attempts, unable = _read(turn, words)
    turn.prospects = _foreseen(turn, attempts)
    notation = turn.view.notation
    for prospect in turn.prospects:
        turn.said += prospect_lines(prospect, notation)
    turn.notice(f"Cannot try: {', '.join(unable)}" if unable else "")
    each = [prospect_fields(prospect, notation) for prospect in turn.prospects]
    return each[0] if attempts[0].form == "check" else {**each[0], "rolls": each}


@kind("rehearse", "Rolls", players=True, roller=True)
def rehearse(turn: Turn, words: Words) -> Fields:
    (roller,), shared = rollers.read_rollers(turn, [words], turn.verb)
    attempt = rollers.attempt(turn, turn.verb, roller, shared)
    event, state = _rolled(turn, [attempt])
    return _recorded(turn, event, _with_earnings(turn, state, attempt, event, roller.who))


@kind("assist", "Rolls", players=True, roller=True)
def assist(turn: Turn, words: Words) -> Fields:
    target = words.after("for", "For whom?")
    who = rollers.read_who(turn, words)
    skill = turn.rules.tables.verbs[turn.verb].skill
    skill = skill or rollers.read_skill(turn, who, words.take(f"Which skill does {who.name} use?"))
    if not target:
        offers = ["for"]
        word = next(iter(words), None)
        message = f"Say whom {who.name} helps: for WHO."
        raise Refusal(message, word=word.text, offers=offers) if word else Unfinished(message)
    if (aided := turn.character(target)).id == who.id:
        raise Refusal(f"{who.name} cannot {turn.verb} for themselves.", word=target.text)
    terms = options.read_terms(turn, words, turn.verb)
    attempt = rollers.attempt(turn, turn.verb, Roller(who, skill, terms))
    attempt = replace(attempt, aided=_aided(turn, aided, attempt.terms))
    event, state = _rolled(turn, [attempt])
    state = _with_earnings(turn, state, attempt, event, aided)
    return _recorded(turn, replace(event, aided=aided.name), state)


def _aided(turn: Turn, who: Character, terms: Terms) -> Attempt:
    """The roll that is being helped: as the line describes it, or else as their task does."""
    terms = tuple(term for term in terms if not term.lasts)
    theirs = [
        task
        for task in turn.truth.tasks
        if task.status == "running"
        and (turn.secret or not task.secret)
        and any(side.id == who.id for side in task.sides)
    ]
    if not find(terms, DIFFICULTY) and len({task.dc for task in theirs}) == 1:
        usual = Term(DIFFICULTY, turn.rules.tables.usual_difficulty)
        terms = (usual, *theirs[0].terms, *terms)
    return turn.truth.attempt("check", turn.state.characters[who.id], "", terms, secret=turn.secret)


def _read(turn: Turn, words: Words) -> tuple[list[Attempt], list[str]]:
    """The attempts that a line makes, and those of the party who cannot try."""
    if (first := words.peek()) and _means_party(turn, first.text):
        turn.referee_only("A check for the whole party")
        return _party(turn, words)
    groups = words.split("vs")
    form = "opposed" if len(groups) > 1 else "check"
    if form == "opposed":
        turn.referee_only("An opposed check")
    sides, shared = rollers.read_rollers(turn, groups, form)
    for side in sides:  # An amendment may bring in a secret helper, which hides every side.
        rollers.recalled(turn, side.who.id, (), form)
    return [rollers.attempt(turn, form, side, shared) for side in sides], []


def _means_party(turn: Turn, word: str) -> bool:
    if not names.matching(word, {PARTY: PARTY}):
        return False
    return word.lower() == PARTY or not any(names.begins(word, who.name) for who in turn.view.cast)


def _party(turn: Turn, words: Words) -> tuple[list[Attempt], list[str]]:
    words.take(PARTY)
    if not (party := turn.view.party):
        raise Refusal("The party is empty. Add someone first, with: add NAME")
    held = {skill: 0 for who in party for skill in who.skills}
    skill = rollers.read_skill(turn, replace(party[0], skills=held), words.take("Which skill?"))
    terms = options.read_terms(turn, words, "check")
    if find(terms, "with"):
        raise Refusal("In a party check each rolls alone; drop 'with'.", word="with")
    attempts, refusals = [], {}
    for who in party:
        own = names.exact(skill, who.skills) or skill
        attempt = rollers.attempt(turn, PARTY, Roller(who, own, terms))
        try:
            turn.rules.plan(attempt)
            attempts.append(attempt)
        except Refusal as refusal:
            refusals[who.name] = refusal
    if not attempts:
        raise next(iter(refusals.values()))
    turn.notice(str(next(iter(refusals.values()), "")))
    return attempts, list(refusals)


def _foreseen(turn: Turn, attempts: Sequence[Attempt]) -> list[Prospect]:
    foreseen = prospects(turn.rules, attempts)
    if find(attempts[0].terms, "flux") and not foreseen[0].plan.duration:
        raise Refusal("flux= is for a duration; give its row with time=N.", word="flux")
    for notice in turn.rules.notices(attempts[0]):
        turn.notice(notice)
    return foreseen


def _rolled(turn: Turn, attempts: Sequence[Attempt]) -> tuple[Checked, State]:
    terms = attempts[0].terms
    event = Checked(tuple(throws.throw(turn, _foreseen(turn, attempts), terms)))
    if event.form == "opposed":
        event = _decided(turn, event)
    state = turn.state
    if duration := event.rolls[0].plan.duration:
        flux = throws.flux(turn, duration, value_of(terms, "flux"), secret=turn.secret)
        event = replace(event, flux=flux, seconds=duration.seconds(flux or 0))
    if turn.secret:
        return event, state
    for attempt in attempts:
        state = state.with_boons(attempt.who.id, turn.rules.unspent(attempt))
    if event.seconds and turn.seat.referee and not find(terms, "meanwhile"):
        state = state.with_clock(state.clock + event.seconds)
    return event, state


def _decided(turn: Turn, event: Checked) -> Checked:
    rolls, winner, tied = turn.rules.contest(event.rolls)
    if tied:
        winner = throws.roll_off(turn, tied, secret=turn.secret)
        rolls[winner] = replace(rolls[winner], success=True)
    name = None if winner is None else rolls[winner].plan.who
    return Checked(tuple(rolls), winner=name, tiebreak=tuple(turn.tiebreak))


def _with_earnings(
    turn: Turn, state: State, attempt: Attempt, event: Checked, served: Character
) -> State:
    if turn.secret:
        turn.notice("A secret roll leaves nothing pending; give its effect by hand.")
        return state
    return state.with_boons(served.id, turn.rules.earned(attempt, event.rolls[0]))


def _recorded(turn: Turn, event: Checked, state: State) -> Fields:
    seen = turn.record(event, state)
    assert isinstance(seen, Checked)
    return check_fields(seen, turn.view.notation)
