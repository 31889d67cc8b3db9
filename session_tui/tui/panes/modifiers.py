"""The Modifiers pane. It and the prompt are two views of one draft."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.binding import Binding

from session_tui.campaign import reports
from session_tui.client import Client, Preview
from session_tui.client.draft import PARTY, Draft, best_skill
from session_tui.common.prose import Line, Tone
from session_tui.common.refusal import Unfinished
from session_tui.tui.panes.controls import SECRET, SKILL, WHO, Control, controls, scene_line
from session_tui.tui.panes.working import summary, working
from session_tui.tui.typesetting import clipped, fitted, spread, width_of, wrapped
from session_tui.tui.widgets.canvas import Propose, Run, Tap, gutter
from session_tui.tui.widgets.listing import Listing

_LEAST_FOR_SUM = 6
_LEAST_FOR_CONTROLS = 4
_LEAST_FOR_BOXES = 12
_LEAST_WITH_BANDS = 8
"""With fewer rows than this, boxes that are not ticked give way to the bands of the odds."""


def _box(control: Control) -> str:
    return "[x]" if control.word else "[∞]" if control.scene else "[ ]"


class ModifiersPane(Listing[Control]):
    """The builder: a check's sum and odds, and with the focus a control for each of its words."""

    BINDINGS = [
        Binding("enter", "roll", "roll", show=False, tooltip="Roll"),
        Binding("space", "choose", "pick", show=False, tooltip="Tick the box, or pick from a list"),
        Binding(
            "s", "keep(True)", "scene", show=False, tooltip="Keep for the scene, or drop it again"
        ),
        Binding("right", "step(1)", "step", show=False, tooltip="Step up"),
        Binding("left", "step(-1)", "Step down", show=False),
        Binding("w", "keep(False)", "Keep for the scene, for this character alone", show=False),
    ]

    def __init__(self, client: Client, line: Callable[[], str]) -> None:
        """`line` reads the prompt, which holds the one true draft."""
        super().__init__("Modifiers", id="modifiers")
        self.client = client
        self._line = line
        self._preview: Preview | None = None
        self._meaning: object = None

    def _draft(self) -> Draft:
        return Draft(self.client, self._line())

    def show(self, preview: Preview | None) -> None:
        """`preview` is that of the prompt's line. Until that is whole, the draft stands in."""
        draft = self._draft()
        building = draft.editable and draft.who is not None
        # Most keys only spell out a word that was understood already.
        has_odds = bool(preview and preview.odds)
        command = preview.reading.command if preview and has_odds else None
        meaning = (self.client.view, draft.meaning, command) if building else None
        if meaning and meaning == self._meaning:
            return
        self._meaning = meaning
        self.items = list(controls(self.client, draft)) if building else []
        if building and not has_odds:
            preview = self.client.preview(draft.line(tidy=True))
        self._preview = preview
        if not self.has_focus:
            slots = [control.slot for control in self.items]
            latest = next((slot for slot in reversed(draft.terms) if slot in slots), WHO)
            self.cursor = slots.index(latest) if slots else 0
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self.items and not self.has_focus:
            self.highlighted = ()
            return [gutter(row) for row in self._compact(width - 2, height)]
        sums = self._sums(width - 2, height - (_LEAST_FOR_CONTROLS + 1 if self.items else 0))
        if not self.items:
            self.highlighted = ()
            return [gutter(row) for row in sums or self._about(width - 2)]
        lower = max(len(sums), min(_LEAST_FOR_SUM, height // 3)) + 1
        room = min(len(self.items), max(height - lower, _LEAST_FOR_CONTROLS))
        upper = self.window(width, max(0, room))
        rule = self._rule(width - 2, named=bool(self.top) or room < 2)
        return [*upper, rule, *map(gutter, sums)]

    def _compact(self, width: int, height: int) -> list[Line]:
        who, skill = (control.shown for control in self.items[:2])
        head = clipped([(who, "strong"), (f" · {skill}", "")], width)
        preview = self._preview
        if not preview or len(preview.odds) != 1:
            return [head, *self._sums(width, height - 1)]
        view, (roll,) = preview.view, preview.odds
        applies: Line = [
            (f"{each}  ", "star") for each in reports.conditions(view, roll.attempt.who)
        ]
        boxes = [control for control in self.items if control.choices is None]
        ticked = [control for control in boxes if control.word or control.scene]
        applies += [(f"{_box(each)} {each.label}  ", "accent") for each in ticked]
        is_crowded = roll.odds.bands and not applies and height < _LEAST_WITH_BANDS
        if (room := width - width_of(applies)) > _LEAST_FOR_BOXES and not is_crowded:
            free = "  ".join(f"[ ] {each.label}" for each in boxes if each not in ticked)
            applies += clipped([(free, "dim")], room)
        return [head, *summary(view, roll, applies, width, height - 1)]

    def _rule(self, width: int, *, named: bool) -> Line:
        """It says whose sum this is, where the rows that would have are out of sight."""
        more = f" {self.more.removesuffix(' more') if named else self.more}".rstrip()
        whose = " · ".join(control.shown for control in self.items[:2]) + " " if named else ""
        room = width - len(more)
        return [(f" {fitted(whose + '┄' * (room - cell_len(whose)), room)}{more}", "dim")]

    def _sums(self, width: int, room: int) -> list[Line]:
        if (preview := self._preview) is None:
            return []
        if self.items and preview.refusal and not preview.odds:
            tone: Tone = "dim" if isinstance(preview.refusal, Unfinished) else "bad"
            return wrapped([(str(preview.refusal), tone)], width)
        if self.items and not preview.odds and self.client.view.calls_of(self.client.seat.who):
            return wrapped([("Blind: the referee has its terms.", "dim")], width)
        return working(preview, width, room)

    def _about(self, width: int) -> list[Line]:
        lines: list[Line] = [
            [("Once there is a character, build a check here and see its odds.", "dim")]
        ]
        if self._preview and (verb := self._preview.reading.verb):
            lines = [[(verb.name, "strong"), (f" {verb.usage}", "")], [(verb.help, "dim")]]
            if example := self.client.rules.tables.examples.get(verb.name):
                lines += [[], [(example, "accent")]]
        return [row for line in lines for row in wrapped(line, width)]

    def row(self, item: Control, width: int) -> Line:
        tone: Tone = (
            "accent" if item.scene else "" if item.word or item.slot in (WHO, SKILL) else "dim"
        )
        lasts = "scene " if item.scene and not item.word else ""
        if item.choices is None:
            box = _box(item)
            return spread(
                [(f"{box} {item.label}", tone)], [(f"{lasts}{item.shown}".strip(), tone)], width
            )
        shown = f"∞ scene {item.scene.value}".strip() if item.scene and lasts else item.shown
        label = item.label[0].upper() + item.label[1:]
        value = clipped([(shown, tone)], max(4, width - len(label) - 5))
        return [(f"{label.ljust(width - width_of(value) - 4)}‹ ", tone), *value, (" ›", tone)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "keep" or self.client.seat.referee

    def tapped(self, tap: Tap) -> None:
        """A click on the compact pane only opens it, since no control was under the pointer."""
        if not tap.gave_focus:
            super().tapped(tap)

    def clicked(self, x: int, chain: int) -> None:
        control, width = self.current, self.size.width - 2
        if control and control.choices is not None:
            arrow = "".join(text for text, _ in self.row(control, width)).rindex("‹")
            if x >= width - 2 or abs(x - arrow) <= 1:
                self.action_step(1 if x >= width - 2 else -1)
                return
        self.action_choose()

    def action_roll(self) -> None:
        if line := (self._draft().line() if self.items else self._line()).strip():
            self.post_message(Run(line, is_draft=True))

    def _choices(self, control: Control, draft: Draft) -> tuple[dict[str, str], str]:
        """Those of a control, and the one that holds now."""
        view, who = self.client.view, draft.who
        assert who
        if control.slot == WHO:
            cast = view.cast if view.referee else [who]
            everyone = {PARTY: "the party"} if view.referee and view.party[1:] else {}
            names = {str(each.id): each.name for each in cast}
            return names | everyone, PARTY if draft.party else str(who.id)
        if control.slot == SKILL:
            sheets = view.rules.sheets
            held = {skill: f"{skill}-{level}" for skill, level in who.skills.items()}
            scores = {score: score.title() for score in sheets.characteristics}
            rest = {skill: skill for skill in sorted(sheets.listed.values()) if skill not in held}
            return {**held, **scores, **rest}, draft.skill
        return control.choices or {}, control.word

    def action_step(self, by: int) -> None:
        if not (control := self.current):
            return
        if control.choices is None:
            self._put(control, control.ticks if by > 0 else "")
            return
        choices, now = self._choices(control, self._draft())
        words = list(choices)
        at = words.index(now if now in words else "" if "" in words else words[0]) + by
        self._put(
            control,
            words[at % len(words) if control.slot == WHO else max(0, min(at, len(words) - 1))],
        )

    def action_choose(self) -> None:
        from session_tui.tui.dialogs.picker import Picker

        if not (control := self.current):
            return
        if control.scene and not control.word and control.choices is None:
            self.action_keep(for_all=True)
        elif control.choices is None or (control.ticks and control.word in ("", control.ticks)):
            self._put(control, "" if control.word else control.ticks)
        else:
            choices, now = self._choices(control, self._draft())
            picker = Picker(control.label, {shown: word for word, shown in choices.items()}, now)
            picker.open(self.app, lambda word: self._put(control, word))

    def _put(self, control: Control, word: str) -> None:
        draft = self._draft()
        if word.endswith("="):
            self.post_message(Propose(draft.line_ending_in(control.slot, word)))
            return
        if control.slot == WHO:
            self._change_roller(draft, word)
        elif control.slot == SKILL:
            draft.skill = word
        elif control.slot == SECRET:
            draft.secret = bool(word)
        else:
            draft.put(control.slot, word)
        self.post_message(Propose(draft.line(), focus=False))

    def _change_roller(self, draft: Draft, word: str) -> None:
        """A skill that was only a stand-in follows the character."""
        draft.party = word == PARTY
        if not draft.party and (who := self.client.view.state.characters.get(int(word))):
            if draft.who and draft.skill == best_skill(self.client, draft.who) and who.flat is None:
                draft.skill = (
                    draft.skill if draft.skill in who.skills else best_skill(self.client, who)
                )
            draft.who = who

    def action_keep(self, for_all: bool) -> None:
        control, draft = self.current, self._draft()
        if control and control.lasting and (line := scene_line(control, draft, for_all=for_all)):
            self._put(control, "")
            self.post_message(Run(line, aim=lambda view: view.state.scene))
