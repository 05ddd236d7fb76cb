"""Scrolling text that wraps only what is in view, so its length costs nothing."""

from collections.abc import Iterable, Iterator
from itertools import islice

from textual import events
from textual.content import Content
from textual.message import Message

from solo.tui.ink import BLANK, Block, Lines, ink
from solo.tui.widgets.canvas import Canvas

# A block, and a line within it.
Place = tuple[int, int]

_COUNTED, _BLOCKS_KEPT = 99, 500


class Pages(Canvas):
    """Keeps its place by block, so the same text stays in view when the width changes."""

    class Moved(Message):
        """Other lines are in view, because of a scroll or a new size."""

    def __init__(self, *blocks: Block, id: str | None = None, key: str = "PgDn") -> None:
        super().__init__(id=id)
        self._blocks = list(blocks)
        self._key = key
        self._top: Place = (0, 0)
        self._wrapped: dict[int, Lines] = {}
        self._width = 0

    def show(self, *blocks: Block) -> None:
        self._blocks, self._wrapped, self._top = list(blocks), {}, (0, 0)
        self.refresh()

    def extend(self, blocks: Iterable[Block]) -> None:
        """Adds blocks, and brings the first of them into view."""
        known = len(self._blocks)
        self._blocks += blocks
        if len(self._blocks) > known:
            self._top = (known, 0)
            self.refresh()

    @property
    def unread(self) -> int:
        """The lines that lie below the view, counted up to a limit."""
        height = self.size.height
        ahead = len(list(islice(self._from(self._first()), height + _COUNTED)))
        return ahead - height + 1 if ahead > height else 0

    def fits(self, height: int) -> bool:
        """Whether a page of this height would hold all from the reader's place to the end."""
        self._first()
        ahead = [line for _, line in islice(self._from(self._top), max(0, height) + 2)]
        return len(ahead) - (bool(ahead) and not ahead[0]) <= max(0, height)

    @property
    def last_in_view(self) -> int:
        """The index of the lowest block that can be seen."""
        seen = islice(self._from(self._first()), max(0, self.size.height - bool(self.unread)))
        return max((block for (block, _), line in seen if line), default=0)

    def hold_end(self) -> None:
        """If all has been read, keeps the end in view should the page shrink."""
        if not self.unread:
            self._top = (len(self._blocks), 0)

    def turn(self, pages: int) -> None:
        self.move(pages * max(1, self.size.height - 2))

    def move(self, lines: int) -> None:
        top = self._first()
        if lines < 0:
            self._top = self._back(top, -lines)
        elif not self.unread:
            self.hold_end()
        elif passed := list(islice(self._from(top), lines + 1)):
            self._top = passed[-1][0]
        self.refresh()
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        self.post_message(self.Moved())

    def draw(self, width: int, height: int) -> Lines:
        lines = [line for _, line in islice(self._from(self._first()), height)]
        if unread := self.unread:
            count = f"{unread} more lines" if unread < _COUNTED else "more"
            words = f" ▼ {count} · {self._key} to read on "
            sign = ink(
                (
                    words if len(words) <= width else f" ▼ {self._key} ",
                    "bold $background on $accent",
                )
            )
            lines[-1:] = [sign.pad_left(max(0, width - sign.cell_length))]
        return lines

    def on_click(self, event: events.Click) -> None:
        if event.y >= self.size.height - 1:
            self.turn(1)

    def on_mouse_scroll_down(self) -> None:
        self.move(2)

    def on_mouse_scroll_up(self) -> None:
        self.move(-2)

    def _lines(self, index: int) -> Lines:
        if index not in self._wrapped:
            self._wrapped[index] = self._blocks[index](max(12, self._width)) or [BLANK]
        return self._wrapped[index]

    def _first(self) -> Place:
        """The first line in view: the one asked for, unless that leaves the page part empty."""
        if self._width != self.size.width or len(self._wrapped) > _BLOCKS_KEPT:
            self._width, self._wrapped = self.size.width, {}
        block, line = min(self._top, self._back((len(self._blocks), 0), self.size.height))
        if block >= len(self._blocks):
            return block, 0
        lines = self._lines(block)
        # The gap above a block is wasted at the top of the page.
        return block, min(len(lines) - 1, line or int(not lines[0]))

    def _back(self, place: Place, lines: int) -> Place:
        block, line = place[0], place[1] - lines
        while line < 0 < block:
            block -= 1
            line += len(self._lines(block))
        return block, max(0, line)

    def _from(self, place: Place) -> Iterator[tuple[Place, Content]]:
        for block in range(place[0], len(self._blocks)):
            for line, text in enumerate(self._lines(block)):
                if (block, line) >= place:
                    yield (block, line), text
