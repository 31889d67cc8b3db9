"""Reading the terminal's input, whatever bytes it holds."""

import codecs
import os
import re
import select

from textual import constants
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_OLD_MOUSE_REPORT = re.compile(rb"(?<=\x1b\[M)[^\x1b]{1,3}")


class InputDecoder:
    """Turns input into text, without the bytes that are not UTF-8.

    An old-style mouse report ends in three raw bytes. They become blanks, so that Textual's
    parser counts three characters, and drops the report and nothing else.
    """

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._before = b""

    def decode(self, data: bytes) -> str:
        joined = _OLD_MOUSE_REPORT.sub(lambda found: b" " * len(found[0]), self._before + data)
        fresh = joined[len(self._before) :]
        self._before = joined[-5:]  # A report may be split between two reads.
        return self._utf8.decode(fresh)


class TolerantDriver(LinuxDriver):
    """Textual's own driver ends the app at the first input that it cannot decode or parse."""

    def start_application_mode(self) -> None:
        # Textual asks for the kitty keyboard protocol without base-layout keys. That breaks Ctrl
        # keys on non-Latin layouts, Shift+Backspace and input methods, and no key here needs it.
        constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        decoder, parser = InputDecoder(), XTermParser()
        while not self.exit_event.is_set():
            ready, _, _ = select.select([self.fileno], [], [], 0.1)
            for character in decoder.decode(os.read(self.fileno, 4096)) if ready else "":
                try:
                    messages = list(parser.feed(character))
                except (ArithmeticError, ValueError):  # A report with impossible numbers.
                    messages, parser = [], XTermParser()
                for message in messages:
                    self.process_message(message)
            for message in parser.tick():
                self.process_message(message)
