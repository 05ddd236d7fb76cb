"""What every full screen shares."""

from pathlib import Path
from typing import ClassVar, cast

from textual.binding import Binding, BindingType
from textual.screen import Screen

from solo.tui.shell import Shell
from solo.tui.widgets.pages import Pages


class Page(Screen[None]):
    CSS_PATH: ClassVar[Path | None] = Path(__file__).parent.parent / "solo.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("pagedown,space", "turn(1)"),
        Binding("pageup", "turn(-1)"),
    ]

    def __init__(self, classes: str = "") -> None:
        # Textual adds these only after it has laid the screen out and painted it without them.
        super().__init__(classes=" ".join((classes, *self.solo.size_classes)))

    @property
    def solo(self) -> Shell:
        return cast(Shell, self.app)

    def action_leave(self) -> None:
        if self.is_active:
            self.solo.leave()

    def action_turn(self, pages: int) -> None:
        for text in self.query(Pages):
            text.turn(pages)
