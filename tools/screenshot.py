"""Plays the pilot as far as a chase, and writes the screen to docs/screenshot.svg."""

import asyncio
import os
import re
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.style import Style
from textual.app import App

from solo.commands.controller import Controller
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.session.session import Session
from solo.tui.app import SoloApp
from solo.tui.screens.game import GameScreen
from solo.workbench.games import play_out, player_for

TARGET = Path(__file__).resolve().parent.parent / "docs" / "screenshot.svg"
SIZE = (128, 44)
SEEDS = 200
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


def mid_chase() -> Controller:
    """The first game in which the detective bot is well into a chase."""
    loaded = load_show(find_episode("pilot"))
    for seed in range(SEEDS):
        session = Session.begin(loaded, loaded.cast(), seed, rehearsal=True)
        for action in play_out(session.game, player_for(session.game, "detective")).moves:
            before, events = session.view.picture, session.play(action)
            view, rolled = session.view, any(e.throw and e.throw.success for e in events)
            chasing = view.picture and view.picture.track and view.clock
            if before and before.track and chasing and rolled:
                return Controller(session)
    raise SystemExit(f"None of {SEEDS} games of the pilot reached a chase.")


def svg_of(app: App[None]) -> str:
    """Every word is placed by itself, because renderers disagree about spaces and font widths."""
    grounds, marks = [], []
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        column = 0
        for text, style, _ in strip.simplify():
            x, y, style = column * WIDE, row * TALL, style or Style()
            if style.bgcolor:
                fill = style.bgcolor.get_truecolor().hex
                grounds.append(_box(x, y, cell_len(text) * WIDE, TALL, fill))
            marks += _marks(text, style, x, y)
            column += cell_len(text)
    width, height = app.size.width * WIDE + 2 * MARGIN, app.size.height * TALL + 2 * MARGIN
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">',
            "<title>Mean Streets, in a terminal</title>",
            f'<rect width="{width}" height="{height}" rx="{MARGIN}" fill="#0d080e"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="20">',
            *grounds,
            *marks,
            "</g></svg>\n",
        )
    )


def _marks(text: str, style: Style, left: int, y: int) -> Iterator[str]:
    color = style.color.get_truecolor().hex if style.color else "#fff"
    look = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
    look += ' text-decoration="line-through"' * bool(style.strike)
    for found in PIECE.finditer(text):
        piece = found[0]
        x, width = left + cell_len(text[: found.start()]) * WIDE, cell_len(piece) * WIDE
        if found[1]:
            top, height = BARS[found[1]]
            yield _box(x, y + top, width, height, color)
        elif piece in STROKES:
            pen = f'fill="none" stroke="{color}" stroke-width="2"'
            yield f'<path d="M{x} {y}{STROKES[piece]}" {pen}/>'
        else:
            place = f'x="{x}" y="{y + 19}" textLength="{width}"'
            yield f'<text {place} fill="{color}"{look}>{escape(piece)}</text>'


def _box(x: int, y: int, width: int, height: int, fill: str) -> str:
    shape = f"M{x} {y}h{width}v{height}h-{width}z"
    return f'<path d="{shape}" fill="{fill}" shape-rendering="crispEdges"/>'


async def photograph(controller: Controller) -> str:
    app = SoloApp(lambda: GameScreen(controller))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause()
        while not app.screen.query_one("#options").display:
            await pilot.press("space")
        await pilot.pause()
        return svg_of(app)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        TARGET.write_text(asyncio.run(photograph(mid_chase())), encoding="utf-8", newline="\n")
    print(f"Wrote {TARGET}")
