"""A saved game, played back like a tape."""

from collections.abc import Iterable
from itertools import chain
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget

from solo.commands.controller import Controller
from solo.engine.events import Event, Throw
from solo.engine.view import View
from solo.saves.tape import Tape
from solo.session.session import Session
from solo.tui.screens.dialogs import confirm
from solo.tui.screens.game import GameScreen
from solo.tui.screens.reader import reporting
from solo.tui.screens.stage import Stage
from solo.tui.widgets.canvas import Keys
from solo.tui.widgets.side import last_throw, set_stage
from solo.tui.widgets.timeline import Timeline

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
WORDS_A_SECOND = 5


class Rerun(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "play"),
        Binding("right", "step(1)"),
        Binding("left", "step(-1)"),
        Binding("down", "scene(1)"),
        Binding("up", "scene(-1)"),
        Binding("home", "seek(0)"),
        Binding("end", "seek(-1)"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus", "speed(-1)"),
        Binding("c,C", "commentary"),
        Binding("n,N", "secret"),
        Binding("t,T", "take_over"),
        Binding("enter", "freeze"),
    ]

    def __init__(self, tape: Tape) -> None:
        super().__init__("PgDn")
        self.tape, self.frame = tape, 0
        self.playing, self.commentary = True, False
        self._speed = SPEEDS.index(1)
        self._view = tape.view(0)
        self._throw: Throw | None = None
        self._timer: Timer | None = None
        self._timeline = Timeline(len(tape), [frame for frame, _ in tape.scenes], self.action_seek)
        # The frame of each secret. An unfinished game gives up none.
        self._secrets = [
            frame for frame in range(len(tape)) for e in tape.events(frame, True) if e.secret
        ]

    @property
    def view(self) -> View:
        return self._view

    def controls(self) -> Iterable[Widget]:
        yield self._timeline

    def on_mount(self) -> None:
        self._cue(0)

    def on_resize(self) -> None:
        self._redraw()

    def on_screen_suspend(self) -> None:
        self.playing = False
        self._redraw()

    def action_play(self) -> None:
        self.playing = not self.playing
        if self.playing and self.frame == len(self.tape) - 1:
            self._cue(0)
        self._redraw()

    def action_step(self, by: int) -> None:
        self.action_seek(self._next(by))

    def action_scene(self, by: int) -> None:
        starts = [0, *(frame for frame, _ in self.tape.scenes), len(self.tape) - 1]
        ahead = (frame for frame in starts[::by] if (frame - self.frame) * by > 0)
        self.action_seek(next(ahead, self.frame))

    def action_seek(self, frame: int) -> None:
        self.playing = False
        self._cue(frame % len(self.tape))

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + by))
        self._redraw()

    def action_commentary(self) -> None:
        if self.tape.finished:
            self.commentary = not self.commentary
            self._cue(self.frame)
        else:
            self.solo.warn("The commentary would spoil this game. Finish it first.")

    def action_secret(self) -> None:
        """On to the next move that has a secret, or round to the first."""
        if not self.commentary:
            self.action_commentary()
        if self._secrets:
            self.playing = False
            ahead = (frame for frame in self._secrets if frame > self.frame)
            self._cue(next(ahead, self._secrets[0]), at_secret=True)

    def action_take_over(self) -> None:
        question = f"Take over after move {self.frame}? The original stays as it is."
        confirm(self.app, question, "Take over, as a new game", "Keep watching", self._take_over)

    def _take_over(self) -> None:
        with reporting(self, "You cannot take over"):
            session = Session.take_over(self.tape.info.path, self.frame)
            self.app.switch_screen(GameScreen(Controller(session)))

    def _events(self, frame: int) -> list[Event]:
        return self.tape.events(frame, self.commentary)

    def _next(self, by: int) -> int:
        """The nearest frame with something to see."""
        last = len(self.tape) - 1
        frames = range(self.frame + by, last if by > 0 else 0, by)
        return next(filter(self._events, frames), last if by > 0 else 0)

    def _cue(self, frame: int, at_secret: bool = False) -> None:
        told = list(chain.from_iterable(map(self._events, range(frame))))
        fresh = self._events(frame)
        start = next((n for n, event in enumerate(fresh) if event.secret and at_secret), 0)
        self.story.retell(told + fresh[:start], fresh[start:])
        self.frame, self._view = frame, self.tape.view(frame)
        self._throw = last_throw(told + fresh)
        self.playing &= frame < len(self.tape) - 1 or frame == 0
        self._redraw()

    def _advance(self) -> None:
        if self.story.unread:
            self.story.turn(1)
            self._redraw()
        else:
            self.playing &= self.frame < len(self.tape) - 1
            self._cue(self._next(1))

    def _redraw(self) -> None:
        set_stage(self, self._view, self._throw)
        speed = SPEEDS[self._speed]
        self._timeline.show(
            self.frame, self.playing, speed, self._secrets if self.commentary else None
        )
        self.query_one(Keys).show(
            ("Enter", "freeze frame", "enter")
            if self._view.ending
            else ("Space", "pause" if self.playing else "play", "space"),
            ("←→", "move", "right"),
            ("↑↓", "scene", "down"),
            ("N", "next secret", "n") if self.commentary else ("+-", "speed", "plus"),
            *([("C", "commentary", "c")] if self.tape.finished else []),
            ("T", "take over", "t"),
            ("Esc", "back", "escape"),
            ("Tab", "case board", "f2"),
            ("F4", "hero", "f4"),
        )
        if self._timer:
            self._timer.stop()
        if self.playing:
            words = sum(len(event.text.split()) for event in self._events(self.frame))
            page = min(words, self.app.size.height * 4)
            self._timer = self.set_timer((1 + page / WORDS_A_SECOND) / speed, self._advance)
