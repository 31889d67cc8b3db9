"""Limits that the app and the SSH host both keep to."""

import time

LARGEST_WINDOW = (500, 200)
"""Columns and rows. A larger window shows the app at this size."""


class Allowance:
    """So much at once, and then so much a second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._when = burst, time.monotonic()

    def spend(self, amount: float) -> bool:
        """False, and nothing is spent, if there is not that much left."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._per_second)
        self._when = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
