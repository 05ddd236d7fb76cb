"""What any screen may ask of the application. It knows of no screen itself."""

from collections.abc import Callable

from textual.app import App

from solo.library.settings import Settings
from solo.problems import SoloError
from solo.text import clean

_WIDTHS = [(0, "-narrow"), (106, "-wide"), (150, "-huge")]
_HEIGHTS = [(0, "-short"), (34, "-tall")]


class Shell(App[None]):
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _WIDTHS, _HEIGHTS

    def __init__(self) -> None:
        super().__init__()
        # Each closes a game that is open, however the application ends.
        self.closers: list[Callable[[], None]] = []
        self.trouble = ""
        try:
            self.settings = Settings.load()
        except SoloError as error:
            self.settings, self.trouble = Settings(), str(error)

    @property
    def size_classes(self) -> list[str]:
        return [
            max(step for step in steps if step[0] <= cells)[1]
            for steps, cells in zip((_WIDTHS, _HEIGHTS), self.size, strict=True)
        ]

    def leave(self) -> None:
        """Back one screen, or out if that was the first."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()

    def warn(self, message: str) -> None:
        self.notify(clean(message), severity="warning", timeout=8, markup=False)
