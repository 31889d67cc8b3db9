"""What reaches a real terminal: only what changed, and yet the same picture."""

import pytest

from tests.terminal import PROGRAM, Terminal


def cells(terminal):
    """A blank's own colour cannot be seen."""
    rows = (terminal.screen.buffer[y] for y in range(terminal.screen.lines))
    every = ([row[x] for x in range(terminal.screen.columns)] for row in rows)
    return [[c.bg if c.data == " " and not c.reverse else c for c in row] for row in every]


@pytest.mark.parametrize(("size", "colours"), [((100, 30), "truecolor"), ((44, 30), "")])
def test_many_small_updates_add_up_to_the_picture_that_a_whole_one_gives(chase, size, colours):
    chase.do("add 林さくら Spot-3", "npc Goon +1 x3")
    with Terminal([*PROGRAM, "open", "game"], size, COLORTERM=colours) as terminal:
        terminal.wait_for("Modifiers", "odds")
        terminal.send("林 spot\rfight\r\x0e\x0enote 宇宙港 café\rhurt goon2 3\r\x1a\t\t\t\x03")
        terminal.send("note the end\r")
        terminal.wait_for("Note: the end")
        terminal.settle()
        pieced_together = cells(terminal)
        terminal.send("\x07")
        terminal.wait_for("No thread is open")
        terminal.screen.erase_in_display(2)
        terminal.send("\r")
        terminal.wait_for("Note: the end")
        terminal.settle()
        assert cells(terminal) == pieced_together


def test_a_key_and_a_roll_take_few_bytes(chase):
    chase.do(*["check Kara Driving", "round", "undo", "check Bram Leader difficult"] * 10)
    with Terminal([*PROGRAM, "open", "game"], (120, 40)) as terminal:
        terminal.wait_for("Previously", "odds")
        terminal.send("kara spot\rkara spot ")
        terminal.wait_for('check "Kara Venn" Spot')
        for key, most in (("e", 1200), ("\r", 3000)):
            terminal.settle()
            terminal.output = b""
            terminal.send(key)
            terminal.read(5)
            terminal.settle()
            assert 0 < len(terminal.output) <= most
