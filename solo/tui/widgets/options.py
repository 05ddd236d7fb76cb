"""The player's options. Short ones share a line, which Textual's own list cannot do."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from solo.present.options import Option
from solo.tui.ink import Lines, ink, wrap
from solo.tui.widgets.canvas import Canvas
from solo.tui.widgets.option_layout import Cell, Grid, OptionLayout
from solo.tui.widgets.picker import POINTER, pointed


class Options(Canvas):
    """It is as tall as its options, tries to keep to `snug` lines, and scrolls only past `most`."""

    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, empty: str) -> None:
        super().__init__(id="options")
        self.index: int | None = None
        self.snug = self.most = 1
        self._empty, self._top = empty, 0
        self._layout_of = OptionLayout((), grouped=False)
        self._grids: dict[int, Grid] = {}
        self._shown: Grid = []

    def offer(self, options: Sequence[Option], grouped: bool, index: int | None) -> None:
        self._layout_of, self._grids = OptionLayout(options, grouped), {}
        self._top = self._top if index else 0
        self.index = None if index is None or not options else min(index, len(options) - 1)
        self.refit()

    def refit(self) -> None:
        wanted = self.get_content_height(self.size, self.size, self.size.width)
        self.refresh(layout=wanted != self.size.height)

    def point(self, index: int) -> None:
        if count := len(self._layout_of):
            self.index = index % count
            self.refresh()

    def step(self, by: int) -> None:
        self.point(min(0, by) if self.index is None else self.index + by)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(1, min(len(self._grid(width)), self.most))

    def draw(self, width: int, height: int) -> Lines:
        laid = self._grid(width)
        if not laid:
            return wrap((self._empty, "italic $muted"), width, "  ")
        room = max(1, height - 1) if len(laid) > height else height
        at = [y for y, line in enumerate(laid) for cell in line if cell.row == self.index]
        if at and self.index is not None:
            start = at[0] - (at[0] > 0 and laid[at[0] - 1][0].row is None)
            self._top = min(max(self._top, at[-1] - room + 1), start)
        self._top = max(0, min(self._top, len(laid) - room))
        self._shown = laid[self._top : self._top + room]
        lines = [Content("").join(map(self._painted, line)) for line in self._shown]
        if len(laid) > height:
            hidden = {"↑": laid[: self._top], "↓": laid[self._top + room :]}
            counts = {k: sum(c.first for line in rest for c in line) for k, rest in hidden.items()}
            signs = (f"{arrow} {count} more" for arrow, count in counts.items() if count)
            lines.append(ink("  ", ("   ".join(signs), "bold $accent")))
        return lines

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is None:
            return
        if at.y >= len(self._shown):
            self._wheel(1)
            return
        line = self._shown[at.y]
        ends = accumulate(cell.text.cell_length + POINTER for cell in line[:-1])
        if (row := line[sum(end <= at.x for end in ends)].row) is not None:
            self.point(row)
            self.post_message(self.Picked(row))

    def on_mouse_scroll_down(self) -> None:
        self._wheel(1)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-1)

    def _wheel(self, by: int) -> None:
        self.point(max(0, min(len(self._layout_of) - 1, (self.index or 0) + by)))

    def _painted(self, cell: Cell) -> Content:
        if cell.row is None or cell.row != self.index:
            return "  " + cell.text
        return pointed(cell.text, cell.first).stylize_before("bold on $panel")

    def _grid(self, width: int) -> Grid:
        if width not in self._grids:
            self._grids[width] = self._layout_of.grid(width, self.snug, self.most)
        return self._grids[width]
