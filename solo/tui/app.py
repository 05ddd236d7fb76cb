"""The application, and the three ways into it."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from solo.problems import SoloError
from solo.tui.shell import Shell
from solo.tui.themes import DARK, LIGHT

if TYPE_CHECKING:
    from solo.commands.controller import Controller
    from solo.saves.tape import Tape
    from solo.tui.screens.game import GameScreen


class SoloApp(Shell):
    TITLE = "Mean Streets"
    CSS_PATH = "title.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
        Binding("ctrl+t", "switch_theme", priority=True),
        Binding("f1,question_mark", "help"),
    ]

    def __init__(self, first: Callable[[], Screen[None]]) -> None:
        super().__init__()
        self._first = first
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        # Assigning the theme would have the style sheet parsed twice before the first frame.
        self.set_reactive(Shell.theme, (DARK if self.settings.dark else LIGHT).name)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self.push_screen(self._first())
        if self.trouble:
            self.warn(self.trouble)
        if not self.is_headless and hasattr(signal, "SIGHUP"):
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit)

    def on_unmount(self) -> None:
        self._close_games()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield from getattr(screen, "commands", tuple)()
        look = "light" if self.settings.dark else "dark"
        cards = "off" if self.settings.title_cards else "on"
        yield SystemCommand("Help", "Keys and commands", self.action_help)
        yield SystemCommand(f"Use the {look} theme", "Remembered", self.action_switch_theme)
        yield SystemCommand(f"Turn title cards {cards}", "Remembered", self.action_switch_cards)
        own = next((g.controller.session.own_dice for g in self._games()), self.settings.own_dice)
        dice = "Let the game roll the dice" if own else "Roll my own dice"
        yield SystemCommand(
            dice, "For the hero's rolls. Remembered", partial(self._switch_dice, not own)
        )
        yield SystemCommand("Quit", "Every move is already saved", self.exit)

    def action_help(self) -> None:
        from solo.tui.screens.help import Help

        if not isinstance(self.screen, Help):
            self.push_screen(Help())

    def action_switch_theme(self) -> None:
        self.settings.dark = not self.settings.dark
        self.theme = (DARK if self.settings.dark else LIGHT).name
        self._remember()

    def action_switch_cards(self) -> None:
        self.settings.title_cards = not self.settings.title_cards
        self._remember()

    def _remember(self) -> None:
        try:
            self.settings.save()
        except SoloError as error:
            self.warn(str(error))

    def _games(self) -> list["GameScreen"]:
        """The game in play, if there is one. Its module is slow to import, so it is not asked."""
        return [cast("GameScreen", s) for s in self.screen_stack if hasattr(s, "switch_dice")]

    def _switch_dice(self, own: bool) -> None:
        self.settings.own_dice = own
        self._remember()
        for game in self._games():
            game.switch_dice(own)

    def _close_games(self) -> None:
        while self.closers:
            self.closers.pop()()

    def _hang_up(self) -> None:
        # There is no terminal left to restore, and writing to it could block for ever.
        with suppress(SoloError):
            self._close_games()
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGHUP)


def run_menu() -> None:
    from solo.tui.screens.menu import Menu

    _run(Menu)


def run_game(controller: "Controller") -> None:
    from solo.tui.screens.game import GameScreen

    _run(lambda: GameScreen(controller))


def run_rerun(tape: "Tape") -> None:
    from solo.tui.screens.rerun import Rerun

    _run(lambda: Rerun(tape))


def _run(first: Callable[[], Screen[None]]) -> None:
    with _drawing_on_stdout():
        app = SoloApp(first)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


@contextmanager
def _drawing_on_stdout() -> Iterator[None]:
    """Textual draws on the original standard error, which may be a file. Errors still go there."""
    streams = vars(sys)
    original, streams["__stderr__"] = sys.__stderr__, sys.__stdout__
    try:
        yield
    finally:
        streams["__stderr__"] = original
