"""The title screen. It imports no more than it draws, to keep the first frame quick."""

from textual.app import ComposeResult
from textual.containers import Container

from solo.tui.art.skyline import title_art
from solo.tui.ink import centered, ink
from solo.tui.screens.base import Page
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.picker import Picker, Row
from solo.tui.widgets.poster import Poster

_ITEMS = {
    "Play": "the episode guide",
    "Tonight's episode": "a newly dealt case",
    "Series": "carry one hero through",
    "Continue": "a case you left open",
    "Reruns": "watch a game again",
    "Heroes": "meet the cast, or join it",
    "Quit": "",
}


class Menu(Page):
    CSS_PATH = None

    def compose(self) -> ComposeResult:
        yield Poster(title_art)
        tagline = ("A  C O P  S H O W  Y O U  P L A Y  A L O N E".replace("  ", "   "), "$accent")
        yield Panel(lambda width: centered(tagline, width), id="tagline")
        rows = (Row(ink(name), ink((more, "$muted"))) for name, more in _ITEMS.items())
        yield Container(Picker(rows, one_click=True), id="items")
        yield Keys(
            ("↑↓", "choose", "down"),
            ("Enter", "open", "enter"),
            ("F1", "help", "f1"),
            ("^T", "theme", "ctrl+t"),
            ("^P", "palette", "ctrl+p"),
            ("^Q", "quit", "ctrl+q"),
        )

    def action_leave(self) -> None:
        self.query_one(Picker).point(-1)

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        match list(_ITEMS)[picked.index]:
            case "Play":
                from solo.tui.screens.guide import Guide

                self.app.push_screen(Guide())
            case "Tonight's episode":
                from solo.tui.screens.cast import cast_new_case

                cast_new_case(self)
            case "Series":
                from solo.tui.screens.series import SeriesShelf

                self.app.push_screen(SeriesShelf())
            case "Continue" | "Reruns" as item:
                from solo.tui.screens.shelf import Shelf

                self.app.push_screen(Shelf(watching=item == "Reruns"))
            case "Heroes":
                from solo.tui.screens.cast import Cast

                self.app.push_screen(Cast())
            case _:
                self.app.exit()
