"""A painting, drawn in half blocks."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from solo.tui.art.skyline import Painting


class Poster(Widget):
    def __init__(self, paint: Callable[[int, int], Painting], id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._painted = Size()
        self._rows: list[list[str]] = []

    def show(self, paint: Callable[[int, int], Painting]) -> None:
        self._paint = paint
        if self.size.area and paint(self.size.width, self.size.height * 2).rows == self._rows:
            return
        self._painted = Size()
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._painted != self.size:
            self._painted = self.size
            self._rows = self._paint(self.size.width, self.size.height * 2).rows
        if y >= self.size.height:
            return Strip.blank(self.size.width)
        cells = groupby(zip(self._rows[y * 2], self._rows[y * 2 + 1], strict=True))
        return Strip(
            Segment((" " if top == bottom else "▄") * len(list(run)), _style(top, bottom))
            for (top, bottom), run in cells
        )


@cache
def _style(top: str, bottom: str) -> Style:
    return Style(color=bottom, bgcolor=top)
