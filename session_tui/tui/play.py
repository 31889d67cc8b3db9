"""The table as it is played: four panes and the prompt."""

from collections.abc import Sequence
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from session_tui.campaign.view import View
from session_tui.client import Answer, Client, is_command
from session_tui.client.hosting import connected
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, quoted
from session_tui.tui import app_commands, notices, unseen
from session_tui.tui.base_screen import BaseScreen
from session_tui.tui.faults import surviving
from session_tui.tui.hints import hint
from session_tui.tui.panes.log import LogPane
from session_tui.tui.panes.modifiers import ModifiersPane
from session_tui.tui.panes.party import PartyPane
from session_tui.tui.panes.tasks import TasksPane
from session_tui.tui.watcher import Watcher
from session_tui.tui.widgets.bars import KeyBar
from session_tui.tui.widgets.canvas import Propose, Run
from session_tui.tui.widgets.message_line import MessageLine
from session_tui.tui.widgets.prompt import Prompt


class PlayScreen(BaseScreen):
    """Runs the lines that the prompt, the keys and the panes give, and shows what came of them."""

    message: MessageLine
    AUTO_FOCUS = "#prompt"
    BINDINGS = [
        Binding("ctrl+n", "round", "round", tooltip="Roll the next round", priority=True),
        Binding("ctrl+r", "again", "again", tooltip="Make the same roll again", priority=True),
        Binding("ctrl+z", "line('undo')", "undo", tooltip="Undo", priority=True),
        Binding("ctrl+y", "line('redo')", "redo", tooltip="Redo", priority=True, id="redo"),
        Binding("ctrl+t", "new_task", "task", tooltip="Start a task or a race", priority=True),
        Binding("ctrl+o", "new_character", tooltip="Add a character", show=False, priority=True),
        Binding("f1", "line('help')", "help", tooltip="Keys, commands and rules"),
        Binding("f2", "zoom", "zoom", tooltip="Zoom a pane, or back", id="zoom"),
        Binding("f3", "line('review')", "review", tooltip="Review past sessions"),
        Binding(
            "f4", "look_as_player", tooltip="See the table as a player does, or back", show=False
        ),
        Binding("escape", "to_prompt", "Back to the prompt", show=False),
        Binding("ctrl+c", "clear", "Clear the prompt", show=False, priority=True),
        Binding("pageup", "scroll_log(-1)", "Scroll the log", show=False),
        Binding("pagedown", "scroll_log(1)", "Scroll the log back", show=False),
    ]

    class Outdated(Message):
        """Another process has changed the campaign."""

    def __init__(self, client: Client, *, confined: bool = False, looking: bool = False) -> None:
        """`looking` is the referee seeing through a player's eyes, without acting."""
        super().__init__(client, confined=confined)
        self.looking = looking
        if confined and not client.seat.referee:
            client.limit_pace()
        self.message = MessageLine(client, looking=looking)
        self.prompt = Prompt(client, self._show_draft)
        self.party, self.tasks = PartyPane(client), TasksPane(client)
        self.modifiers = ModifiersPane(client, lambda: self.prompt.value)
        self.log_pane = LogPane(client.log, corrects=client.seat.referee)
        self._watcher = Watcher(client, lambda: self.post_message(self.Outdated()))
        self._shown_up_to = client.log.last
        self._unseen = unseen.UnseenChanges(client.view)

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal(id="panes"):
            yield Vertical(self.party, self.modifiers, classes="column left")
            yield Vertical(self.tasks, self.log_pane, classes="column")
        yield self.prompt
        yield self.message
        yield KeyBar()

    @property
    def focus_chain(self) -> list[Widget]:
        """Tab goes from the prompt to the builder first, since both edit the same line."""
        order = [self.prompt, self.modifiers, self.tasks, self.party, self.log_pane]
        return sorted(super().focus_chain, key=order.index)

    def on_mount(self) -> None:
        self._watcher.start()
        with surviving(self):
            self.log_pane.epilogue = list(notices.previously(self.client))
        self._show_table()
        self._show_draft()

    def on_screen_resume(self) -> None:
        self._unseen.notice(self.client.view)

    def on_unmount(self) -> None:
        self._watcher.stop()

    def fit_panes(self) -> None:
        self.fit(self.party, len(self.party.items) or 4, 0.36)
        self.fit(self.tasks, len(self.tasks.items) or 4, 0.55)

    def _show_table(self) -> None:
        view = self.client.view
        self.status.show(self.client.folder.name, view, self._seat())
        for pane in (self.party, self.tasks):
            with surviving(self):
                pane.show(view)
        self.log_pane.redraw()
        self.fit_panes()
        while self.client.history.warnings:
            warning = self.client.history.warnings.pop()
            if view.referee:
                self.notify(warning, severity="warning", markup=False, timeout=20)

    def _seat(self) -> Line:
        if not (seat := self.client.seat).referee:
            return [(f"{seat.name}'s {'view' if self.looking else 'seat'} · ", "accent")]
        users = connected(self.client.folder)
        return [(f"● {clean(' '.join(users))} · ", "good")] if users else []

    def _show_draft(self, *, quietly: bool = False) -> None:
        """Brings the builder, and unless `quietly` the hint, into line with the prompt."""
        line = self.prompt.value
        preview = self.client.preview(line) if line.strip() else None
        self.modifiers.show(preview)
        text, mistake = hint(self.client, line, preview) if preview else (None, "")
        self.prompt.underline(mistake)
        if not quietly:
            self.message.hint(text)

    @on(Propose)
    def _proposed(self, message: Propose) -> None:
        self.prompt.put(message.line)
        if message.focus:
            self.prompt.focus()

    @on(Input.Submitted)
    def _entered(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.perform([event.value], typed=True)

    @on(Run)
    def _asked(self, message: Run) -> None:
        self.perform(message.lines, typed=message.is_draft, aim=message.aim)

    @on(Prompt.Pasted)
    def _pasted(self, message: Prompt.Pasted) -> None:
        app_commands.paste(self, message.text, self.report)

    def perform(
        self, lines: Sequence[str], *, typed: bool = False, aim: unseen.Aim | None = None
    ) -> None:
        """Runs lines as one step. A typed line leaves the prompt only if it was accepted."""
        try:
            if len(lines) == 1 and (command := app_commands.find(self, lines[0], self.report)):
                self._accepted(lines[0], typed=typed)
                command()
                return
            if self.looking:
                raise Refusal("This is only a view. F4 goes back to the referee's seat.")
            answer = self._run(lines, aim)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        self._accepted(lines[0], typed=typed)
        echo = f"{sum(map(is_command, lines))} lines, as one step" if lines[1:] else lines[0]
        self.report(answer, "" if typed else echo)

    def _run(self, lines: Sequence[str], aim: unseen.Aim | None) -> Answer:
        check = partial(self._unseen.check, aim=aim)
        if len(lines) == 1:
            return self.client.run(lines[0], check)
        answers = self.client.run_block(lines, check) or [Answer()]
        return answers[-1]._replace(said=[line for answer in answers for line in answer.said])

    def _accepted(self, line: str, *, typed: bool) -> None:
        if typed:
            self.prompt.remember(line)
            self.prompt.clear()

    def refuse(self, refusal: Refusal) -> None:
        self._show_latest()
        self.message.refusal(str(refusal))
        if refusal.choices:
            app_commands.offer_choices(self, refusal)

    def report(self, answer: Answer, echo: str = "") -> None:
        self._unseen.accept(self.client.view)
        self.log_pane.cursor = None
        headline = self._show_latest()
        self.tasks.bring_into_sight(answer.subject)
        if not self.message.fits(answer.said) or "password" in answer.fields:
            app_commands.show_answer(self, answer)
            answer = Answer()
        in_sight = self.log_pane.display
        self.message.answer(answer._replace(told=()) if in_sight else answer, headline, echo)

    def _show_latest(self) -> Line | None:
        """Shows what has happened since the last look. Gives its headline, if it has one."""
        log = self.client.log
        fresh = list(log.records(range(max(self._shown_up_to, log.last - 50) + 1, log.last + 1)))
        self._shown_up_to = log.last
        if fresh:
            self.log_pane.epilogue = []
        if self.is_active:
            self._unseen.notice(self.client.view)
        self._show_table()
        with surviving(self):
            self._show_draft(quietly=True)
        return notices.correction(fresh, self.client) or notices.headline(fresh, self.client.view)

    @on(Outdated)
    def _outdated(self) -> None:
        """After a failure the watcher rests for a second, or it would report again at once."""
        with surviving(self):
            try:
                self._show_changes()
                self._watcher.handled.set()
                return
            except Refusal as refusal:
                self.message.refusal(str(refusal))
        self.set_timer(1, self._watcher.handled.set)

    def _show_changes(self) -> None:
        before = self._as_shown()
        self.client.catch_up()
        if headline := self._show_latest():
            self.message.announce(headline)
        elif before != self._as_shown() and not self.prompt.value:
            self.message.hint()
        elif before[-1] != self._as_shown()[-1]:
            self._show_draft()

    def _as_shown(self) -> tuple[object, ...]:
        return self.client.view.state, self.client.rules, str(self.client.rules_mistake)

    def on_key(self, event: events.Key) -> None:
        """Typing in a pane goes on in the prompt, unless the pane has a use for the key."""
        if event.is_printable and event.character and event.key not in self.active_bindings:
            self.set_focus(self.prompt)
            self.prompt.insert_text_at_cursor(event.character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "look_as_player":
            return self.client.seat.referee or self.looking
        referees = action in ("new_task", "new_character") or parameters in (("undo",), ("redo",))
        return self.client.seat.referee or not referees

    def action_line(self, line: str) -> None:
        self.perform([line])

    def action_round(self) -> None:
        seat = self.client.seat

        def own_turn(view: View) -> object:
            return [(task.id, task.round) for task in view.awaiting(seat.who)[:1]]

        if seat.referee:
            self.perform(["round"], aim=unseen.due_rounds)
        elif tasks := self.client.view.awaiting(seat.who):
            self.perform([f"round {quoted(tasks[0].name)} {quoted(seat.name)}"], aim=own_turn)
        else:
            self.message.show([("No task is waiting for your roll.", "dim")])

    def action_again(self) -> None:
        try:
            self.perform([self.client.spell(self.client.recent.again())])
        except Refusal as refusal:
            self.refuse(refusal)

    def action_new_task(self) -> None:
        from session_tui.tui.dialogs.new_task_form import NewTaskForm

        self.app.push_screen(NewTaskForm(self, self.client))

    def action_new_character(self) -> None:
        self.party.action_add()

    def action_look_as_player(self) -> None:
        if self.looking:
            self.app.pop_screen()
        elif self.client.view.party:
            app_commands.choose_player(self, self._look_as)
        else:
            self.refuse(Refusal("The party is empty, so no player has a view."))

    def _look_as(self, who: int) -> None:
        try:
            client = Client(self.client.folder)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        client.sit(who)
        self.app.push_screen(PlayScreen(client, confined=True, looking=True))

    def action_to_prompt(self) -> None:
        self.prompt.focus()

    def action_clear(self) -> None:
        self.prompt.start_afresh()
        self.prompt.focus()

    def action_scroll_log(self, by: int) -> None:
        self.log_pane.action_page(by)
