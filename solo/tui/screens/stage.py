"""The screen that play and reruns share: the story, with the state of the game round it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from solo.engine.view import View
from solo.present.options import Menu, Step
from solo.tui.art.skyline import window_art
from solo.tui.ink import Lines
from solo.tui.screens.base import Page
from solo.tui.screens.board import Board
from solo.tui.screens.cards import FreezeFrame
from solo.tui.screens.city import City
from solo.tui.screens.reader import Reader
from solo.tui.widgets.canvas import Banner, Keys, Panel
from solo.tui.widgets.meters import gauge_lines, sheet_lines
from solo.tui.widgets.poster import Poster
from solo.tui.widgets.side import Side
from solo.tui.widgets.story import Story


class Stage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2,tab", "board"),
        Binding("f3", "city"),
        Binding("f4", "sheet"),
    ]

    # Makes a move from the board or the city, and returns any refusal. A rerun has none.
    mover: Callable[[Step], str] | None = None

    def __init__(self, read_on: str) -> None:
        super().__init__(classes="stage")
        self.story = Story(read_on)

    @property
    def view(self) -> View:
        raise NotImplementedError

    @property
    def menu(self) -> Menu:
        return Menu("", [], [])

    def controls(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Banner()
        yield Panel(id="strip")
        middle = Vertical(self.story, *self.controls(), id="middle")
        window = Poster(partial(window_art, daylight=1), id="window")
        yield Horizontal(Side(id="case"), middle, Vertical(window, Side(), id="side"))
        yield Keys()

    def commands(self) -> Iterator[SystemCommand]:
        yield SystemCommand("Case board", "Suspects and the notebook", self.action_board)
        yield SystemCommand("City", "Where there is something to do", self.action_city)
        yield SystemCommand("Hero's sheet", "Traits and condition", self.action_sheet)

    def action_board(self) -> None:
        self.app.push_screen(Board(lambda: self.view, self.mover))

    def action_city(self) -> None:
        self.app.push_screen(City(self.view, self.menu.playable, self.mover))

    def action_sheet(self) -> None:
        self.app.push_screen(Reader(self.view.hero, partial(_sheet, self.view), billed=True))

    def action_freeze(self) -> None:
        if ending := self.view.ending:
            self.app.push_screen(FreezeFrame(self.view, ending))


def _sheet(view: View, width: int) -> Lines:
    column = (width - 4) // 2 if width >= 72 else width
    return gauge_lines(view.condition, column) + sheet_lines(view.sheet, width)
