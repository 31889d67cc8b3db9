"""A program in a real pseudo-terminal, with an emulator to read its screen."""

import os
import re
import sys
import time

import pexpect
import pyte

from tests.systems import needs

PROGRAM = [sys.executable, "-m", "session_tui"]
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][0-9;]*u|\x1b\[\?[0-9]+\$p")
PATIENCE = 30


class Terminal:
    def __init__(self, command, size=(80, 24), **env):
        needs("pseudo-terminal")
        width, height = size
        self.screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self.screen)
        self._held = b""
        self.output = b""
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        for size_variable in {"COLUMNS", "LINES"} - env.keys():
            environment.pop(size_variable, None)  # pytest's workers have them, from readline.
        self.child = pexpect.spawn(
            command[0], command[1:], dimensions=(height, width), env=environment
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def send(self, keys):
        self.child.send(keys)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def read(self, timeout=0.05):
        """False once the program has closed the terminal."""
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        whole = re.fullmatch(rb"(?s)(.*?)(\x1b(?:\[[0-9;<>=?$]*)?)?", self._held + data)
        self._held = whole[2] or b""
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", whole[1]))
        return True

    def wait_for(self, *texts):
        deadline = time.monotonic() + PATIENCE
        while not all(text in self.text for text in texts):
            alive = self.read()
            if not alive or time.monotonic() > deadline:
                assert all(text in self.text for text in texts), f"no {texts} in:\n{self.text}"
        self.settle(0.05)  # A frame comes colour by colour, so the rest may be on its way.

    def settle(self, silence=0.3):
        """Reads until the program has fallen silent for some seconds."""
        sent = -1
        while sent != len(self.output):
            sent = len(self.output)
            self.read(silence)

    def tap(self, text, *, lifted_at=None, times=1):
        down, up = (self._place_of(each) for each in (text, lifted_at or text))
        self.send(f"\x1b[<0;{down}M\x1b[<0;{up}m" * times)

    def _place_of(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        return f"{row.index(text) + 1};{y + 1}"

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        self.child.close()
        return self.child.exitstatus


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)
    return result
