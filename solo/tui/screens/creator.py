"""The hero creator: any rulebook's form, with its budget kept in view."""

from collections.abc import Callable
from functools import partial
from secrets import randbelow
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from solo.dice.roller import Roller
from solo.engine import heroes
from solo.engine.rulebook import Rulebook
from solo.library.hero_edits import edit_hero
from solo.library.heroes import add_hero
from solo.rulebooks.forms import file_lines, one_line
from solo.tui.ink import BLANK, Lines, fit, heading, ink, wrap
from solo.tui.screens.base import Page
from solo.tui.screens.dialogs import ask, choose, confirm
from solo.tui.screens.reader import reporting
from solo.tui.widgets.canvas import Banner, Keys, Panel
from solo.tui.widgets.meters import flowed
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.picker import Picker, Row

_SEEDS, _SHORT_PICK = 2**31, 4
_ROLE = "role"


class Creator(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "shift(-1)"),
        Binding("right", "shift(1)"),
        Binding("r,R", "random"),
        Binding("s,S,ctrl+s", "save"),
    ]

    def __init__(
        self,
        book: Rulebook[Any, Any],
        made: Callable[[heroes.Hero[Any]], None],
        hero: heroes.Hero[Any] | None = None,
    ) -> None:
        """With a `hero`, it edits them."""
        super().__init__()
        self._book, self._made, self._hero = book, made, hero
        self._seed = randbelow(_SEEDS)
        self._hero_name, self._by_hand = hero.name if hero else "", False
        self._values = book.form_values(hero.sheet) | {_ROLE: hero.role} if hero else {}
        self._form = book.form(self._values, self._seed)
        self._opened, self._was_legal = self._lines, not (hero and self._form.problems)

    @property
    def _rows(self) -> tuple[heroes.Row, ...]:
        name = heroes.Row("", "Name", self._hero_name, "", help="As it goes in the opening titles.")
        role = heroes.Row(_ROLE, "Role", self._values.get(_ROLE, ""), "", help="Their billing.")
        return name, *([role] if self._hero else []), *self._form.rows

    @property
    def _lines(self) -> str:
        return file_lines([(_ROLE, one_line(self._values.get(_ROLE, "")))]) + self._form.text

    @property
    def _row(self) -> heroes.Row:
        return self._rows[self.query_one(Picker).index or 0]

    def compose(self) -> ComposeResult:
        yield Banner(
            f"Editing {self._hero.name}" if self._hero else "A new hero",
            (self._book.title, "$muted"),
        )
        yield Horizontal(Picker(), Pages())
        yield Panel(id="budget")
        yield Keys(
            ("↑↓", "row", "down"),
            ("←→", "change", "right"),
            ("Enter", "edit", "enter"),
            *([] if self._hero else [("R", "roll one up", "r")]),
            ("S", "save", "s"),
            ("Esc", "back", "escape"),
        )

    def on_mount(self) -> None:
        self._redraw()

    def on_picker_pointed(self) -> None:
        self.query_one(Pages).show(partial(_explained, self._row))

    def on_picker_picked(self) -> None:
        row = self._row
        if row.picks:
            labels = [pick.label for pick in row.picks]
            choose(
                self.app, row.label, labels, lambda n: self._set(row, row.picks[n].value), _at(row)
            )
        else:
            ask(self.app, row.label, row.value, partial(self._set, row))

    def action_shift(self, by: int) -> None:
        row = self._row
        if row.picks:
            self._set(row, row.picks[(_at(row) + by) % len(row.picks)].value)

    def action_random(self) -> None:
        if self._hero:
            return
        if self._by_hand:
            confirm(self.app, "Roll over your changes?", "Roll", "Keep them", self._roll)
        else:
            self._roll()

    def _roll(self) -> None:
        self._by_hand = False
        self._seed = randbelow(_SEEDS)
        self._values = self._book.random_hero(Roller(self._seed))
        self._redraw()

    def action_save(self) -> None:
        if self._form.problems and self._was_legal:
            self.solo.warn(f"Not yet: {self._form.problems[0]}")
        elif not self._hero_name:
            ask(self.app, "What is your hero called?", "", self._name_and_save)
        else:
            question = f"Save {self._hero_name} with {self._form.budget}?"
            choose(self.app, question, ("Save", "Keep working"), self._save)

    def _save(self, answer: int) -> None:
        if answer:
            return
        with reporting(self, "The hero was not saved"):
            self._made(self._stored())
            self.solo.leave()

    def _stored(self) -> heroes.Hero[Any]:
        if not self._hero:
            return add_hero(self._hero_name, self._book.id, self._lines)
        hero, backup = edit_hero(self._hero, self._hero_name, self._opened, self._lines)
        if backup:
            self.notify(f"The file is laid out anew. The old one is {backup}", markup=False)
        elif hero.file != self._hero.file:
            self.notify(f"Your own copy is {hero.file}", markup=False)
        return hero

    def action_leave(self) -> None:
        if self._lines != self._opened or self._hero_name != (
            self._hero.name if self._hero else ""
        ):
            answers = (f"Throw the {'changes' if self._hero else 'hero'} away", "Keep working")
            confirm(self.app, "Leave without saving?", *answers, self.solo.leave)
        else:
            super().action_leave()

    def _name_and_save(self, name: str) -> None:
        self._set(self._rows[0], name)
        if name:
            self.action_save()

    def _set(self, row: heroes.Row, value: str) -> None:
        if row.key:
            self._values[row.key], self._by_hand = value, True
        else:
            self._hero_name = value
        self._redraw()

    def _redraw(self) -> None:
        self._form = self._book.form(self._values, self._seed)
        picker = self.query_one(Picker)
        picker.show(map(_listed, self._rows), picker.index or 0)
        self.query_one("#budget", Panel).show(partial(_budget, self._form))
        self.on_picker_pointed()


def _at(row: heroes.Row) -> int:
    return next((index for index, pick in enumerate(row.picks) if pick.value == row.value), 0)


def _listed(row: heroes.Row) -> Row:
    if row.picks:
        value = ink(("‹ ", "$muted"), (row.picks[_at(row)].label, "$accent"), (" ›", "$muted"))
    else:
        value = ink((row.value, "$accent") if row.value else ("Enter to type", "italic $muted"))
    return Row(ink(row.label), value, group=row.group)


def _explained(row: heroes.Row, width: int) -> Lines:
    lines = [
        heading(row.label.upper(), width),
        *([*wrap(row.help, width), BLANK] if row.help else []),
    ]
    picks = [
        ink(
            (f"● {p.label}", "bold $accent") if p.value == row.value else (f"○ {p.label}", "$muted")
        )
        for p in row.picks
    ]
    if all(pick.cell_length <= _SHORT_PICK for pick in picks):
        return lines + flowed((fit(pick, _SHORT_PICK) for pick in picks), width)
    return lines + [line for pick in picks for line in wrap(pick[2:], width, pick[:2])]


def _budget(form: heroes.Form, width: int) -> Lines:
    more = f" (and {len(form.problems) - 1} more)" if len(form.problems) > 1 else ""
    said = (f"! {form.problems[0]}{more}", "$error") if form.problems else ("✓ Legal", "$success")
    return [*wrap((form.budget, "bold $accent"), width), *wrap(said, width)]
