"""A tree of boxes as SVG, with its root on the right. It is always drawn at the same scale."""

from collections.abc import Hashable, Iterator, Mapping
from html import escape
from textwrap import shorten, wrap
from typing import NamedTuple

COLUMNS = 3
# In units of about a quarter of a millimeter on paper.
BOX, GUTTER, GAP, OR, LINE, PADDING, NUMBER = 212, 40, 3, 10, 12, 3, 33
WIDTH = COLUMNS * (BOX + GUTTER) - GUTTER
NAME_LETTERS, NOTE_LETTERS, MOST_LINES = 32, 37, 3


class Box(NamedTuple):
    """Any one of its `ways` leads to it, and a way needs all of its boxes.

    If its ways are in another picture, `continued` is the key to that picture's number.
    """

    number: str
    name: str
    note: str
    style: str
    ways: tuple[tuple["Box", ...], ...] = ()
    continued: Hashable = None

    @property
    def lines(self) -> list[str]:
        return wrap(self.name, NAME_LETTERS, max_lines=MOST_LINES, placeholder="…")

    @property
    def height(self) -> int:
        return (len(self.lines) + bool(self.note or self.continued)) * LINE + 2 * PADDING

    @property
    def height_of_ways(self) -> int:
        boxes = sum(box.reach + GAP for way in self.ways for box in way)
        return boxes - GAP + OR * (len(self.ways) - 1)

    @property
    def reach(self) -> int:
        """The height of the box with all that leads to it."""
        return max(self.height, self.height_of_ways)

    @property
    def columns(self) -> int:
        return 1 + max((box.columns for way in self.ways for box in way), default=0)


def drawn(root: Box, pictures: Mapping[Hashable, int]) -> str:
    shapes = "".join(_tree(root, (root.columns - 1) * (BOX + GUTTER), 0, pictures))
    label = escape(f"What leads to {root.name}")
    frame = f"-2 -2 {WIDTH + 4} {root.reach + 4}"
    return f'<svg viewBox="{frame}" role="img" aria-label="{label}">{shapes}</svg>'


def _tree(box: Box, x: int, top: float, pictures: Mapping[Hashable, int]) -> Iterator[str]:
    middle = top + box.reach / 2
    y, edge, joint = middle - box.height_of_ways / 2, x - GUTTER, x - GUTTER + 13
    for index, way in enumerate(box.ways, 1):
        if index > 1:
            yield f'<text class="or" x="{edge - BOX / 2}" y="{y + OR - 4}">or</text>'
            y += OR
        ends = []
        for each in way:
            yield from _tree(each, edge - BOX, y, pictures)
            ends.append(y + each.reach / 2)
            y += each.reach + GAP
        start = (ends[0] + ends[-1]) / 2
        tip = round(middle + box.height * (index / (len(box.ways) + 1) - 0.5), 1)
        stubs = "".join(f"M{edge} {end}H{joint}" for end in ends)
        yield f'<path d="{stubs}M{joint} {ends[0]}V{ends[-1]}M{joint} {start}L{x - 9} {tip}H{x}"/>'
        yield f'<path class="tip" d="M{x - 1} {tip}l-6 -3v6z"/>'
        if len(way) > 1:
            yield f'<circle cx="{joint}" cy="{start}" r="6"/>'
            yield f'<path d="M{joint - 4} {start}h8m-4 -4v8"/>'
    onward = f"see picture {pictures[box.continued]}" if box.continued else ""
    note = shorten(box.note, NOTE_LETTERS - len(onward), placeholder="…")
    yield from _box(box, "; ".join(filter(None, (note, onward))), x, middle - box.height / 2)


def _box(box: Box, note: str, x: int, y: float) -> Iterator[str]:
    yield f'<rect class="{box.style}" x="{x}" y="{y}" width="{BOX}" height="{box.height}" rx="3"/>'
    y += PADDING + LINE - 2.5
    yield f'<text class="number" x="{x + 5}" y="{y}">{box.number}</text>'
    for line in box.lines:
        yield f'<text x="{x + NUMBER}" y="{y}">{escape(line)}</text>'
        y += LINE
    if note:
        yield f'<text class="where" x="{x + NUMBER}" y="{y}">{escape(note)}</text>'
