"""`session-tui import`."""

import sys
from argparse import Namespace
from pathlib import Path

from session_tui import imports
from session_tui.cli.opening import seated


def import_(options: Namespace) -> None:
    with seated(options) as client:
        if options.file == Path("-"):
            content = sys.stdin.buffer.read(imports.LARGEST_FILE + 1)
            print(imports.import_content(client, content, "", npc=options.npc).text)
        else:
            print(imports.import_file(client, options.file, npc=options.npc).text)
