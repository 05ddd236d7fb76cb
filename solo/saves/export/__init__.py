"""A game as something to read and share. An export holds only what the player was shown."""

from collections.abc import Sequence

from solo.problems import SoloError
from solo.saves.export import html, lonelog, markdown
from solo.saves.tape import Tape
from solo.text import listed

_WRITERS = {"markdown": markdown.write, "html": html.write, "lonelog": lonelog.write}

UNTITLED = "Mean Streets"
FORMATS = tuple(_WRITERS)
SUFFIXES = {"markdown": ".md", "html": ".html", "lonelog": ".lonelog.md"}


def export(tapes: Sequence[Tape], format: str, title: str = "") -> str:
    """One game, or the games of a series under its `title`, as one document."""
    if format not in _WRITERS:
        raise SoloError(f'There is no "{format}" export. Choose {listed(FORMATS, "or")}.')
    if not tapes:
        raise SoloError("There is no game to export yet.")
    return _WRITERS[format](tapes, title or (UNTITLED if len(tapes) > 1 else ""))
