"""The tape of a rerun, with a notch at each scene."""

from collections.abc import Callable, Sequence

from textual import events

from solo.text import counted
from solo.tui.ink import Lines, ink, joined, spread
from solo.tui.widgets.canvas import Canvas


class Timeline(Canvas):
    def __init__(self, frames: int, scenes: Sequence[int], seek: Callable[[int], None]) -> None:
        super().__init__()
        self._last, self._scenes, self._seek = frames - 1, scenes, seek
        self._frame, self._state = 0, ink()
        self._secrets: Sequence[int] = ()

    def show(self, frame: int, playing: bool, speed: float, secrets: Sequence[int] | None) -> None:
        """`secrets` holds the frame of each, while the commentary is on."""
        state = (" ▶ PLAY " if playing else " ■ PAUSED ", "bold $background on $primary")
        self._secrets = secrets or ()
        tally = f"{counted(len(self._secrets), 'secret')}, {self._secrets.count(frame)} here"
        extra = (
            f"director's commentary: {tally}" if secrets is not None else "",
            "italic $secondary",
        )
        self._frame, self._state = frame, joined((state, f"{speed:g}×", extra), "  ")
        self.refresh()

    def draw(self, width: int, height: int) -> Lines:
        def cell(frame: int) -> int:
            return frame * (width - 1) // max(1, self._last)

        head, notches = cell(self._frame), set(map(cell, self._scenes))
        marks = set(map(cell, self._secrets))

        def piece(x: int) -> tuple[str, str]:
            if x == head:
                return "●", "bold $accent"
            if x in marks:
                return "◆", "$secondary"
            line, color = ("━┿", "$primary") if x < head else ("─┼", "$faint")
            return line[x in notches], color

        count = (f"move {self._frame} of {self._last}", "$muted")
        tape = ink(*map(piece, range(width))).simplify()
        return [tape, spread(self._state, count, width)]

    def on_click(self, event: events.Click) -> None:
        self._seek(min(self._last, round(event.x * self._last / max(1, self.size.width - 1))))
