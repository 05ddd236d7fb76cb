"""The one list widget: rows with details at the right, headings, and a pointer."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from solo.tui.ink import BLANK, Lines, fit, heading, ink, spread, wrap
from solo.tui.widgets.canvas import Canvas

POINTER, _GUTTER = 2, 2


class Row(NamedTuple):
    """`lead` hangs to the left of `label`. A heading stands above each run of one `group`."""

    label: Content
    detail: Content = BLANK
    lead: Content = BLANK
    group: str = ""
    under: tuple[Content, ...] = ()

    @property
    def width(self) -> int:
        detail = self.detail.cell_length
        return POINTER + self.lead.cell_length + self.label.cell_length + detail + 2 * bool(detail)

    def lines(self, width: int) -> Lines:
        lines = wrap(self.label, width, self.lead) if self.width > width else []
        *lines, last = lines or [self.lead + self.label]
        if self.detail and last.cell_length + self.detail.cell_length + 1 > width:
            corner = ink(" " * self.lead.cell_length, ("└ ", "$faint"))
            lines += [last, *wrap(self.detail, width, corner)]
        else:
            lines.append(spread(last, self.detail, width) if self.detail else last)
        return [fit(line, width) for line in (*lines, *self.under)]


class Cell(NamedTuple):
    """Part of a line. `row` is None for a heading."""

    row: int | None
    text: Content
    first: bool = False


class Picker(Canvas, can_focus=True):
    """With `most` set it is as tall as its rows, and squeezes them to fit that many lines."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("home", "point(0)"),
        Binding("end", "point(-1)"),
        Binding("enter", "pick"),
    ]

    @dataclass
    class Pointed(Message):
        picker: "Picker"
        index: int

    @dataclass
    class Picked(Message):
        picker: "Picker"
        index: int

    def __init__(self, rows: Iterable[Row] = (), id: str | None = None, empty: str = "") -> None:
        super().__init__(id=id)
        self.rows = list(rows)
        self.index: int | None = 0 if self.rows else None
        self.most = 0
        self.one_click = False
        self._empty = empty
        self._top = 0
        self._laid: dict[tuple[int, int], list[list[Cell]]] = {}
        self._shown: list[list[Cell]] = []

    def show(self, rows: Iterable[Row], index: int | None = 0) -> None:
        self.rows, self._laid = list(rows), {}
        self._top = self._top if index else 0
        self.index = None if index is None or not self.rows else min(index, len(self.rows) - 1)
        self.refit()

    def refit(self) -> None:
        wanted = self.get_content_height(self.size, self.size, self.size.width)
        self.refresh(layout=bool(self.most) and wanted != self.size.height)

    def action_point(self, index: int) -> None:
        if self.rows:
            self.index = index % len(self.rows)
            self.refresh()
            self.post_message(self.Pointed(self, self.index))

    def action_step(self, by: int) -> None:
        self.action_point(min(0, by) if self.index is None else self.index + by)

    def action_pick(self) -> None:
        if self.index is not None:
            self.post_message(self.Picked(self, self.index))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        lines = len(self._layout(width))
        return min(lines, self.most or lines)

    def draw(self, width: int, height: int) -> Lines:
        laid = self._layout(width)
        if not laid:
            return wrap((self._empty, "italic $muted"), width, "  ")
        room = max(1, height - 1) if len(laid) > height else height
        if at := [y for y, line in enumerate(laid) for cell in line if cell.row == self.index]:
            start = at[0] - (at[0] > 0 and laid[at[0] - 1][0].row is None)
            if self.index is not None:
                self._top = min(max(self._top, at[-1] - room + 1), start)
        self._top = max(0, min(self._top, len(laid) - room))
        self._shown = laid[self._top : self._top + room]
        lines = [Content("").join(map(self._painted, line)) for line in self._shown]
        if len(laid) > height:
            above = sum(cell.first for line in laid[: self._top] for cell in line)
            below = sum(cell.first for line in laid[self._top + room :] for cell in line)
            signs = [f"↑ {above} more"] * bool(above) + [f"↓ {below} more"] * bool(below)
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
        row = line[sum(end <= at.x for end in ends)].row
        if row is not None:
            again = row == self.index
            self.action_point(row)
            if again or self.one_click:
                self.action_pick()

    def on_mouse_scroll_down(self) -> None:
        self._wheel(1)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-1)

    def on_focus(self) -> None:
        if self.index is not None:
            self.post_message(self.Pointed(self, self.index))

    def _wheel(self, by: int) -> None:
        self.action_point(max(0, min(len(self.rows) - 1, (self.index or 0) + by)))

    def _painted(self, cell: Cell) -> Content:
        if cell.row is None or cell.row != self.index or (self.can_focus and not self.has_focus):
            return "  " + cell.text
        pointer = ink(("▸ " if cell.first else "  ", "bold $primary"))
        return (pointer + cell.text).stylize_before("bold on $panel")

    def lay_out(self, width: int) -> list[list[Cell]]:
        inner = max(8, width - POINTER - 1)
        laid = self._column(inner, headed=True)
        if self.most and len(laid) > self.most:
            laid = self._column(inner, headed=False)
        if self.most and len(laid) > self.most:
            laid = self._two_columns(width - 1) or laid
        return laid

    def _layout(self, width: int) -> list[list[Cell]]:
        if (width, self.most) not in self._laid:
            self._laid[width, self.most] = self.lay_out(width)
        return self._laid[width, self.most]

    def _column(self, width: int, headed: bool) -> list[list[Cell]]:
        cells: list[Cell] = []
        group = ""
        for index, row in enumerate(self.rows):
            if headed and row.group and row.group != group:
                cells += [Cell(None, BLANK)] * bool(cells and not self.most)
                cells.append(Cell(None, heading(row.group.upper(), width, "$muted")))
            group = row.group
            cells += [Cell(index, line, not n) for n, line in enumerate(row.lines(width))]
        return [[cell] for cell in cells]

    def _two_columns(self, width: int) -> list[list[Cell]]:
        """Every row whole on one line, in two columns, if there is a way."""
        count = len(self.rows)
        for split in range((count + 1) // 2, min(self.most, count - 1) + 1):
            left = max(row.width for row in self.rows[:split])
            right = max(row.width for row in self.rows[split:])
            if left + _GUTTER + right <= width:
                left = max(left, min(width // 2, width - right) - _GUTTER)
                spans = [(left, _GUTTER)] * split + [(width - left - _GUTTER, 0)] * (count - split)
                cells = [
                    Cell(index, row.lines(wide - POINTER)[0].pad_right(gap), True)
                    for index, (row, (wide, gap)) in enumerate(zip(self.rows, spans, strict=True))
                ]
                return [cells[y::split] for y in range(split)]
        return []
