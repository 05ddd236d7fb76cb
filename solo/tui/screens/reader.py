"""A page of text to read and close."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from solo.tui.ink import BLANK, Block, Lines, wrap
from solo.tui.screens.base import Page
from solo.tui.widgets.canvas import Banner, Keys
from solo.tui.widgets.pages import Pages


class Reader(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,f4", "leave"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]

    def __init__(self, title: str, *blocks: Block) -> None:
        super().__init__()
        self._title, self._blocks = title, blocks

    def compose(self) -> ComposeResult:
        yield Banner(self._title)
        yield Pages(*self._blocks, key="Space")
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
