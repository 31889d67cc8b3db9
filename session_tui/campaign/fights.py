"""A fight: the order of initiative, and whose turn it is."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from session_tui.rules.value import Value

MOST_COMBATANTS = 200


class Combatant(Value, frozen=True, array_like=True):
    """Someone's place in the order of initiative."""

    id: int
    initiative: int
    tiebreak: tuple[int, ...] = ()
    """Of equal initiatives, the highest of these goes first."""


class Turn(Value, frozen=True, array_like=True):
    """One combatant's turn in one round."""

    who: int
    """0 if they have left the table."""
    round: int


class Fight(Value, frozen=True):
    """The turn order. Players see the next turn that is no secret, and so never a pause."""

    order: tuple[Combatant, ...] = ()
    turns: tuple[Turn, ...] = (Turn(0, 1),)
    """The turn under way. If it is a secret combatant's, then those up to the next public one."""
    acted: tuple[int, ...] = ()
    """Those who have been given their turn in the latest round."""
    rolled: dict[int, int] = {}
    """For each task that goes on during the fight, the latest round in which it was rolled."""

    @property
    def round(self) -> int:
        """The round that players see."""
        return self.turns[-1].round

    @property
    def ids(self) -> list[int]:
        return [combatant.id for combatant in self.order]

    def with_combatants(self, combatants: Iterable[Combatant]) -> "Fight":
        every = {combatant.id: combatant for combatant in (*self.order, *combatants)}.values()
        order = sorted(every, key=lambda each: (each.initiative, each.tiebreak), reverse=True)
        return replace(self, order=tuple(order))

    def advanced(self, able: Collection[int], secret: Collection[int]) -> "Fight":
        """At the next turn. Someone in the order must be able to act, and be no secret."""
        turns = [turn for turn in self.turns[1:] if turn.who in able]
        number, acted = self.round, list(self.acted)
        while all(turn.who in secret for turn in turns):
            if who := next((i for i in self.ids if i in able and i not in acted), None):
                turns.append(Turn(who, number))
                acted.append(who)
            else:
                number, acted = number + 1, []
        return replace(self, turns=tuple(turns), acted=tuple(acted))

    def after_turn_of(self, who: int, able: Collection[int], secret: Collection[int]) -> "Fight":
        """Once a player ends their turn. Secret turns before it are still to be played."""
        at = next(at for at, turn in enumerate(self.turns) if turn.who == who)
        ahead = replace(self, turns=self.turns[at:]).advanced(able, secret)
        return replace(ahead, turns=(*self.turns[:at], *ahead.turns))

    def caught_up(self, who: int) -> "Fight":
        """For a combatant who is revealed: of turns that they are owed, one is played now."""
        turns = (Turn(who, self.round) if turn.who == who else turn for turn in self.turns)
        return replace(self, turns=tuple(dict.fromkeys(turns)))

    def reordered(self, able: Collection[int], secret: Collection[int]) -> "Fight":
        """With the turn under way given afresh, to the first who has not yet finished theirs."""
        earlier = [turn for turn in self.turns if turn.round < self.round]
        unfinished = {turn.who for turn in self.turns if turn.round == self.round}
        acted = tuple(who for who in self.acted if who not in unfinished)
        turns = (self.turns[0], *earlier, Turn(0, self.round))
        return replace(self, turns=turns, acted=acted).advanced(able, secret)

    def has_reached(self, turn: Turn) -> bool:
        """Whether a turn has come, or would have if its owner could still act."""
        if turn.round != self.round:
            return turn.round < self.round
        ids, now = self.ids, self.turns[-1].who
        passed = ids[: ids.index(now)] if now in ids else []
        return turn.who in self.acted or turn.who in passed
