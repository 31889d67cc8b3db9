"""The recap of a game session: one structure, which every format writes out."""

from collections.abc import Iterator
from typing import NamedTuple

from session_tui.campaign.events import Arrived, FightChanged, Note, ThreadChanged, Wounded, is_roll
from session_tui.campaign.state import Session
from session_tui.campaign.view import View
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.memory import recap_standing
from session_tui.memory.recap_facts import Facts
from session_tui.memory.recap_items import Item, Kind, Section
from session_tui.memory.recap_story import Stay, Story
from session_tui.rules.traveller import calendar
from session_tui.store.history import History
from session_tui.store.log import Log

_STORY = "What happened"


class Recap(NamedTuple):
    """A game session in sentences, with nothing in it that its seat may not know."""

    session: Session
    last: int
    """The number of the session's last entry. It counts secrets, so it is never shown."""
    setting: str
    """Where the party went, and the game dates."""
    story: list[Section]
    """What happened, in a section for each world."""
    wounds: list[Item]
    money: list[Item]
    still_open: list[Item]
    eventful: bool
    """Whether anything happened, beyond setting up and correcting earlier sessions."""

    @property
    def title(self) -> str:
        return self.session.heading

    @property
    def sections(self) -> list[Section]:
        """Those that have something to tell. There is always one."""
        every = [
            *self.story,
            Section("Wounds", self.wounds),
            Section("Money", self.money),
            Section("Still open", self.still_open),
        ]
        quiet = Section(_STORY, [Item(Kind.NOTE, "Nothing of note.")])
        return [section for section in every if section.items] or [quiet]


def recap_of(history: History, view: View, number: int | None = None) -> Recap:
    """For the seat whose view this is. With no number: the latest in which anything happened."""
    log = Log(history, view.seat)
    if not (sessions := log.sessions()):
        raise Refusal("There is nothing to recap: no session has been played.")
    if number is not None:
        return _recap(Facts(history, view, log.session(number)))
    known = view.state.sessions
    played = [each for each in sessions if each.number in known and not each.secret] or sessions
    for session in reversed(played):
        if (recap := _recap(Facts(history, view, session))).eventful:
            break
    return recap


def _recap(facts: Facts) -> Recap:
    story = Story(facts)
    money = list(recap_standing.money(facts))
    wounds = list(recap_standing.wounds(facts))
    still_open = list(recap_standing.still_open(facts, story))
    stays = story.stays
    told = [Section(_heading(stay) if stays[1:] else _STORY, stay.items) for stay in stays]
    times = list(_times_of_play(facts))
    dates = dict.fromkeys(map(calendar.date, [*times[:1], facts.end.state.clock]))
    setting = " · ".join(filter(None, [_route(stays), " to ".join(dates)]))
    changes = any(isinstance(r.entry.event, Wounded | ThreadChanged) for r in facts.records)
    eventful = bool(times or changes or money or stays[1:] or stays[0].items or story.tasks)
    return Recap(facts.session, facts.span[-1], setting, told, wounds, money, still_open, eventful)


def _times_of_play(facts: Facts) -> Iterator[int]:
    """The game time of each roll, note, fight and jump. Setting up the table is not play."""
    for entry in (record.entry for record in facts.records):
        if isinstance(event := entry.event, Arrived) and event.seconds:
            yield entry.clock - event.seconds
        elif is_roll(event) or isinstance(event, Note | FightChanged):
            yield entry.clock


def _place(stay: Stay) -> str:
    return (stay.world.name or str(stay.world)) if stay.world else ""


def _heading(stay: Stay) -> str:
    if stay.arrived is None:
        return f"At {_place(stay)}" if stay.world else "Setting out"
    return f"At {_place(stay)}, from {calendar.date(stay.arrived)}"


def _route(stays: list[Stay]) -> str:
    start, *stops = map(_place, stays)
    if not stops:
        return start and f"At {start}"
    by = f" by way of {listed(stops[:-1], 'and')}" if stops[1:] else ""
    if start == stops[-1]:
        return f"From {start} to {listed(stops[:-1], 'and')} and back"
    return f"From {start} to {stops[-1]}{by}" if start else f"To {stops[-1]}{by}"
