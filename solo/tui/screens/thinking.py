"""The side of the case board where a word or an entry is chosen, with the notebook beside it."""

import re
from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from solo.commands.controller import Controller, Reply
from solo.commands.standing import standing_command
from solo.engine.offers import Filling
from solo.engine.view import Entry, View
from solo.present.narrowing import IN_THE_NOTE, narrowed, numbered
from solo.present.options import Option, Step
from solo.tui.ink import BLANK, Lines, ink, wrap
from solo.tui.screens.base import Page
from solo.tui.widgets import meters
from solo.tui.widgets.canvas import Banner, Keys, Panel
from solo.tui.widgets.casework import chart_lines, entry_lines, tried_lines
from solo.tui.widgets.command import CommandLine
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.picker import Picker, Row
from solo.tui.widgets.prompts import alert
from solo.tui.widgets.side import entry_name, entry_sign

_PLURALS = {
    "person": "People",
    "place": "Places",
    "time": "Times",
    "thing": "Things",
    "choice": "Choices",
}
_SIDES = ("words", "notebook", "chart")
_TRIED_SHOWN = 2
_SPEECH = ("┃ ", "$accent")


class Thinking(Page):
    """It stays up while the open menu wants a word or an entry. `done` gets the last reply."""

    AUTO_FOCUS = "CommandLine"

    def __init__(
        self, controller: Controller, done: Callable[[Reply], object], refusal: str = ""
    ) -> None:
        super().__init__()
        self._controller, self._done = controller, done
        self._words = Picker(id="words", empty="Nothing that you know has that word.")
        self._words.can_focus = False
        self._line = CommandLine(list, self._steer)
        self._pages, self._top = Pages(key="Space"), Panel(id="sentence")
        self._options: list[Option] = []
        self._side, self._refusal = _SIDES[0], refusal
        self._reading: Option | None = None

    def compose(self) -> ComposeResult:
        clock = self._controller.view.clock
        yield Banner("The case board", meters.time_left(clock) if clock else "")
        yield self._top
        yield Horizontal(Vertical(self._line, self._words, id="blank"), self._pages)
        yield Keys()

    def on_mount(self) -> None:
        self._redraw()

    def on_input_changed(self) -> None:
        if self._line.value:
            self._side, self._refusal = _SIDES[0], ""
        self._redraw()

    def on_picker_pointed(self) -> None:
        if self._side == _SIDES[0] and self._pointed() != self._reading:
            self._read()

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        self._take(self._options[picked.index])

    def _steer(self, event: events.Key) -> bool:
        key, words = event.key, self._words
        if key in ("tab", "f2"):
            sides = _SIDES if self._controller.view.chart.placings else _SIDES[:2]
            self._turn_to(sides[(sides.index(self._side) + 1) % len(sides)])
        elif key in ("pagedown", "pageup") or (key == "space" and not self._line.value):
            self._pages.turn(-1 if key == "pageup" else 1)
        elif option := self._at_once(key):
            self._take(option)
        elif key not in ("up", "down", "enter", "escape"):
            return False
        elif self._side != _SIDES[0] and key in ("up", "down"):
            self._pages.move(-1 if key == "up" else 1)
        elif self._side != _SIDES[0]:
            self._turn_to(_SIDES[0])
        elif key == "escape":
            self.action_leave()
        elif key == "enter":
            # Keys can outrun the message that redraws the list.
            if self._matching() != self._options:
                self._redraw()
            self._enter()
        elif self._options:
            words.point(((words.index or 0) + (-1 if key == "up" else 1)) % len(self._options))
        return True

    def _at_once(self, key: str) -> Option | None:
        """The entry that a digit takes, in a list so short that no second digit could follow."""
        menu = self._controller.menu
        ready = menu.picks_entry and self._side == _SIDES[0] and not self._line.value
        return numbered(menu, key) if ready and len(menu.options) < 10 else None

    def action_leave(self) -> None:
        if self._line.value:
            self._line.value = ""
        elif back := self._controller.menu.back:
            self._take(back)

    def _enter(self) -> None:
        menu, option = self._controller.menu, self._pointed()
        # "quit" must not offer an entry whose note says "quite".
        command = standing_command(self._line.value, menu, False)
        if option and not (command and option.heading == IN_THE_NOTE):
            self._take(option)
        elif menu.picks_entry:
            self._obey(self._line.take())
        elif step := self._controller.word_meant(self._line.value):
            self._step(step)

    def _obey(self, line: str) -> None:
        """A line that names no entry may be a command."""
        reply = self._controller.type(line)
        if reply.error and not (reply.events or self._controller.asking):
            self._refusal = reply.error
            reply = Reply()
        self._follow(reply)

    def _take(self, option: Option) -> None:
        self._step(option.step)

    def _step(self, step: Step) -> None:
        if self.is_active:
            self._refusal = ""
            self._follow(self._controller.take(step))

    def _follow(self, reply: Reply) -> None:
        if reply != Reply() or not self._controller.menu.is_casework:
            self.solo.leave()
            self._done(reply)
        else:
            self._line.value = ""
            self._redraw()

    def _turn_to(self, side: str) -> None:
        self._side = side
        self._dress()
        self._read()

    def _matching(self) -> list[Option]:
        return narrowed(self._controller.menu, self._controller.view.notebook, self._line.value)

    def _redraw(self) -> None:
        menu = self._controller.menu
        if not menu.is_casework:
            return
        self._options = self._matching()
        if filling := menu.filling:
            kinds = filling.frame.kinds[len(filling.words) :]
            group = _PLURALS[kinds[0]] if kinds else "Sure?"
            self._line.placeholder = " Type a word" if kinds else ""
            rows = [Row(self._label(option), group=group) for option in self._options]
        else:
            self._line.placeholder = " Type to narrow the list"
            rows = [self._entry_row(option) for option in self._options]
        self.set_class(menu.picks_entry, "-entries")
        self.set_class(bool(rows) and rows[0].group == _PLURALS["choice"], "-phrases")
        self._words.show(rows)
        self._top.show(self._question)
        self._dress()
        self._read()

    def _label(self, option: Option) -> Content:
        return ink((option.label, "$muted" if option == self._controller.menu.back else ""))

    def _entry(self, option: Option | None) -> Entry | None:
        notebook = self._controller.view.notebook if option and option.heading else ()
        return next((entry for entry in notebook if option and entry.id == option.pick), None)

    def _entry_row(self, option: Option) -> Row:
        steps = [each.step for each in self._controller.menu.options]
        number = ink((f"{steps.index(option.step) + 1:>{len(str(len(steps)))}} ", "bold $primary"))
        if not (entry := self._entry(option)):
            return Row(self._label(option), lead=number, group="Or")
        risk = ink((f"! {option.risk}" if option.risk else "", "$error"))
        return Row(entry_name(entry), risk, number + entry_sign(entry), option.heading)

    def _dress(self) -> None:
        choosing = self._side == _SIDES[0]
        self.set_class(not choosing, "-reading")
        charted = self._side == "notebook" and self._controller.view.chart.placings
        onward = "notebook alone" if choosing else "chart" if charted else "the list"
        self.query_one(Keys).show(
            *([("Enter", "choose", "enter")] if choosing else []),
            ("Tab", onward, "tab"),
            ("Esc", "back", "escape"),
            ("Space", "read on", "pagedown"),
            ("PgUp", "look back", "pageup"),
        )

    def _pointed(self) -> Option | None:
        return None if self._words.index is None else self._options[self._words.index]

    def _read(self) -> None:
        view, option = self._controller.view, self._pointed()
        self._reading = option
        if self._side == "chart":
            self._pages.show(partial(chart_lines, view))
        elif self._side == "notebook" or self._controller.menu.filling:
            self._read_notebook(option.label if option and option.pick else "")
        elif entry := self._entry(option):
            self._pages.show(partial(_note, entry, view))
        else:
            self._pages.show()

    def _read_notebook(self, word: str) -> None:
        """The whole of it, with the entries that speak of a word first."""
        view = self._controller.view
        named = any(person.name == word for person in view.people)
        bare = re.sub(r"(?i)^(the|an?) ", "", word)
        forms = [part for part in bare.split() if part[0].isupper()] if named else []
        mention = re.compile(
            rf"(?i)\b({'|'.join(map(re.escape, (bare, *forms)))})" if bare else "$^"
        )

        def block(entry: Entry, width: int) -> Lines:
            lines = entry_lines(entry, view, "", width)
            return [
                BLANK,
                *(line.highlight_regex(mention, style="underline $primary") for line in lines),
            ]

        entries = view.notebook[::-1]
        entries.sort(key=lambda e: (e.name != word, not mention.search(e.name + e.text)))
        self._pages.show(*(partial(block, entry) for entry in entries))

    def _question(self, width: int) -> Lines:
        menu = self._controller.menu
        title, *said = (menu.filling.question if menu.filling else menu.prompt).split("\n")
        return [
            *(wrap((menu.echo, "$muted"), width) if menu.echo else ()),
            *wrap((title, "bold $accent"), width),
            *(line for each in said for line in wrap((each, "italic"), width, _SPEECH, _SPEECH)),
            *(self._sentence(menu.filling, width) if menu.filling else ()),
            *alert(self._refusal, "$warning", width),
        ]

    def _sentence(self, filling: Filling, width: int) -> Lines:
        frame, pieces = filling.frame, list[Content]()
        words = frame.fitted(filling.words)
        for index, (piece, kind) in enumerate(zip(frame.pieces, frame.kinds, strict=False)):
            style = "bold $background on $primary" if index == len(words) else "$muted"
            blank = (words[index], "bold $primary") if index < len(words) else (f"[{kind}]", style)
            pieces.append(ink(piece, blank))
        asked = [q for q in self._controller.view.questions if q.text == filling.question]
        return [
            *wrap(ink(*pieces, frame.pieces[-1]), width),
            *(line for question in asked for line in tried_lines(question, width)[:_TRIED_SHOWN]),
        ]


def _note(entry: Entry, view: View, width: int) -> Lines:
    """An entry in full and, under a conclusion, what it was drawn from."""
    lines = entry_lines(entry, view, ", ".join(entry.about), width)
    parts = [each for each in view.notebook if each.id in entry.made_from]
    lines += [BLANK, ink(("Drawn from", "$muted"))] if parts else []
    return lines + [line for e in parts for line in wrap(entry_name(e), width, entry_sign(e))]
