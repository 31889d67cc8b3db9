"""Playing: running the lines that the prompt, the keys and the panes give."""

from collections.abc import Sequence
from functools import partial

from textual import events, on
from textual.binding import Binding
from textual.widgets import Input

from session_tui.campaign.view import View
from session_tui.client import Answer, Client, is_command
from session_tui.common.refusal import Refusal
from session_tui.tui import app_commands, unseen
from session_tui.tui.base_screen import MEMORY_KEYS
from session_tui.tui.next_step import Step, next_step, own_turn
from session_tui.tui.table_screen import TableScreen
from session_tui.tui.widgets.canvas import Propose, Run
from session_tui.tui.widgets.prompt import Prompt

_STEPS = {
    "round": ("round", "Roll the next round"),
    "task": ("round", "Roll the task that waits"),
    "turn": ("next turn", "Pass the turn on"),
    "call": ("roll", "Make the roll that the referee asks for"),
    "wait": ("", "Make the roll that is asked of you, or roll your task"),
}


class PlayScreen(TableScreen):
    """Has the keys that work anywhere, runs each line, and shows what came of it."""

    BINDINGS = [
        *(
            Binding(
                "ctrl+n", f"step('{kind}')", word, show=bool(word), tooltip=tooltip, priority=True
            )
            for kind, (word, tooltip) in _STEPS.items()
        ),
        Binding(
            "ctrl+r", "again", "again", tooltip="Make the same roll or attack again", priority=True
        ),
        Binding("ctrl+z", "line('undo')", "undo", tooltip="Undo", priority=True),
        Binding("ctrl+y", "line('redo')", "redo", tooltip="Redo", priority=True, id="redo"),
        Binding("ctrl+t", "new_task", "task", tooltip="Start a task or a race", priority=True),
        Binding(
            "ctrl+t", "end_turn", show=False, tooltip="End your turn in a fight", priority=True
        ),
        Binding("ctrl+o", "new_character", tooltip="Add a character", show=False, priority=True),
        *MEMORY_KEYS,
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

    @on(Propose)
    def _proposed(self, message: Propose) -> None:
        self.prompt.put(message.line)
        if message.focus:
            self.prompt.focus()

    @on(Input.Submitted)
    def _entered(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.perform([event.value], typed=True)
        elif self.looking:
            self.action_look_as_player()
        else:
            self.alerts.put_whispers_away()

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
                raise Refusal("This is only a view. F4, or Enter alone, goes back to your seat.")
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
        headline = self._show_latest(own=True)
        self.tasks.bring_into_sight(answer.subject)
        if answer.fields.get("invitations"):
            app_commands.show_invitations(self, answer)
            answer = Answer()
        elif not self.message.fits(answer.said):
            app_commands.show_answer(self, answer)
            answer = Answer()
        in_sight = self.log_pane.display
        self.message.answer(answer._replace(told=()) if in_sight else answer, headline, echo)

    def on_key(self, event: events.Key) -> None:
        """Typing in a pane goes on in the prompt, unless the pane has a use for the key."""
        if event.is_printable and event.character and event.key not in self.active_bindings:
            self.set_focus(self.prompt)
            self.prompt.insert_text_at_cursor(event.character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return parameters == (next_step(self.client.view, self.client.seat.who).kind,)
        if action == "end_turn":
            return not self.client.seat.referee
        if action == "look_as_player":
            return self.client.seat.referee or self.looking
        referees = action in ("new_task", "new_character") or parameters in (("undo",), ("redo",))
        return self.client.seat.referee or not referees

    def action_line(self, line: str) -> None:
        self.perform([line])

    def action_step(self, kind: str) -> None:
        """Each kind of step has a binding, so that the key bar and F1 name the one in force."""
        step = next_step(self.client.view, who := self.client.seat.who)

        def aim(view: View) -> Step:
            """A key that comes as a call does, with nothing else waiting, can only be for it."""
            there = next_step(view, who)
            return step if (there.kind, step.kind) == ("wait", "call") else there

        if step.line:
            self.perform([step.line], aim=aim)
        else:
            self.message.show([("No roll is waiting for you.", "dim")])

    def action_end_turn(self) -> None:
        self.perform(["next"], aim=partial(own_turn, who=self.client.seat.who))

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
