"""A game as something to read and share. An export holds only what the player was shown."""

from solo.problems import SoloError
from solo.saves.export import html, lonelog, markdown
from solo.saves.tape import Tape
from solo.text import listed

_WRITERS = {"markdown": markdown.write, "html": html.write, "lonelog": lonelog.write}

FORMATS = tuple(_WRITERS)
SUFFIXES = {"markdown": ".md", "html": ".html", "lonelog": ".lonelog.md"}


def export(tape: Tape, format: str) -> str:
    if format not in _WRITERS:
        raise SoloError(f'There is no "{format}" export. Choose {listed(FORMATS, "or")}.')
    return _WRITERS[format](tape)
