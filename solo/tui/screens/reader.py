"""A page of text to read and close."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from solo.problems import SoloError
from solo.tui.art.skyline import SUNSET, card_art
from solo.tui.ink import BLANK, Block, Lines, wrap
from solo.tui.screens.base import Page
from solo.tui.widgets.canvas import Banner, Keys
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.poster import Poster


class Reader(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,f4", "leave"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]

    def __init__(self, title: str, *blocks: Block, billed: bool = False) -> None:
        super().__init__()
        self._title, self._blocks, self._billed = title, blocks, billed

    def compose(self) -> ComposeResult:
        yield Banner(self._title)
        if self._billed:
            yield Poster(lambda width, height: card_art(width, height, self._title, SUNSET, False))
        yield Container(Pages(*self._blocks, key="Space"))
        yield Keys(("Esc", "back", "escape"), ("↑↓", "scroll", "pagedown"))

    def action_move(self, lines: int) -> None:
        self.query_one(Pages).move(lines)


def complaint(message: str) -> Block:
    def draw(width: int) -> Lines:
        said = (wrap(line, width, ("! ", "bold $error")) for line in message.splitlines())
        return [line for lines in said for line in (*lines, BLANK)]

    return draw


def notice(title: str, message: str) -> Reader:
    return Reader(title, complaint(message))


@contextmanager
def reporting(page: Page, title: str) -> Iterator[None]:
    """Shows a fault in the user's files on a page of its own."""
    try:
        yield
    except SoloError as error:
        page.app.push_screen(notice(title, str(error)))
