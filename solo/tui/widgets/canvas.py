"""Widgets that lay out their own lines: the base, the banner and the footer of keys."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from solo.tui.ink import BLANK, Block, Lines, Piece, ink, spread, stripes

_STRIPS_KEPT = 300


class Canvas(Widget):
    """Most lines outlive a move, so each is turned into terminal cells only once."""

    ALLOW_SELECT = False
    # Textual's own would lay the screen out a second time after each change of height.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    _lines_drawn: Lines | None = None
    _size_drawn = Size()

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: dict[object, Strip] = {}

    def draw(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._lines_drawn = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def redraw(self) -> None:
        """Like `refresh`, but only the lines that have changed are painted again."""
        size, before = self.size, self._lines_drawn
        if before is None or size != self._size_drawn:
            self.refresh()
            return
        after = self.draw(*size)
        pairs = enumerate(zip_longest(before, after, fillvalue=BLANK))
        if rows := [Region(0, y, size.width, 1) for y, (a, b) in pairs if _look(a) != _look(b)]:
            self.refresh(*rows)
        self._lines_drawn = after

    def render_line(self, y: int) -> Strip:
        size = self.size
        if self._lines_drawn is None or size != self._size_drawn:
            if size.width != self._size_drawn.width or len(self._strips) > _STRIPS_KEPT:
                self._strips = {}
            self._lines_drawn, self._size_drawn = self.draw(*size), size
        line = self._lines_drawn[y] if y < len(self._lines_drawn) else BLANK
        if (key := _look(line)) not in self._strips:
            width, style = size.width, self.visual_style
            strips = Visual.to_strips(self, line or Content(" "), width, 1, style, pad=True)
            self._strips[key] = strips[0] if strips else Strip.blank(width)
        return self._strips[key]


def _look(line: Content) -> object:
    # Content compares by its text alone.
    return line.plain, *line.spans


class Panel(Canvas):
    """Shows one block, and takes the height that it needs."""

    def __init__(self, block: Block = lambda _: [], id: str | None = None) -> None:
        super().__init__(id=id)
        self._block = block
        self._drawn: dict[int, Lines] = {}

    def show(self, block: Block) -> None:
        width = self.size.width
        before = self._drawn.get(width)
        self._block, self._drawn = block, {}
        if not self.display:
            self.refresh()
        elif before is None or len(before) != len(self.draw(width, 0)):
            self.refresh(layout=True)
        else:
            self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        if width not in self._drawn:
            self._drawn[width] = self._block(width)
        return self._drawn[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))


class Banner(Canvas):
    """The top line: the sunset, a title, and something at the far end."""

    def __init__(self, title: str = "", end: Piece = "") -> None:
        super().__init__()
        self._title, self._end = ink((title.upper(), "bold")), end

    def show(self, title: Content | None = None, end: Piece = "") -> None:
        self._title, self._end = title or self._title, end
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        return [spread(ink(stripes(5, "█"), " ", self._title), ink(self._end, " "), width)]


# The key as printed, what it does, and the key that a click on it presses.
Key = tuple[str, str, str]


class Keys(Canvas):
    """The footer. The last keys drop off a narrow screen."""

    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self._keys: Sequence[Key] = keys
        self._ends: list[int] = []

    def show(self, *keys: Key) -> None:
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def draw(self, width: int, height: int) -> Lines:
        line, self._ends = ink(), []
        for name, meaning, _ in self._keys:
            longer = ink(line, " ", (name, "bold $primary"), " ", (meaning, "$muted"), " ")
            if longer.cell_length > width + 1:
                break
            line = longer
            self._ends.append(line.cell_length)
        return [line]

    def on_click(self, event: events.Click) -> None:
        under = (
            key for end, (*_, key) in zip(self._ends, self._keys, strict=False) if event.x < end
        )
        if key := next(under, ""):
            self.app.simulate_key(key)
