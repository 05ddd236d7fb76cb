"""A list on the left, and the thing pointed at on the right."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from solo.text import counted
from solo.tui.art.skyline import SUNSET, card_art
from solo.tui.ink import Lines, ink
from solo.tui.screens.base import Page
from solo.tui.screens.reader import complaint, notice
from solo.tui.widgets.canvas import Banner, Key, Keys
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.picker import Picker, Row
from solo.tui.widgets.poster import Poster

T = TypeVar("T")


class Browser(Page, Generic[T]):
    """Files that cannot be read get a row of their own, at the end."""

    KEYS: ClassVar[tuple[Key, ...]]
    EMPTY: ClassVar[str] = ""

    def __init__(self, title: str, end: str = "") -> None:
        super().__init__(classes="browser")
        self._title, self._end = title, end
        self.items: Sequence[T] = ()
        self._problems = ""

    def load(self) -> tuple[Sequence[T], Sequence[object]]:
        """What there is to list, and the problems met in finding it."""
        raise NotImplementedError

    def row(self, item: T) -> Row:
        raise NotImplementedError

    def describe(self, item: T, width: int) -> Lines:
        raise NotImplementedError

    def open(self, item: T) -> None:
        raise NotImplementedError

    @property
    def current(self) -> T | None:
        index = self.query_one(Picker).index
        return self.items[index] if index is not None and index < len(self.items) else None

    def compose(self) -> ComposeResult:
        yield Banner(self._title, (self._end, "$muted"))
        yield Poster(lambda width, height: card_art(width, height, self._title, SUNSET, False))
        yield Horizontal(Picker(empty=self.EMPTY), Pages())
        yield Keys(*self.KEYS, ("Esc", "back", "escape"))

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self) -> None:
        self.items, problems = self.load()
        self._problems = "\n".join(map(str, problems))
        rows = [self.row(item) for item in self.items]
        if problems:
            said = f"! {counted(len(problems), 'problem')} in your files"
            rows.append(Row(ink((said, "$error")), group="Unreadable"))
        picker = self.query_one(Picker)
        picker.show(rows, picker.index or 0)
        self.on_picker_pointed()

    def on_picker_pointed(self) -> None:
        item, pages = self.current, self.query_one(Pages)
        if item is None:
            pages.show(complaint(self._problems))
        else:
            pages.show(lambda width: self.describe(item, width))

    def on_picker_picked(self) -> None:
        if not self.is_active:
            return
        if (item := self.current) is None:
            self.app.push_screen(notice("Problems in your files", self._problems))
        else:
            self.open(item)
