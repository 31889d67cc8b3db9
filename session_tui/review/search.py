from session_tui.memory.search import *  # noqa: F403
