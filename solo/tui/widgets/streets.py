"""A street plan with a pin for each lead. A click on a pin is a way to go there."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

from textual import events
from textual.content import Content
from textual.message import Message

from solo.engine.view import Lead
from solo.tui.ink import Lines, fit, ink, wrap
from solo.tui.widgets.canvas import Canvas

_PINS = {
    "here": "bold $background on $primary",
    "new": "bold $background on $secondary",
    "visited": "bold",
    "closed": "strike $error",
}
_BLOCK = "on $panel"


def pin(number: int, lead: Lead) -> Content:
    return ink((f"{number:>2} ", _PINS[lead.status]))


def _plan(width: int, height: int) -> tuple[int, int, int, int]:
    """The width and height of a block, and how many there are across and down."""
    wide, tall = (16, 3) if width >= 66 and height >= 20 else (5, 1)
    return wide, tall, max(1, width // (wide + 2)), max(1, (height - 2) // (tall + 1))


class Streets(Canvas):
    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, leads: Sequence[Lead]) -> None:
        super().__init__()
        self._leads = leads
        self._pointed = 0

    def point_at(self, index: int) -> None:
        self._pointed = index
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        wide, tall, across, down = _plan(*self.size)
        column, row = event.x // (wide + 2), event.y // (tall + 1)
        index = self._plots(across * down).get(row * across + column)
        if index is not None and column < across:
            self.post_message(self.Clicked(index))

    def draw(self, width: int, height: int) -> Lines:
        wide, tall, across, down = _plan(width, height)
        plots = self._plots(across * down)
        lines = []
        for row in range(down):
            lots = range(row * across, (row + 1) * across)
            blocks = [self._block(lot, plots.get(lot), wide, tall) for lot in lots]
            lines += [Content("  ").join(block[y] for block in blocks) for y in range(tall)]
            avenue = "╌" * (across * (wide + 2) - 2) * (row % 2)
            lines.append(ink((avenue, "$faint")))
        span = across * (wide + 2) - 2
        water = (("~≈~  " * width)[shift : shift + span] for shift in (0, 2))
        return [*lines, *(ink((waves, "$secondary on $secondary 15%")) for waves in water)]

    def _plots(self, lots: int) -> dict[int, int]:
        """Each lead's lot comes from its name, so that it stays put as others are found."""
        plots: dict[int, int] = {}
        for index, lead in sorted(enumerate(self._leads[:lots]), key=lambda pair: pair[1].id):
            lot = crc32(lead.id.encode()) % lots
            while lot in plots:
                lot = (lot + 1) % lots
            plots[lot] = index
        return plots

    def _block(self, lot: int, index: int | None, wide: int, tall: int) -> Lines:
        if index is None:
            park = lot % 7 == 3
            ground = ("♣ " * wide, "$success 50% on $success 15%") if park else ("", _BLOCK)
            return [ink((ground[0][:wide].ljust(wide), ground[1]))] * tall
        lead, pointed = self._leads[index], index == self._pointed
        left, right = "▸◂" if pointed else "  "
        lines = [ink(left, pin(index + 1, lead), right), *wrap(lead.name, wide, " "), ink()]
        style = "bold $background on $accent" if pointed else _BLOCK
        return [fit(line, wide).stylize_before(style) for line in lines[:tall]]
