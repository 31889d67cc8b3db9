"""Wounds that lower End, Str and Dex, as in every edition that has UPPs."""

from session_tui.rules.characters import Pool

POOLS = ("end", "str", "dex")


def order(pools: list[Pool]) -> list[Pool]:
    """End takes damage first, then the higher of Str and Dex (Str if equal), then the other."""
    end, *others = pools
    return [end, *sorted(others, key=lambda pool: -pool.now)]


def is_down(pools: list[Pool]) -> bool:
    return any(pool.full and not pool.now for pool in pools[1:])
