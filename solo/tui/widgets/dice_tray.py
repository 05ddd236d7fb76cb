"""Stands in for the options while a roll waits: the faces of the next die, to be clicked."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message

from solo.engine.own_dice import HeroRoll
from solo.present.dice_prompt import ROLL_ONE, ROLL_REST
from solo.tui.ink import BLANK, Lines, ink
from solo.tui.widgets.canvas import Canvas

_FACE = "bold $background on $foreground"
_BUTTON = "$primary on $panel"
_MARGIN = 2
# A label, its style, the line that a click leaves, and whether that line is then entered.
_Chip = tuple[str, str, str, bool]


class DiceTray(Canvas):
    @dataclass
    class Clicked(Message):
        line: str
        whole: bool

    def __init__(self) -> None:
        super().__init__(id="tray")
        self._roll: HeroRoll | None = None
        self._typed = ""

    def show(self, roll: HeroRoll | None, typed: str) -> None:
        if (roll, typed) != (self._roll, self._typed) and (roll or self._roll):
            self._roll, self._typed = roll, typed
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def draw(self, width: int, height: int) -> Lines:
        return [
            ink(" " * _MARGIN, *(ink((f" {label} ", style), " ") for label, style, *_ in row))
            if row
            else BLANK
            for row in self._rows(width)
        ]

    def on_click(self, event: events.Click) -> None:
        at, rows, left = event.get_content_offset(self), self._rows(self.size.width), _MARGIN
        for label, _, line, whole in rows[at.y] if at and at.y < len(rows) else ():
            if at and left <= at.x < left + len(label) + 2 and line:
                self.post_message(self.Clicked(line, whole))
            left += len(label) + 3

    def _rows(self, width: int) -> list[list[_Chip]]:
        if not self._roll:
            return []
        buttons = [(each.label, _BUTTON, each.id, True) for each in (ROLL_ONE, ROLL_REST)]
        return [*_flowed(_faces(self._roll, self._typed), width), [], *_flowed(buttons, width)]


def _faces(roll: HeroRoll, typed: str) -> list[_Chip]:
    """A d100 takes two clicks, for its tens and its units."""
    given = typed.replace(",", " ").replace("+", " ").split()
    half = roll.sides[0] == 100 and given and len(given[-1]) == 1
    tens = given.pop() if half else ""
    given = given[: len(roll.sides) - 1]
    sides, last = roll.sides[len(given)], len(given) == len(roll.sides) - 1
    name = f"d{sides}" + (f", {len(given) + 1} of {len(roll.sides)}" if roll.sides[1:] else "")
    if sides < 100:
        faces = [(str(face), str(face), last) for face in range(1, sides + 1)]
    elif tens:
        name, faces = f"{name}, units", [(str(n), f"{tens}{n}", last) for n in range(10)]
    else:
        name, faces = f"{name}, tens", [(f"{n}0", str(n), False) for n in range(10)]
    chips = [(label, _FACE, " ".join((*given, face)), whole) for label, face, whole in faces]
    return [*chips, (name, "$muted", "", False)]


def _flowed(chips: list[_Chip], width: int) -> list[list[_Chip]]:
    rows: list[list[_Chip]] = [[]]
    used = _MARGIN
    for chip in chips:
        cells = len(chip[0]) + 3
        if rows[-1] and used + cells > width:
            rows.append([])
            used = _MARGIN
        rows[-1].append(chip)
        used += cells
    return rows
