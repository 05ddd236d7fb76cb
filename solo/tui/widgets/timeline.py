"""The tape of a rerun, with a notch at each scene."""

from collections.abc import Callable, Sequence

from textual import events

from solo.tui.ink import Lines, ink, joined, spread
from solo.tui.widgets.canvas import Canvas


class Timeline(Canvas):
    def __init__(self, frames: int, scenes: Sequence[int], seek: Callable[[int], None]) -> None:
        super().__init__()
        self._last, self._scenes, self._seek = frames - 1, scenes, seek
        self._frame, self._state = 0, ink()

    def show(self, frame: int, playing: bool, speed: float, commentary: bool) -> None:
        state = (" ▶ PLAY " if playing else " ■ PAUSED ", "bold $background on $primary")
        extra = ("director's commentary" * commentary, "italic $secondary")
        self._frame, self._state = frame, joined((state, f"{speed:g}×", extra), "  ")
        self.refresh()

    def draw(self, width: int, height: int) -> Lines:
        def cell(frame: int) -> int:
            return frame * (width - 1) // max(1, self._last)

        head, notches = cell(self._frame), set(map(cell, self._scenes))
        played = "".join("┿" if x in notches else "━" for x in range(head))
        to_come = "".join("┼" if x in notches else "─" for x in range(head + 1, width))
        count = (f"move {self._frame} of {self._last}", "$muted")
        tape = ink((played, "$primary"), ("●", "bold $accent"), (to_come, "$faint"))
        return [tape, spread(self._state, count, width)]

    def on_click(self, event: events.Click) -> None:
        self._seek(min(self._last, round(event.x * self._last / max(1, self.size.width - 1))))
