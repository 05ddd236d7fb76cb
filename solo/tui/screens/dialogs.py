"""Small questions over a screen. Escape answers None."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from solo.tui.ink import ink, wrap
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.command import LineInput
from solo.tui.widgets.picker import Picker, Row


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str, field: Widget, then: Callable[..., object]) -> None:
        super().__init__()
        self._question, self._field, self._then = question, field, then

    def compose(self) -> ComposeResult:
        yield Vertical(
            Panel(lambda width: wrap((self._question, "bold $accent"), width)),
            self._field,
            Keys(("Enter", "confirm", "enter"), ("Esc", "cancel", "escape")),
        )

    def on_picker_picked(self, picked: Picker.Picked) -> None:
        self._answer(picked.index)

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        self._answer(submitted.value.strip())

    def _answer(self, answer: int | str) -> None:
        if self.is_active:
            self.dismiss()
            self._then(answer)


def choose(
    app: App[None], question: str, labels: Sequence[str], then: Callable[[int], object], at: int = 0
) -> None:
    picker = Picker((Row(ink(label)) for label in labels), one_click=True)
    picker.point(at)
    app.push_screen(Dialog(question, picker, then))


def confirm(app: App[None], question: str, yes: str, no: str, then: Callable[[], object]) -> None:
    """The pointer starts on `no`, so that a stray Enter does no harm."""
    choose(app, question, (no, yes), lambda answer: answer and then())


def ask(app: App[None], question: str, value: str, then: Callable[[str], object]) -> None:
    app.push_screen(Dialog(question, LineInput(value, compact=True), then))
