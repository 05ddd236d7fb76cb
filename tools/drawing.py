"""Draws a Textual screen, frame after frame, as an SVG that plays by itself."""

import re
from collections.abc import Iterator
from html import escape

from rich.cells import cell_len
from rich.style import Style
from textual.app import App
from textual.strip import Strip

WIDE, TALL, MARGIN = 12, 24, 16
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"
# Drawn as shapes, so that they join up in any font: the top, and the height, within a cell.
BARS = {"█": (0, 24), "▄": (12, 12), "─": (11, 2), "━": (10, 4)}
STROKES = {
    "│": "m6 0v24",
    "┃": "m5 0v24m2 0v-24",
    "╭": "m12 12q-6 0-6 6v6",
    "╮": "m0 12q6 0 6 6v6",
    "╰": "m12 12q-6 0-6-6v-6",
    "╯": "m0 12q6 0 6-6v-6",
}
PIECE = re.compile(rf"([{''.join(BARS)}])\1*|[!-~]+|\S")


class Film:
    """A row that several frames share is drawn once. Without animation, the last frame shows."""

    def __init__(self, columns: int, rows: int) -> None:
        self.width, self.height = columns * WIDE + 2 * MARGIN, rows * TALL + 2 * MARGIN
        self.rows: dict[str, int] = {}
        self.frames: list[tuple[list[int], float]] = []

    def shoot(self, app: App[None], seconds: float) -> None:
        rows = map(_row, app.screen._compositor.render_strips())
        self.frames.append(([self.rows.setdefault(row, len(self.rows)) for row in rows], seconds))

    def svg(self) -> str:
        total, start, frames = sum(seconds for _, seconds in self.frames), 0.0, []
        for number, (rows, seconds) in enumerate(self.frames, 1):
            times = f"0;{start / total:.4f};{min(1, (start := start + seconds) / total):.4f}"
            frames += [
                f'<g display="{"inline" if number == len(self.frames) else "none"}">',
                f'<animate attributeName="display" values="none;inline;none" keyTimes="{times}"'
                f' calcMode="discrete" dur="{total:.1f}s" repeatCount="indefinite"/>',
                "".join(f'<use href="#r{row}" y="{n * TALL}"/>' for n, row in enumerate(rows)),
                "</g>",
            ]
        size, font = f"{self.width} {self.height}", f'font-family="{FONTS}" font-size="20"'
        return "\n".join(
            (
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">',
                "<title>Mean Streets, played in a terminal</title>",
                f'<rect width="{self.width}" height="{self.height}" rx="{MARGIN}" fill="#0d080e"/>',
                "<defs>",
                *(f'<g id="r{number}">{row}</g>' for row, number in self.rows.items()),
                "</defs>",
                f'<g transform="translate({MARGIN} {MARGIN})" {font}>',
                *frames,
                "</g></svg>\n",
            )
        )


def _row(strip: Strip) -> str:
    """Every word is placed by itself, because renderers disagree about spaces and font widths."""
    grounds, marks, column = [], [], 0
    for text, style, _ in strip.simplify():
        x, style = column * WIDE, style or Style()
        if style.bgcolor:
            fill = style.bgcolor.get_truecolor().hex
            grounds.append(_box(x, 0, cell_len(text) * WIDE, TALL, fill))
        marks += _marks(text, style, x)
        column += cell_len(text)
    return "".join((*grounds, *marks))


def _marks(text: str, style: Style, left: int) -> Iterator[str]:
    color = style.color.get_truecolor().hex if style.color else "#fff"
    look = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
    look += ' text-decoration="line-through"' * bool(style.strike)
    for found in PIECE.finditer(text):
        piece = found[0]
        x, width = left + cell_len(text[: found.start()]) * WIDE, cell_len(piece) * WIDE
        if found[1]:
            top, height = BARS[found[1]]
            yield _box(x, top, width, height, color)
        elif piece in STROKES:
            pen = f'fill="none" stroke="{color}" stroke-width="2"'
            yield f'<path d="M{x} 0{STROKES[piece]}" {pen}/>'
        else:
            place = f'x="{x}" y="19" textLength="{width}"'
            yield f'<text {place} fill="{color}"{look}>{escape(piece)}</text>'


def _box(x: int, y: int, width: int, height: int, fill: str) -> str:
    shape = f"M{x} {y}h{width}v{height}h-{width}z"
    return f'<path d="{shape}" fill="{fill}" shape-rendering="crispEdges"/>'
