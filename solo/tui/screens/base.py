"""What every full screen shares."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType
from textual.screen import Screen

if TYPE_CHECKING:
    from solo.tui.app import SoloApp


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("pagedown,space", "turn(1)"),
        Binding("pageup", "turn(-1)"),
    ]

    @property
    def solo(self) -> "SoloApp":
        return cast("SoloApp", self.app)

    def action_leave(self) -> None:
        if self.is_active:
            self.solo.leave()

    def action_turn(self, pages: int) -> None:
        from solo.tui.widgets.pages import Pages

        for text in self.query(Pages):
            text.turn(pages)
