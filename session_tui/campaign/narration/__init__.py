"""Entries in words. Every pane, answer and export tells them through here."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from session_tui.campaign import events
from session_tui.campaign.entries import VOID, Entry, Mark
from session_tui.campaign.events import Checked, DiceRolled, Event, Progress
from session_tui.campaign.narration import bookkeeping, rolls
from session_tui.campaign.narration.bookkeeping import thread_terms, together
from session_tui.campaign.narration.rolls import ending, roll_line, with_aside
from session_tui.common.prose import Line
from session_tui.rules.notation import Notation
from session_tui.rules.traveller import calendar

__all__ = ["Record", "ending", "narrate", "roll_line", "thread_terms", "together"]


class Record(NamedTuple):
    """An entry as one seat has it."""

    entry: Entry
    number: int
    mark: Mark = ""

    @property
    def is_secret(self) -> bool:
        """Whether it was made in secret, and has not been revealed or corrected since."""
        return self.entry.secret and not self.mark


def narrate(record: Record, notation: Notation) -> list[Line]:
    entry = record.entry
    lines = list(_lines(entry.event, notation))
    flags: Line = []
    if record.mark:
        flags.append((f"({record.mark}) ", "dim"))
    if entry.secret or entry.to:
        flags.append(("◆ private " if entry.to else "◆ secret ", "secret"))
        lines[0] = [
            (t.removeprefix("◆ "), tone) if tone == "secret" else (t, tone) for t, tone in lines[0]
        ]
    if entry.reveals or entry.amends:
        flags.append(("revealed: " if entry.reveals else "amendment: ", "accent"))
    lines[0] = [*flags, *lines[0]]
    if entry.remark:
        lines[-1] = [*lines[-1], (f" # {entry.remark}", "aside")]
    goes_unsaid = entry.follows or isinstance(entry.event, events.Whispered | events.TurnBegan)
    if entry.seat is not None and not goes_unsaid:
        lines[-1] = [*lines[-1], (f" (from {entry.seat_name}'s seat)", "aside")]
    lines += map(rolls.settled_line, entry.settled)
    if record.mark in VOID:
        return [
            [(text, tone if tone in ("sum", "aside") else "dim") for text, tone in line]
            for line in lines
        ]
    return lines


def _lines(event: Event, notation: Notation) -> Iterator[Line]:
    match event:
        case Checked():
            yield from rolls.check_lines(event, notation)
        case Progress():
            yield from rolls.progress_lines(event, notation)
        case DiceRolled():
            yield rolls.free_dice_line(event)
        case events.Note():
            yield [("Note: ", "accent"), (event.text, "")]
        case events.Whispered():
            yield bookkeeping.whisper_line(event)
        case events.Called():
            yield bookkeeping.call_line(event)
        case events.Message():
            yield with_aside(event.text, event.aside)
        case events.Entered(who):
            yield with_aside(f"{together([who, *event.others])} {_enters(event)}", event.sheet)
        case events.Left(who):
            does = "leave" if event.others else "leaves"
            yield [(f"{together([who, *event.others])} {does}", "")]
        case events.WentAway(who):
            yield [(f"{who.name} is {'back' if event.back else 'away'}", "")]
        case events.Tagged(who) if event.ends:
            yield _line(f"{who.name} is no longer {event.tag.name}", who.npc)
        case events.Tagged(who):
            length = f" for {event.length}" if event.length else ""
            yield _line(f"{who.name} is {event.tag}{length}", who.npc)
        case events.FightChanged():
            yield from bookkeeping.fight_lines(event)
        case events.TurnBegan(who):
            yield [(f"Round {event.round}: ", "dim"), (f"{who.name}'s turn", "")]
        case events.Ticked():
            yield bookkeeping.tick_line(event)
        case events.Edited(who) if who.npc and event.old_name:
            yield with_aside(f"{event.old_name} is now {who.name}", event.words)
        case events.Edited(who):
            yield _line(f"{event.old_name or who.name} is edited: {event.words}", who.npc)
        case events.Advanced(who):
            yield _line(f"{who.name} {event.gain}", who.npc)
        case events.Wounded(who):
            yield _line(bookkeeping.wound_words(event), who.npc)
        case events.SceneChanged():
            words = " ".join(map(str, event.terms))
            text = {
                "set": f"Scene: {words}",
                "drop": f"Scene: no more {words}",
                "end": "The scene ends",
            }
            whose = f" for {event.who.name}" if event.who else ""
            yield _line(text[event.action] + whose, event.for_npcs)
        case events.Arrived():
            yield bookkeeping.arrival_line(event)
        case events.Posted():
            yield bookkeeping.posting_line(event)
        case events.ThreadChanged():
            yield bookkeeping.thread_line(event)
        case events.ClockSet():
            yield [(f"The clock is set to {calendar.stamp(event.moment)}", "")]
        case events.SessionMarked():
            title = f": {event.title}" if event.title else ""
            yield [(f"Session {event.number} {'ends' if event.ends else 'starts'}{title}", "")]
        case events.Undone():
            yield [(f"{event.verb.title()}: {event.summary}", "dim")]
        case _:
            assert_never(event)


def _enters(event: events.Entered) -> str:
    if event.prepared:
        return "are prepared" if event.others else "is prepared"
    if event.others:
        return "enter"
    return "enters" if event.who.npc else "joins the party"


def _line(text: str, for_referee: bool) -> Line:
    return with_aside("", text) if for_referee else [(text, "")]
