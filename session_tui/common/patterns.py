"""Regular expressions that cost nothing until they are used."""

import re
from typing import cast


class _Uncompiled:
    def __init__(self, text: str, flags: int) -> None:
        self._source = text, flags

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(re.compile(*self._source), name))
        return found


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """For a module's constants: most are for verbs that a given run never meets."""
    return cast(re.Pattern[str], _Uncompiled(text, flags))
