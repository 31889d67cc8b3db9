"""The command line. Each subcommand imports only what it needs, so `do` never loads Textual."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from session_tui.cli.arguments import parser
from session_tui.common.platforms import is_closed_pipe
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean


def main(arguments: Sequence[str] | None = None) -> int:
    """0 if all went well, 1 if anything was refused, 2 for a wrong call."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "surrogateescape" if stream is sys.stdin else "replace"
            # Windows would otherwise make the CR LF that ends a row of CSV into CR CR LF.
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    words = sys.argv[1:] if arguments is None else arguments
    options, extra = (top := parser(*words[:1])).parse_known_args(words)
    # argparse cannot resume a list of positional arguments after an option.
    if options.command == "do" and not any(word.startswith("--") for word in extra if word != "--"):
        options.lines += [word for word in extra if word != "--"]
    elif extra:
        top.error(f"unrecognized arguments: {clean(' '.join(extra))}")
    command = _imported(options.run)
    try:
        status = command(options) or 0
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"session-tui: {clean(str(refusal))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Nobody is reading any more, or the output cannot be written: drop what is left of it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):
            return int(options.command == "do")
        print(f"session-tui: {clean(str(error))}", file=sys.stderr)
        return 1
    return status


def _imported(name: str) -> Callable[[Namespace], int | None]:
    """Imports make no garbage, so the collector need look at none of it, now or at exit."""
    module, function = name.split(":")
    gc.disable()
    handlers = vars(import_module(f"{__name__}.{module}"))
    command: Callable[[Namespace], int | None] = handlers[function]
    gc.freeze()
    gc.enable()
    return command
