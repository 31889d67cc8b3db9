"""The bare Textual apps that the real one is measured against."""

import sys

_APP = """
from textual.app import App
from textual.widgets import {widget}
class Bare(App):
    def compose(self):
        widget = {widget}({arguments})
        widget.cursor_blink = False
        yield widget
Bare().run()
"""

READY = [b"ready"]
STATIC = [sys.executable, "-c", _APP.format(widget="Static", arguments="'ready'")]
INPUT = [sys.executable, "-c", _APP.format(widget="Input", arguments="placeholder='.ready'")]
