"""A page to write on: a passage of the story, a note, or a person, place or thread."""

from collections.abc import Callable
from typing import ClassVar

import click
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from solo.commands.drafts import Draft
from solo.engine.actions import Action
from solo.text import clean
from solo.tui.ink import Lines, wrap
from solo.tui.screens.dialogs import confirm
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.command import LineInput


class _Sheet(TextArea):
    """It lets no control character in."""

    def edit(self, edit: Edit) -> EditResult:
        edit.text = clean(edit.text)
        return super().edit(edit)


class Writer(ModalScreen[None]):
    """`mover` makes the move, and returns any refusal. The page stays open until one is taken."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("ctrl+s", "keep"),
        Binding("ctrl+o", "outside"),
    ]

    def __init__(self, draft: Draft, mover: Callable[[Action], str]) -> None:
        super().__init__(classes="" if draft.advice else "-brief")
        self._draft, self._mover, self._refusal = draft, mover, ""
        self._called = LineInput(draft.name or "", "Name", compact=True, select_on_focus=False)
        hint = "" if draft.name is None else "What you know so far, if anything"
        self._sheet = _Sheet(
            draft.text, compact=True, highlight_cursor_line=False, placeholder=hint
        )
        self._heading = Panel(self._heading_lines)

    def compose(self) -> ComposeResult:
        keys = ("^S", "keep it", "ctrl+s"), ("^O", "your own editor", "ctrl+o")
        name = () if self._draft.name is None else (self._called,)
        yield Vertical(self._heading, *name, self._sheet, Keys(*keys, ("Esc", "cancel", "escape")))

    def on_mount(self) -> None:
        self._sheet.move_cursor(self._sheet.document.end)
        (self._called if self._draft.name == "" else self._sheet).focus()
        if self._draft.outside:
            self.call_after_refresh(self._only_outside)

    def on_input_submitted(self) -> None:
        self._sheet.focus()

    def action_keep(self) -> None:
        if not self.is_active:
            return
        if refusal := self._mover(self._draft.written(self._called.value, self._sheet.text)):
            self._refuse(refusal)
        else:
            self.dismiss()

    def action_leave(self) -> None:
        draft = self._draft
        if (self._called.value, self._sheet.text.strip()) == (draft.name or "", draft.text):
            self.dismiss()
        else:
            question = "Throw away what you have written?"
            confirm(self.app, question, "Throw it away", "Go on writing", self._discard)

    def action_outside(self) -> None:
        try:
            with self.app.suspend():
                # The screen comes back only if nothing is raised in here.
                try:
                    text = click.edit(self._sheet.text, extension=".md")
                except (click.ClickException, UnicodeError) as error:
                    text = None
                    self._refuse(f"Your editor did not work. {error}")
        except SuspendNotSupported:
            text = None
            self._refuse("This terminal cannot make way for another editor.")
        if text is not None:
            self._sheet.replace(text.rstrip(), (0, 0), self._sheet.document.end)

    def _only_outside(self) -> None:
        self.action_outside()
        if self._sheet.text:
            self.action_keep()
        elif not self._refusal:
            self.dismiss()

    def _discard(self) -> None:
        self.dismiss()

    def _refuse(self, refusal: str) -> None:
        self._refusal = clean(refusal)
        self._heading.show(self._heading_lines)

    def _heading_lines(self, width: int) -> Lines:
        said = (self._refusal, "$warning") if self._refusal else (self._draft.advice, "$muted")
        title = wrap((self._draft.title, "bold $accent"), width)
        return title + wrap(said, width) if said[0] else title
