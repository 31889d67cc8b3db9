"""Starting a task or a race."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, Select

from session_tui.client import Client
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key, quoted
from session_tui.rules.tasks import MOST_SIDES
from session_tui.rules.terms import DIFFICULTY
from session_tui.tui.dialogs.form import Tick, menu, plain_options, row
from session_tui.tui.dialogs.task_form import OUT_OF_REACH, TaskForm
from session_tui.tui.widgets.fields import Field

_NEW = "+"
"""The choice of an NPC who is not at the table yet."""


class NewTaskForm(TaskForm):
    DEFAULT_CSS = """
    NewTaskForm #sides { height: auto; }
    NewTaskForm .extra { display: none; }
    NewTaskForm .new .extra { display: block; }
    """
    SUBMIT = "Start"

    def __init__(self, owner: Widget, client: Client) -> None:
        super().__init__("New task or race", owner, client)
        self._sides = 2

    def fields(self) -> ComposeResult:
        usual = key(self.client.rules.tables.usual_difficulty)
        difficulty = next(word for _, word in self.difficulties() if key(word) == usual)
        yield row("Name", Field(placeholder="such as Chase", id="name"))
        yield Vertical(self._side(0), self._side(1), id="sides")
        yield row(
            "Difficulty",
            menu(self.difficulties(), difficulty, id="difficulty"),
            Button("Add a side", id="more", compact=True),
        )
        yield from self.size_rows(self.sizes, {})
        lasting = [
            o.word + ("=" if not o.bare else "")
            for o in self.offered
            if not (o.once or o.personal or o.slot == DIFFICULTY)
        ]
        yield row(
            "Words", Field(placeholder=f"optional, such as {', '.join(lasting[:3])}", id="words")
        )
        ties = [("a coin flip", ""), ("an opposed roll", "tiebreak=roll")]
        yield row("Dead heat", menu(ties, id="tiebreak"), Tick("secret", id="secret"))

    def _side(self, at: int) -> Horizontal:
        cast = [(who.name, str(who.id)) for who in self.client.view.cast]
        choices = [*([("nobody", "")] if at else []), *cast, ("a new NPC…", _NEW)]
        return row(
            "against" if at else "Who",
            menu(choices, id=f"who{at}"),
            Field(placeholder="its name", id=f"name{at}", classes="extra"),
            menu(self._skills(choices[0][1], at), id=f"skill{at}"),
            Field(placeholder="+N, words", id=f"words{at}"),
            id=f"side{at}",
        )

    def _skills(self, identity: str, at: int) -> list[tuple[str, str]]:
        who = self.client.view.state.characters.get(int(identity)) if identity.isdigit() else None
        held = sorted(who.skills.items(), key=lambda skill: -skill[1]) if who else []
        others = sorted({*self.client.rules.sheets.listed.values()} - dict(held).keys())
        same = [("the same skill", "")] if at else []
        return [*same, *((f"{s}-{level}", s) for s, level in held), *((s, s) for s in others)]

    @on(Select.Changed)
    def _chosen(self, event: Select.Changed) -> None:
        if (identity := event.select.id or "").startswith("who"):
            at, chosen = int(identity[3:]), self.value(identity)
            self.query_one(f"#side{at}").set_class(chosen == _NEW, "new")
            skills = plain_options(self._skills(chosen, at))
            self.query_one(f"#skill{at}", Select).set_options(skills)
            if chosen == _NEW and self.focused is not self.query_one("#name"):
                self.set_focus(self.query_one(f"#name{at}"))

    @on(Button.Pressed, "#more")
    async def _add_side(self) -> None:
        if self._sides < MOST_SIDES:
            await self.query_one("#sides").mount(self._side(self._sides))
            self.query_one(f"#who{self._sides}").focus()
            self._sides += 1

    def task_lines(self, *, solving: bool) -> list[str]:
        extras, sides = [], []
        for at in range(self._sides):
            identity, words = self.value(f"who{at}"), self.value(f"words{at}")
            if identity == _NEW:
                if not (name := self.value(f"name{at}")):
                    raise Unfinished("Give the new NPC a name, and its level as +N.")
                level = next((w for w in words.split() if w[0] in "+-" and w[1:].isdigit()), "+0")
                extras.append(f"{self.value('secret')} npc {quoted(name)} {level}".strip())
                words = words.replace(level, "", 1).strip()
            elif who := identity and self.client.view.state.characters.get(int(identity)):
                name = who.name
            elif identity:
                raise Refusal("One of the sides has left the table meanwhile. Choose another.")
            else:
                continue
            skill = self.value(f"skill{at}") or self.value("skill0")
            sides.append(f"{quoted(name)} {quoted(skill)} {words}".strip())
        if not self.value("name"):
            raise Unfinished("Give the task a name.")
        given = {word: self.value(word) for word in (*(o.word for o in self.sizes), "limit")}
        given |= {self.target: OUT_OF_REACH} if solving else {}
        if not any(given[option.word] for option in self.sizes):
            raise Unfinished("Say how long it is, in either of the two rows under Difficulty.")
        words = " ".join(f"{word}={quoted(value)}" for word, value in given.items() if value)
        parts = [self.value("secret"), "task", quoted(self.value("name")), " vs ".join(sides)]
        parts += [self.value("difficulty"), self.value("words"), words, self.value("tiebreak")]
        return [*extras, " ".join(filter(None, parts))]
