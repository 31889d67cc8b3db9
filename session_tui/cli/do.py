"""`session-tui do`: command lines without the app."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator

from msgspec import json

from session_tui.cli.opening import seated
from session_tui.client import LONGEST_LINE, Client, is_command
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean

_UNDECODED = re.compile("[\udc80-\udcff]")


def do(options: Namespace) -> int:
    status = 0
    with seated(options, seed=options.seed) as client:
        for line in filter(is_command, options.lines or _standard_input()):
            answer = _answer(client, line)
            if options.json:
                sys.stdout.write(json.encode(answer).decode() + "\n")
            elif answer["ok"]:
                sys.stdout.write(f"{answer['text']}\n")
            else:
                print(answer["error"], file=sys.stderr)
            sys.stdout.flush()
            status |= not answer["ok"]
            if status and not options.keep_going:
                break
    return status


def _answer(client: Client, line: str) -> dict[str, object]:
    try:
        if _UNDECODED.search(line):
            raise Refusal("This line is not UTF-8. Save the script with that encoding.")
        answer = client.run(line)
    except Refusal as refusal:
        return {"ok": False, "error": clean(str(refusal))}
    return {"ok": True, "text": answer.text, **answer.fields}


def _standard_input() -> Iterator[str]:
    """Of a line that is far too long, only enough is kept for it to be refused."""
    while line := sys.stdin.readline(4 * LONGEST_LINE):
        yield line.rstrip("\r\n")
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(4 * LONGEST_LINE)
