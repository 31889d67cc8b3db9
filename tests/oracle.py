"""Races worked out with icepool, which shares no code with the program."""

from fractions import Fraction
from itertools import count, product
from math import prod

from icepool import Die, d20


def race(modifiers, target):
    """T20 sides from nothing, all with different modifiers. Each is followed on its own die."""
    steps = [(d20 + modifier).clip(0) for modifier in modifiers]
    running, weights = [Die([0])] * len(steps), [1.0] * len(steps)
    wins = [0.0] * len(steps)
    while all(weights):
        rolled = [total + step for total, step in zip(running, steps, strict=True)]
        for me, mine in enumerate(rolled):
            for total in (outcome for outcome in mine if outcome >= target):
                behind = (
                    float(rival.probability("<=" if modifiers[at] < modifiers[me] else "<", total))
                    for at, rival in enumerate(rolled)
                    if at != me
                )
                wins[me] += prod(weights) * float(mine.probability(total)) * prod(behind)
        weights = [
            w * float(die.probability("<", target)) for w, die in zip(weights, rolled, strict=True)
        ]
        running = [die.truncate(max_outcome=target - 1) for die in rolled]
    return wins


def joint(sides, target, limit=None):
    """Any race, by following all totals together: slow, and plainly right.

    A side is its total, its tie-break number, and a function from the round to its gain.
    Gives each side's chance, and the expected number of rounds.
    """
    states = {tuple(total for total, _, _ in sides): 1.0}
    wins, rounds = [0.0] * len(sides), 0.0
    for played in count():
        if played == limit or sum(states.values()) < 1e-11:
            break
        rounds += sum(states.values())
        dice = [gain(played) for _, _, gain in sides]
        rolling = [
            (
                faces,
                float(prod(Fraction(d.probability(f)) for d, f in zip(dice, faces, strict=True))),
            )
            for faces in product(*dice)
        ]
        following = {}
        for (totals, chance), (faces, odds) in product(states.items(), rolling):
            after = tuple(max(0, t + f) for t, f in zip(totals, faces, strict=True))
            following[after] = following.get(after, 0.0) + chance * odds
        states = {totals: chance for totals, chance in following.items() if max(totals) < target}
        for totals in following.keys() - states.keys():
            ranks = [(total, edge) for total, (_, edge, _) in zip(totals, sides, strict=True)]
            for me, rank in enumerate(ranks):
                wins[me] += following[totals] * (rank == max(ranks)) / ranks.count(max(ranks))
    return wins, rounds
