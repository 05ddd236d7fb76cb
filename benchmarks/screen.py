"""How quickly the screen answers, measured from outside the real program, through pipes."""

import os
import re
import select
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from figures import peak_megabytes, show

from solo.commands.controller import Controller
from solo.library.shows import show_from
from solo.session.session import Session

STARTS, PRESSES = 9, 25
# A frame is finished when nothing more has been written for this long.
QUIET = 0.15
# A cursor position with all that is written there, and a change of color.
PLACED = re.compile(r"\x1b\[(\d+);(\d+)H([^\x1b\n]*)")
COLOR = re.compile(r"\x1b\[[\d;]*m")

MINIMAL = """
from textual.app import App
from textual.widgets import Static
class Minimal(App):
    def compose(self):
        yield Static("Continue")
Minimal().run()
"""
# What the `solo` script runs, with its pipes passed off as a terminal.
SOLO = """
import sys
sys.stdin.isatty = sys.stdout.isatty = lambda: True
from solo.cli import main
main()
"""
# The list changes length at every move, as it does in real play.
ENDLESS = """# The Long Night
hours: 1000
## Scene: The Beat
oracle: off
The street is as long as it was last night.

- Walk the beat
  once: no
  takes: 5
  roll: running
  success: You try forty doors, and each of them is locked, which is how the captain likes them.
  failure: You try forty doors, and at the last of them a cat gets the better of you.
  if: tired
    unset: tired
  else:
    set: tired

- Sit down
  if: tired
  The curb is cold.
"""

Child = subprocess.Popen[bytes]


@contextmanager
def running(code: str, marker: bytes, *args: str) -> Iterator[tuple[Child, float]]:
    """A program that has drawn `marker`, and the seconds that it took."""
    began, drawn = perf_counter(), b""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-c", code, *args], bufsize=0, **pipes) as child:
        try:
            while marker not in drawn:
                if not (more := child.stdout.read(65536)):
                    raise SystemExit(drawn.decode(errors="replace"))
                drawn += more
            yield child, perf_counter() - began
        finally:
            child.kill()


def painted(child: Child, cells: dict[tuple[int, int], str]) -> float:
    """When the screen's text last changed. Textual may paint it again, unchanged, after that."""
    last, wait = 0.0, 5.0
    while select.select([child.stdout], [], [], wait)[0] and (chunk := child.stdout.read(1 << 20)):
        now, wait, before = perf_counter(), QUIET, dict(cells)
        for row, column, text in PLACED.findall(COLOR.sub("", chunk.decode(errors="replace"))):
            cells |= {(int(row), x): letter for x, letter in enumerate(text, int(column))}
        if cells != before:
            last = now
    if not last:
        raise SystemExit("A key press drew nothing.")
    return last


def first_frame(code: str) -> float:
    with running(code, b"Continue") as (_, seconds):
        return seconds


def key_press(moves: int) -> float:
    """From a digit to the finished frame: the move, its save and the drawing."""
    loaded = show_from(ENDLESS, "endless.md", "endless")
    with Session.begin(loaded, loaded.cast(), seed=1) as session:
        while len(session.moves) < moves:
            session.play(Controller(session).menu.options[0].step)
    times, cells = [], {}
    with running(SOLO, b"Walk the beat", "resume", str(session.path)) as (child, _):
        for _ in range(PRESSES):
            began = perf_counter()
            child.stdin.write(b"1")
            times.append(painted(child, cells) - began)
    return median(times)


def report(name: str, figure: float, target: float, unit: str) -> bool:
    return show(name, f"{figure:.2f} {unit}", f"{target:g} {unit}", figure <= target)


def main() -> None:
    os.environ |= {"COLUMNS": "120", "LINES": "40"}
    pairs = [(first_frame(MINIMAL), first_frame(SOLO)) for _ in range(STARTS)]
    minimal, menu = (min(column) for column in zip(*pairs, strict=True))
    name = f"First frame: {menu * 1000:.0f} ms against {minimal * 1000:.0f} ms"
    met = [report(name, menu / minimal, 1.2, "x")]
    for moves in (10, 1500):
        met.append(report(f"A key press at move {moves:,}", key_press(moves) * 1000, 25, "ms"))
    met.append(report("Peak memory", peak_megabytes(), 150, "MB"))
    sys.exit(not all(met))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        main()
