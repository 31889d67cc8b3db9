"""Marks for tests of what does not exist on Windows."""

import pytest

from session_tui.common.platforms import WINDOWS


def posix_only(what):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {what}")


def needs(what):
    """Skips the rest of a test on Windows."""
    if WINDOWS:
        pytest.skip(f"Windows has no {what}")
