"""The command language. Importing a module of handlers enters its verbs in the registry."""

from session_tui.commands.verbs import (
    amend,  # noqa: F401
    characters,  # noqa: F401
    checks,  # noqa: F401
    free_dice,  # noqa: F401
    help,  # noqa: F401
    invitations,  # noqa: F401
    reveal,  # noqa: F401
    rounds,  # noqa: F401
    scenes,  # noqa: F401
    tasks,  # noqa: F401
    timeline,  # noqa: F401
    undo,  # noqa: F401
    worlds,  # noqa: F401
)
