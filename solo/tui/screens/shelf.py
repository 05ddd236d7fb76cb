"""The saved games: continue, watch, rename, export and delete."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from solo.commands.controller import Controller
from solo.library.files import own
from solo.library.writing import write_beside
from solo.saves import shelf
from solo.saves.export import FORMATS, SUFFIXES, export
from solo.saves.shelf import SaveInfo
from solo.saves.tape import Tape
from solo.session.session import Session
from solo.tui.ink import BLANK, Lines, ink, joined, stripes, table, wrap
from solo.tui.screens.base import Page
from solo.tui.screens.browser import Browser
from solo.tui.screens.dialogs import ask, choose, confirm
from solo.tui.screens.game import GameScreen
from solo.tui.screens.reader import complaint, reporting
from solo.tui.screens.rerun import Rerun
from solo.tui.widgets.picker import Row
from solo.tui.widgets.story import RESULTS

_OPEN, _DONE, _SHIPPED, _BAD = "Open cases", "Finished", "Reruns: spoilers", "Unreadable"


class Shelf(Browser[SaveInfo]):
    EMPTY = "No saved games yet. Play an episode, and every move is kept."
    KEYS = (
        ("Enter", "open", "enter"),
        ("C", "continue", "c"),
        ("W", "watch", "w"),
        ("R", "rename", "r"),
        ("E", "export", "e"),
        ("D", "delete", "d"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,C", "use('resume')"),
        Binding("w,W", "use('watch')"),
        Binding("r,R", "use('rename')"),
        Binding("e,E", "use('export')"),
        Binding("d,D,delete", "use('delete')"),
    ]

    def __init__(self, watching: bool) -> None:
        super().__init__("Reruns" if watching else "Continue")
        self._watching = watching

    def load(self) -> tuple[Sequence[SaveInfo], Sequence[object]]:
        order = (_DONE, _OPEN, _SHIPPED, _BAD) if self._watching else (_OPEN, _DONE, _SHIPPED, _BAD)
        return sorted(shelf.all_saves(), key=lambda info: order.index(_group(info))), ()

    def row(self, item: SaveInfo) -> Row:
        result, color = ("!", "$error") if item.problem else RESULTS.get(item.result, ("○", ""))
        date = ink((f"{item.updated:%d %b}", "$muted"))
        return Row(ink(item.name), date, ink((f"{result[0]} ", color)), _group(item))

    def describe(self, item: SaveInfo, width: int) -> Lines:
        if item.problem:
            return complaint(f"{item.problem}\n{item.path}")(width)
        facts = (
            ("Starring", item.hero),
            ("Progress", "A rerun, which gives the plot away" if item.rerun else item.progress),
            ("Moves", str(item.moves)),
            ("Saved", f"{item.updated:%d %b %Y, %H:%M}"),
        )
        result, color = RESULTS.get(item.result, ("○ Unfinished", "$secondary"))
        return [
            *wrap((item.title.upper(), "bold $accent"), width),
            stripes(min(width, 30)),
            *wrap((result, color), width),
            BLANK,
            *table(facts, width),
            BLANK,
            *wrap(joined((("Enter", "bold $primary"), f"to {self._usual(item)}"), " "), width),
        ]

    def open(self, item: SaveInfo) -> None:
        self.action_use(self._usual(item))

    def action_use(self, how: str) -> None:
        if not (info := self.current):
            return
        if how == "rename":
            ask(self.app, f'A new name for "{info.name}"', info.name, partial(self._rename, info))
        elif how == "export":
            offer_export(self, info.path.stem, "", lambda: [Tape.open(info.path)])
        elif how == "delete":
            question = f'Delete "{info.name}" for good?'
            confirm(self.app, question, "Delete it", "Keep it", partial(self._delete, info))
        else:
            with reporting(self, "This game cannot be opened"):
                if how == "watch":
                    self.app.push_screen(Rerun(Tape.open(info.path)))
                else:
                    self.app.push_screen(GameScreen(Controller(Session.resume(info.path))))

    def _usual(self, info: SaveInfo) -> str:
        return "watch" if self._watching or info.result else "resume"

    def _rename(self, info: SaveInfo, name: str) -> None:
        with reporting(self, "Not renamed"):
            shelf.rename(info.path, name)

    def _delete(self, info: SaveInfo) -> None:
        with reporting(self, "Not deleted"):
            shelf.delete(info.path)


def offer_export(page: Page, stem: str, title: str, tapes: Callable[[], Sequence[Tape]]) -> None:
    """Asks for a format, and writes the games to `exports/`. `title` is that of a series."""

    def write(chosen: int) -> None:
        kind = FORMATS[chosen]
        with reporting(page, "Not exported"):
            text = export(tapes(), kind, title)
            path = write_beside(own("exports") / (stem + SUFFIXES[kind]), text)
            page.notify(ink(f"Written to {path}").plain, timeout=12, markup=False)

    names = ("A story, in Markdown", "A shooting script, in HTML", "Lonelog notation")
    choose(page.app, "Export as what?", names, write)


def _group(info: SaveInfo) -> str:
    return _BAD if info.problem else _SHIPPED if info.rerun else _DONE if info.result else _OPEN
