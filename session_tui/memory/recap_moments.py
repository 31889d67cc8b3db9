"""The rolls that a recap tells of: those with a grade, and those with a remark."""

from collections import Counter

from session_tui.campaign.events import Checked, Named, Progress
from session_tui.campaign.narration import Record
from session_tui.common.prose import listed
from session_tui.memory.recap_facts import Facts
from session_tui.memory.recap_items import Item, Kind, capitalised, in_words, sentence
from session_tui.rules.rolls import Roll


class Moments:
    """Adds rolls to a story. At each world, one roller's results of one grade share a sentence."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._story: list[Item] = []
        self._shared: dict[tuple[str, bool], tuple[int, Counter[str]]] = {}
        """For each such sentence: its position in the story, and the deeds that it lists."""

    def read(self, record: Record, event: Checked | Progress, story: list[Item]) -> None:
        if story is not self._story:
            self._story, self._shared = story, {}
        where, remark, secret = "", record.entry.remark, record.is_secret
        if isinstance(event, Progress):
            # The remark on a task's last round is told with its ending.
            where, remark = f" in “{event.task.name}”", "" if event.ends else remark
        elif event.damage:
            where = f" against {self._facts.names([event.damage.to])}"
        for roll in (roll for roll in event.rolls if roll.grade):
            grade = self._facts.log.notation.grade_name(roll)
            article = "an" if grade[0] in "AEIOU" else "a"
            opening = capitalised(f"{self._rollers([roll])} had {article} {grade}")
            deed = f"with {roll.plan.skill}{where}"
            if remark:
                story.append(Item(Kind.MOMENT, sentence(f"{opening} {deed}", remark), secret))
                remark = ""
            else:
                self._share(opening, deed, secret)
        if remark and isinstance(event, Checked):
            text = capitalised(self._result(event) + where)
            story.append(Item(Kind.MOMENT, sentence(text, remark), secret))
        elif remark and isinstance(event, Progress):
            story.append(Item(Kind.MOMENT, sentence(f"In “{event.task.name}”: {remark}"), secret))

    def _share(self, opening: str, deed: str, secret: bool) -> None:
        at, deeds = self._shared.setdefault((opening, secret), (len(self._story), Counter()))
        deeds[deed] += 1
        each = [told + _how_often(count) for told, count in deeds.items()]
        text = f"{opening} {listed(each, 'and', len(each))}."
        self._story[at : at + 1] = [Item(Kind.MOMENT, text, secret)]

    def _rollers(self, rolls: list[Roll]) -> str:
        return self._facts.names(Named(roll.plan.id, roll.plan.who) for roll in rolls)

    def _result(self, check: Checked) -> str:
        rolls, skill = list(check.rolls), check.rolls[0].plan.skill
        if winner := [roll for roll in rolls if roll.plan.who == check.winner]:
            losers = [roll for roll in rolls if roll not in winner]
            return f"{self._rollers(winner)} got the better of {self._rollers(losers)}"
        if passed := [roll for roll in rolls if roll.success]:
            return f"{self._rollers(passed)} succeeded with {skill}"
        how = "tried" if rolls[0].success is None else "failed with"
        return f"{self._rollers(rolls)} {how} {skill}"


def _how_often(count: int) -> str:
    return {1: "", 2: " (twice)"}.get(count, f" ({in_words(count)} times)")
