"""Passing the turn in a fight, and telling each seat whose it is."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui.campaign import clock
from session_tui.campaign.events import Named, TurnBegan
from session_tui.campaign.fights import Fight, Turn
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands.context import Context
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character


def fight_of(view: View) -> Fight:
    if view.state.fight is None:
        advice = " To roll initiative, say fight; for a task's round, round."
        raise Refusal("No fight is on." + (advice if view.referee else ""))
    return view.state.fight


def _able(view: View) -> set[int]:
    return {who.id for who, _ in view.order if view.can_act(who)}


def _secret(view: View) -> set[int]:
    return {who.id for who in view.cast if who.secret}


def following(view: View, player: int | None) -> Fight:
    """The fight at its next turn, as the referee passes it or as a player ends their own."""
    fight, able, secret = fight_of(view), _able(view), _secret(view)
    if able <= secret:
        raise Refusal("Nobody whom the players can see is left to act. To stop: fight end")
    return fight.after_turn_of(player, able, secret) if player else fight.advanced(able, secret)


def advance(context: Context, player: int | None = None) -> None:
    """Passes the turn. A new round moves the clock, with the tasks that keep step."""
    view, state = context.truth, context.state
    if (fight := following(view, player)).round > fight_of(view).round:
        moment = state.clock + context.rules.tables.round_seconds
        tasks = (replace(task, time=moment) for task in filter(view.keeps_step, view.tasks))
        state = clock.move(state.with_tasks(*tasks), moment, with_tasks=False)
    _record(context, fight, state)


def reorder(context: Context, moved: Sequence[Character]) -> None:
    """Gives the turn afresh if its owner's initiative changed, or the fight has just begun."""
    view = context.truth
    fight, able, secret = fight_of(view), _able(view), _secret(view)
    just_begun = fight.round == 1 and len(set(fight.acted) - secret) <= 1
    if not (just_begun or any(turn.who == who.id for turn in fight.turns for who in moved)):
        return
    if all(who.secret for who in moved):
        able = (able & secret) | ({fight.turns[-1].who} & view.state.characters.keys())
    if not able <= secret and (reordered := fight.reordered(able, secret)) != fight:
        _record(context, reordered, context.state)


def _record(context: Context, fight: Fight, state: State) -> None:
    """Records a new turn. Players hear of the next that they can see, and of no other."""
    cast, state = state.characters, replace(state, fight=fight)

    def seen(turns: Sequence[Turn]) -> Turn | None:
        return next((t for t in turns if t.who in cast and not cast[t.who].secret), None)

    def record(turn: Turn, *, secret: bool) -> None:
        context.record(TurnBegan(Named.of(cast[turn.who]), turn.round), state, secret=secret)

    public, before = seen(fight.turns), fight_of(context.truth).turns
    if public and public != seen(before):
        record(public, secret=False)
        if fight.turns[0] in (public, before[0]):
            return
    record(fight.turns[0], secret=True)
