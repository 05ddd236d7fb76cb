"""Widgets that lay out their own lines: the base, the banner and the footer of keys."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from solo.tui.ink import Block, Lines, Piece, ink, spread, stripes


class Canvas(Widget):
    ALLOW_SELECT = False

    def draw(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def render(self) -> Content:
        return Content("\n").join(self.draw(*self.size))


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
        self.refresh(layout=before is None or len(before) != len(self.draw(width, 0)))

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
        self.refresh()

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
