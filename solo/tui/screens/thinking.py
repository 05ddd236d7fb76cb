"""The side of the case board where a sentence is filled in, with the notebook beside it."""

import re
from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from solo.commands.controller import Controller, Reply
from solo.engine.offers import Filling
from solo.engine.view import Entry
from solo.present.options import Option, Step
from solo.text import slug
from solo.tui.ink import BLANK, Lines, ink, wrap
from solo.tui.screens.base import Page
from solo.tui.widgets import meters
from solo.tui.widgets.canvas import Banner, Keys, Panel
from solo.tui.widgets.casework import chart_lines, entry_lines, tried_lines
from solo.tui.widgets.command import CommandLine
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.picker import Picker, Row

_PLURALS = {"person": "People", "place": "Places", "time": "Times", "thing": "Things"}
_SIDES = ("words", "notebook", "chart")
_TRIED_SHOWN = 2


class Thinking(Page):
    """It stays up while the open menu fills a sentence, and hands the last reply to `done`."""

    AUTO_FOCUS = "CommandLine"

    def __init__(self, controller: Controller, done: Callable[[Reply], object]) -> None:
        super().__init__()
        self._controller, self._done = controller, done
        self._words = Picker(id="words", empty="You have not met that word.")
        self._words.can_focus = False
        self._line = CommandLine(list, self._steer)
        self._pages, self._top = Pages(key="Space"), Panel(id="sentence")
        self._options: list[Option] = []
        self._side, self._word = _SIDES[0], ""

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
            self._side = _SIDES[0]
        self._redraw()

    def on_picker_pointed(self) -> None:
        if self._side == _SIDES[0] and self._pointed() != self._word:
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

    def action_leave(self) -> None:
        if self._line.value:
            self._line.value = ""
        elif back := self._controller.menu.back:
            self._take(back)

    def _enter(self) -> None:
        if self._words.index is not None:
            self._take(self._options[self._words.index])
        elif step := self._controller.word_meant(self._line.value):
            self._step(step)

    def _take(self, option: Option) -> None:
        self._step(option.step)

    def _step(self, step: Step) -> None:
        if not self.is_active:
            return
        reply = self._controller.take(step)
        if reply.events or reply.error or not self._controller.menu.filling:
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
        """The words that have a word starting as each typed one does, the nearest first."""
        typed, options = slug(self._line.value), self._controller.menu.options

        def fits(option: Option) -> bool:
            words = slug(option.label).split("-")
            return all(any(word.startswith(part) for word in words) for part in typed.split("-"))

        if not typed:
            return options
        found = (option for option in options[:-1] if fits(option))
        names = {option.id: slug(option.label).removeprefix("the-") for option in options}
        return sorted(
            found, key=lambda o: (names[o.id] != typed, not names[o.id].startswith(typed))
        )

    def _redraw(self) -> None:
        if not (filling := self._controller.menu.filling):
            return
        kinds = filling.frame.kinds[len(filling.words) :]
        self._options, group = self._matching(), _PLURALS[kinds[0]] if kinds else "Sure?"
        self._line.placeholder = " Type a word" if kinds else ""
        back = self._controller.menu.back
        rows = (
            Row(ink((o.label, "$muted" if o == back else "")), group=group) for o in self._options
        )
        self._words.show(rows)
        self._top.show(partial(self._sentence, filling))
        self._dress()
        self._read()

    def _dress(self) -> None:
        choosing = self._side == _SIDES[0]
        self.set_class(not choosing, "-reading")
        charted = self._side == "notebook" and self._controller.view.chart.placings
        onward = "notebook alone" if choosing else "chart" if charted else "words"
        self.query_one(Keys).show(
            *([("Enter", "choose", "enter")] if choosing else []),
            ("Tab", onward, "tab"),
            ("Esc", "back", "escape"),
            ("Space", "read on", "pagedown"),
            ("PgUp", "look back", "pageup"),
        )

    def _pointed(self) -> str:
        index = self._words.index
        return self._options[index].label if index is not None and self._options[index].pick else ""

    def _read(self) -> None:
        """The whole notebook, with the entries that speak of the word under the pointer first."""
        view, self._word = self._controller.view, self._pointed()
        if self._side == "chart":
            self._pages.show(partial(chart_lines, view))
            return
        named = any(person.name == self._word for person in view.people)
        bare = re.sub(r"(?i)^(the|an?) ", "", self._word)
        forms = [word for word in bare.split() if word[0].isupper()] if named else []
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
        entries.sort(key=lambda e: not mention.search(e.name + e.text))
        self._pages.show(*(partial(block, entry) for entry in entries))

    def _sentence(self, filling: Filling, width: int) -> Lines:
        frame, pieces = filling.frame, list[Content]()
        words = frame.fitted(filling.words)
        for index, (piece, kind) in enumerate(zip(frame.pieces, frame.kinds, strict=False)):
            style = "bold $background on $primary" if index == len(words) else "$muted"
            blank = (words[index], "bold $primary") if index < len(words) else (f"[{kind}]", style)
            pieces.append(ink(piece, blank))
        asked = [q for q in self._controller.view.questions if q.text == filling.question]
        return [
            *wrap((filling.question, "bold $accent"), width),
            *wrap(ink(*pieces, frame.pieces[-1]), width),
            *(line for question in asked for line in tried_lines(question, width)[:_TRIED_SHOWN]),
        ]
