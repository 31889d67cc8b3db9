"""What happened in a game session, in sentences, world by world."""

from typing import NamedTuple

from session_tui.campaign import events
from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Checked, Named, Progress, TaskStatus, rolls_of
from session_tui.campaign.narration import Record
from session_tui.common.prose import counted, listed
from session_tui.memory.recap_facts import Facts, is_secret
from session_tui.memory.recap_items import Item, Kind, how_often, sentence, with_remark
from session_tui.rules.rolls import Roll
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
        self._opponents: set[int] = set()
        """The NPCs whom a fight introduces."""
        self._filled: dict[int, Record] = {}
        self._fighters: list[Named] = []
        self._fallen: list[Named] = []
        self._moments: dict[Item, tuple[list[Item], int, int]] = {}
        """For each sentence about a roll: its list, its place in that, and how often it held."""
        for record in sorted(facts.records, key=lambda record: record.entry.n):
            self._look_ahead(record)
        for record in facts.records:
            self._read(record)

    def _look_ahead(self, record: Record) -> None:
        for status in record.entry.tasks:
            # Players get no entry for an undo, which may have opened the task again.
            task = self._facts.end.state.tasks.get(status.id)
            known = task and record.entry.n in self._facts.span
            if task and known and (task.live or status.status not in LIVE):
                status = TaskStatus.of(task)
            self.tasks[status.id] = status, record
        match record.entry.event:
            case events.FightChanged(rolls=rolls):
                self._opponents |= {who.id for roll in rolls for who in roll.who}
            case events.Ticked(bar):
                self._filled[bar.id] = record

    def _tell(self, record: Record, kind: Kind, text: str) -> None:
        self.stays[-1].items.append(Item(kind, text, is_secret(record)))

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
                self._tell(record, Kind.MEETING, self._does(entry, who, "joined the party"))
            case events.Left(who) if not who.npc:
                self._tell(record, Kind.MEETING, self._does(entry, who, "left the party"))
            case events.FightChanged():
                self._fight(record, event)
            case events.ThreadChanged(thread, "done"):
                self._tell(record, Kind.OUTCOME, sentence(f"Settled: {thread.text}"))
            case events.Ticked(bar) if bar.status == "done" and self._filled[bar.id] is record:
                text = sentence(f"The {bar.name.removeprefix('The ')} clock ran out", entry.remark)
                item = Item(Kind.OUTCOME, text, is_secret(record) or bar.hidden)
                self.stays[-1].items.append(item)
            case Checked() | Progress():
                self._rolls(record, event)
        for status, last in (self.tasks[task.id] for task in entry.tasks):
            if last is record and status.status not in (*LIVE, "prepared"):
                self._end_task(record, status)

    def _does(self, entry: Entry, who: Named, what: str) -> str:
        others = getattr(entry.event, "others", ())
        return sentence(f"{self._facts.names([who, *others])} {what}", entry.remark)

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
        elif remark or cast[0].id not in self._opponents:
            aside = remark and f"◆ {remark}"
            self._tell(record, Kind.MEETING, sentence(f"The party met {facts.names(cast)}", aside))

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
        down = facts.names(who for who in fallen if who.npc)
        text = f"A fight{foes and f' with {foes}'} lasted {counted(fight.round, 'round')}"
        if down:
            several = len({who.id for who in fallen if who.npc}) > 1
            text += f", and left {'them all' if down == foes and several else down} down"
        self._tell(record, Kind.OUTCOME, sentence(text, record.entry.remark))

    def _end_task(self, record: Record, task: TaskStatus) -> None:
        facts, rounds = self._facts, counted(task.round, "round")
        if task.winner is None:
            sides = facts.crowd(task.totals)
            how = "ran out of time for" if task.status == "expired" else "gave up"
            text = f"{sides} {how} “{task.name}”"
        elif rivals := facts.crowd(name for name in task.totals if name != task.winner):
            narrowly = "" if task.decided_by in (None, "first") else "narrowly "
            text = f"{facts.crowd([task.winner])} {narrowly}beat {rivals} in “{task.name}”"
        else:
            text = f"{facts.crowd([task.winner])} completed “{task.name}” in {rounds}"
        remark = "" if record.entry.settled else record.entry.remark
        secret = facts.end.state.tasks.get(task.id, record.entry).secret
        self.stays[-1].items.append(
            Item(Kind.OUTCOME, self._opening(text, remark), secret, task.id)
        )

    def _opening(self, text: str, remark: str) -> str:
        """A sentence that may begin with a number in words."""
        return sentence(text[0].upper() + text[1:], remark)

    def _rolls(self, record: Record, event: Checked | Progress) -> None:
        """Tells the rolls that have a grade, and the checks that have a remark."""
        where, remark = "", record.entry.remark
        if isinstance(event, Progress):
            where = f" in “{event.task.name}”"
            remark = "" if self.tasks[event.task.id][1] is record and event.ends else remark
        elif event.damage:
            where = f" against {self._facts.names([event.damage.to])}"
            self._fallen += [event.damage.to] * bool(event.damage.condition)
        graded = [roll for roll in rolls_of(event) if roll.grade]
        for roll in graded:
            grade = self._facts.log.notation.grade_name(roll)
            text = f"{self._roller(roll)} had a {grade} with {roll.plan.skill}{where}"
            self._moment(record, text, remark if roll is graded[0] else "")
        if remark and event.rolls and not graded:
            if isinstance(event, Progress):
                self._tell(record, Kind.MOMENT, sentence(f"In “{event.task.name}”: {remark}"))
            else:
                self._moment(record, self._result(event) + where, remark)

    def _roller(self, roll: Roll) -> str:
        return self._facts.names([Named(roll.plan.id, roll.plan.who)])

    def _result(self, check: Checked) -> str:
        skill = check.rolls[0].plan.skill
        if check.winner:
            losers = (roll.plan.who for roll in check.rolls if roll.plan.who != check.winner)
            return f"{check.winner} got the better of {self._facts.crowd(losers)}"
        if passed := [self._roller(roll) for roll in check.rolls if roll.success]:
            return f"{listed(passed, 'and')} succeeded with {skill}"
        how = "tried" if check.rolls[0].success is None else "failed with"
        return f"{listed(map(self._roller, check.rolls), 'and')} {how} {skill}"

    def _moment(self, record: Record, text: str, remark: str) -> None:
        """The same thing twice is told once, where it first happened."""
        item = Item(Kind.MOMENT, self._opening(text, remark), is_secret(record))
        here = self.stays[-1].items
        items, at, count = self._moments.get(item, (here, len(here), 0))
        self._moments[item] = items, at, count + 1
        again = f"{text}, {how_often(count + 1)}" if count else text
        items[at : at + 1] = [item._replace(text=self._opening(with_remark(again, remark), ""))]
