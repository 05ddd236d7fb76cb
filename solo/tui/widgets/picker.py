"""Textual's list, with rows that have a detail at the right, headings, and a pointer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.css.styles import RulesMap
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from solo.tui.ink import BLANK, Lines, fit, heading, ink, spread, wrap

POINTER = 2
# The lines that a list as tall as its rows leaves for the dialog round it.
_SURROUND = 8


def pointed(text: Content, first: bool) -> Content:
    """Color alone must not say where the pointer is."""
    return ink(("▸ " if first else "  ", "bold $primary")) + text


class Row(NamedTuple):
    """A heading stands above each run of one `group`.

    `lead` hangs to the left of `label`. Without one, a label that wraps is set in, so that it does
    not read as two rows.
    """

    label: Content
    detail: Content = BLANK
    lead: Content = BLANK
    group: str = ""
    under: tuple[Content, ...] = ()

    def lines(self, width: int) -> Lines:
        *lines, last = wrap(self.label, width, self.lead, " " * (self.lead.cell_length or 2))
        if self.detail and last.cell_length + self.detail.cell_length + 1 > width:
            corner = ink(" " * self.lead.cell_length, ("└ ", "$faint"))
            lines += [last, *wrap(self.detail, width, corner)]
        else:
            lines.append(spread(last, self.detail, width) if self.detail else last)
        return [fit(line, width) for line in (*lines, *self.under)]


class _Drawn(Visual):
    def __init__(self, draw: Callable[[int], Lines]) -> None:
        self._draw = draw

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._draw(width))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return Content("\n").join(self._draw(width)).render_strips(width, height, style, options)


class Picker(OptionList, inherit_bindings=False):
    """Its indexes count rows, and not headings. A first click only points, unless `one_click`."""

    # `on_click` takes the focus, once it knows whether the pointer was showing.
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "cursor_up"),
        Binding("down", "cursor_down"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("enter", "select"),
    ]

    @dataclass
    class Pointed(Message):
        picker: "Picker"
        index: int

    @dataclass
    class Picked(Message):
        picker: "Picker"
        index: int

    def __init__(
        self,
        rows: Iterable[Row] = (),
        id: str | None = None,
        empty: str = "",
        one_click: bool = False,
    ) -> None:
        super().__init__(id=id, compact=True)
        self._empty, self._one_click = empty, one_click
        self._places: list[int] = []
        self.show(rows)

    @property
    def index(self) -> int | None:
        return self._places.index(self.highlighted) if self.highlighted in self._places else None

    def show(self, rows: Iterable[Row], index: int = 0) -> None:
        options, group, scroll = list[Option](), "", self.scroll_y
        self._places = []
        for row in rows:
            if row.group and row.group != group:
                title = partial(_heading, row.group, gap=bool(options))
                options.append(Option(_Drawn(title), disabled=True))
            group = row.group
            self._places.append(len(options))
            options.append(Option(_Drawn(partial(self._row_lines, row, len(options)))))
        empty = _Drawn(lambda width: wrap((self._empty, "italic $muted"), width, "  "))
        self.set_options(options or [Option(empty, disabled=True)])
        self.scroll_y = scroll
        self.point(min(index, len(self._places) - 1))

    def point(self, index: int) -> None:
        if self._places:
            self.highlighted = self._places[index]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        most = max(1, self.app.size.height - _SURROUND)
        return min(most, super().get_content_height(container, viewport, width))

    def scroll_to_highlight(self, top: bool = False) -> None:
        """A heading comes into view with its first row."""
        if (place := self.highlighted) and place - 1 not in self._places:
            self.set_reactive(OptionList.highlighted, place - 1)
            super().scroll_to_highlight(top)
            self.set_reactive(OptionList.highlighted, place)
        super().scroll_to_highlight(top)

    def on_resize(self) -> None:
        self.call_next(self.scroll_to_highlight)

    def on_option_list_option_highlighted(self) -> None:
        self.on_focus()

    def on_option_list_option_selected(self) -> None:
        if self.index is not None:
            self.post_message(self.Picked(self, self.index))

    def on_focus(self) -> None:
        if self.index is not None:
            self.post_message(self.Pointed(self, self.index))

    def on_click(self, event: events.Click) -> None:
        place = event.style.meta.get("option")
        if not self._one_click and place in self._places and not self._is_pointed(place):
            event.prevent_default()
            self.highlighted = place
        self.focus()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        """Moves the pointer, so that no key acts on a row that is out of sight."""
        event.prevent_default()
        self.point(max(0, min(len(self._places) - 1, (self.index or 0) + by)))
        self.focus()

    def _is_pointed(self, place: int) -> bool:
        # A list that cannot take the focus is steered from the command line.
        return (self.has_focus or not self.can_focus) and place == self.highlighted

    def _row_lines(self, row: Row, place: int, width: int) -> Lines:
        here = self._is_pointed(place)
        lines = row.lines(max(8, width - POINTER - 1))
        return [pointed(line, here and not n) for n, line in enumerate(lines)]


def _heading(group: str, width: int, gap: bool) -> Lines:
    line = "  " + heading(group.upper(), max(8, width - POINTER - 1), "$muted")
    return [BLANK, line] if gap else [line]
