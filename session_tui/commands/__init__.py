"""The command language. Importing a module of handlers enters its verbs in the registry."""

from session_tui.commands import (  # noqa: F401
    amendments,
    characters,
    checks,
    free_dice,
    help,
    invitations,
    retracing,
    revelations,
    rounds,
    scenes,
    tasks,
    timeline,
    worlds,
)
