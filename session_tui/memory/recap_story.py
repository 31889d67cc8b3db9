"""What happened in a game session, in sentences, world by world."""

from typing import NamedTuple

from session_tui.campaign import events
from session_tui.campaign.events import Checked, Named, Progress, TaskStatus
from session_tui.campaign.narration import Record
from session_tui.memory.recap_facts import Facts
from session_tui.memory.recap_items import Item, Kind, capitalised, rounds, sentence
from session_tui.memory.recap_moments import Moments
from session_tui.rules.traveller.worlds import World

LIVE = ("running", "paused")


class Stay(NamedTuple):
    """The time spent at one world."""

    world: World | None
    arrived: int | None
    """None for the world at which the session began."""
    items: list[Item]


class Story:
    """Reads a session's entries once through, and keeps those worth telling."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self.stays = [Stay(facts.start.state.world, None, [])]
        self.tasks: dict[int, tuple[TaskStatus, Record]] = {}
        """Each task that went on, as the session left it, with its last entry."""
        self._opponents: set[str] = set()
        """The names that the telling of a fight or a task introduces."""
        self._filled: dict[int, Record] = {}
        self._fighters: list[Named] = []
        self._fallen: list[Named] = []
        self._moments = Moments(facts)
        for record in sorted(facts.records, key=lambda record: record.entry.n):
            self._look_ahead(record)
        for record in facts.records:
            self._read(record)

    def _look_ahead(self, record: Record) -> None:
        for status in record.entry.tasks:
            # Players get no entry for an undo, which may have opened the task again.
            task = self._facts.end.state.tasks.get(status.id)
            in_session = record.entry.n in self._facts.span
            if task and in_session and (task.live or status.status not in LIVE):
                status = TaskStatus.of(task)
            self.tasks[status.id] = status, record
            if not record.entry.secret:
                self._opponents |= status.totals.keys()
        match record.entry.event:
            case events.FightChanged(rolls=rolls) if not record.entry.secret:
                self._opponents |= {self._facts.name(who) for roll in rolls for who in roll.who}
            case events.Ticked(bar):
                self._filled[bar.id] = record

    def _tell(self, record: Record, kind: Kind, text: str) -> None:
        self.stays[-1].items.append(Item(kind, text, record.is_secret))

    def _read(self, record: Record) -> None:
        entry, facts = record.entry, self._facts
        match event := entry.event:
            case events.Arrived():
                self._arrive(record, event)
            case events.Note(text):
                writer = "" if entry.seat is None else f"{entry.seat_name} noted: "
                self._tell(record, Kind.NOTE, writer + sentence(text))
            case events.Entered(who) if who.npc and not event.prepared:
                self._meet(record, [who, *event.others])
            case events.Entered(who) if not who.npc and facts.start.party:
                text = f"{facts.names([who, *event.others])} joined the party"
                self._tell(record, Kind.MEETING, sentence(text, entry.remark))
            case events.Left(who) if not who.npc:
                text = f"{facts.names([who, *event.others])} left the party"
                self._tell(record, Kind.MEETING, sentence(text, entry.remark))
            case events.FightChanged():
                self._fight(record, event)
            case events.ThreadChanged(thread, "done"):
                self._tell(record, Kind.OUTCOME, sentence(f"Settled: {thread.text}"))
            case events.Ticked(bar) if bar.status == "done" and self._filled[bar.id] is record:
                text = sentence(f"The clock “{bar.name}” ran out", entry.remark)
                item = Item(Kind.OUTCOME, text, record.is_secret or bar.hidden)
                self.stays[-1].items.append(item)
            case Checked() | Progress():
                self._moments.read(record, event, self.stays[-1].items)
                if isinstance(event, Checked) and event.damage and event.damage.condition:
                    self._fallen.append(event.damage.to)
        for status, last in (self.tasks[task.id] for task in entry.tasks):
            if last is record and status.status not in (*LIVE, "prepared"):
                self._end_task(record, status)

    def _arrive(self, record: Record, arrival: events.Arrived) -> None:
        """`world` with nothing before it only says where the party is."""
        here = self.stays[-1]
        if arrival.seconds is None and here.world is None:
            self.stays[-1] = here._replace(world=arrival.world)
        elif not here.world or here.world.key != arrival.world.key:
            self.stays.append(Stay(arrival.world, record.entry.clock, []))
        if record.entry.remark:
            text = f"{arrival.world.name or arrival.world}: {record.entry.remark}"
            self._tell(record, Kind.NOTE, sentence(text))

    def _meet(self, record: Record, cast: list[Named]) -> None:
        """A secret NPC is met only when revealed."""
        remark, facts = record.entry.remark, self._facts
        if record.entry.secret:
            if not facts.end.state.characters.get(cast[0].id, record.entry).secret:
                return
            text = sentence(f"Unknown to the party: {facts.names(cast)}", remark)
            self._tell(record, Kind.MEETING, text)
        elif remark or facts.name(cast[0]) not in self._opponents:
            text = f"The party met {facts.names(cast)}."
            self.stays[-1].items.append(Item(Kind.MEETING, text, aside=remark))

    def _fight(self, record: Record, fight: events.FightChanged) -> None:
        if fight.action == "start":
            self._fighters, self._fallen = [], []
        self._fighters += (who for roll in fight.rolls for who in roll.who)
        if fight.action != "end":
            return
        facts = self._facts
        before = facts.view_after(record.entry.n - 1)
        present = [Named.of(who) for who, _ in before.order]
        foes = facts.names(who for who in (*self._fighters, *present) if who.npc)
        fallen = [*self._fallen, *(who for who in present if who.id in before.down)]
        fallen = [who for who in fallen if who.id in facts.worst]
        down = facts.names(who for who in fallen if who.npc)
        text = f"A fight{foes and f' with {foes}'} lasted {rounds(fight.round)}"
        if down == foes and len({who.id for who in fallen if who.npc}) > 1:
            text += ", and left them all down"
        elif down:
            text += f", and left {down} down"
        self._tell(record, Kind.OUTCOME, sentence(text, record.entry.remark))

    def _end_task(self, record: Record, task: TaskStatus) -> None:
        facts = self._facts
        if task.winner is None:
            sides = facts.crowd(task.totals)
            how = "ran out of time for" if task.status == "expired" else "gave up"
            text = f"{sides} {how} “{task.name}”"
        elif rivals := facts.crowd(name for name in task.totals if name != task.winner):
            narrowly = "" if task.decided_by in (None, "first") else "narrowly "
            text = f"{facts.crowd([task.winner])} {narrowly}beat {rivals} in “{task.name}”"
        else:
            text = f"{facts.crowd([task.winner])} completed “{task.name}” in {rounds(task.round)}"
        remark = "" if record.entry.settled else record.entry.remark
        secret = facts.end.state.tasks.get(task.id, record.entry).secret
        self.stays[-1].items.append(
            Item(Kind.OUTCOME, sentence(capitalised(text), remark), secret, task.id)
        )
