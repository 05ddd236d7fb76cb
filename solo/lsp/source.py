"""A file's text as the editor holds it, and where the loader's lines fall in it."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

_EDITORS_BREAK = re.compile(r"\r\n?|\n")
_LOADERS_BREAK = re.compile("\r\n?|[\n\u2028\u2029]")
_UNREAD = re.compile(
    r"<!--.*?(?:-->|\Z)|%%.*?%%|\ufeff| \^[A-Za-z0-9-]{1,60}(?= *(?:[\r\n]|\Z))", re.DOTALL
)


class Stretch(NamedTuple):
    """Offsets in the text, in characters."""

    start: int
    end: int


class Source:
    """The loader counts lines from 1, and an editor counts rows from 0."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._rows = _between(_EDITORS_BREAK, text)
        self._lines = _between(_LOADERS_BREAK, text)
        self.last_line = len(self._lines)

    @cached_property
    def visible(self) -> str:
        """The text with spaces in place of comments and all else that the loader skips."""
        return _UNREAD.sub(lambda found: " " * len(found[0]), self.text)

    def in_comment(self, offset: int) -> bool:
        return any(found.start() < offset < found.end() for found in _UNREAD.finditer(self.text))

    def lines(self, first: int, last: int | None = None) -> Stretch:
        first, last = (min(max(n, 1), self.last_line) for n in (first, last or first))
        return Stretch(self._lines[first - 1].start, self._lines[last - 1].end)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._lines, offset, key=lambda line: line.start)

    def trimmed(self, stretch: Stretch) -> Stretch:
        words = self.visible[stretch.start : stretch.end].rstrip()
        return Stretch(stretch.start + len(words) - len(words.lstrip()), stretch.start + len(words))

    def position(self, offset: int, encoding: str) -> tuple[int, int]:
        """The row, and the column in the units of this encoding."""
        row = bisect_right(self._rows, offset, key=lambda each: each.start) - 1
        return row, _units(self.text[self._rows[row].start : offset], encoding)

    def offset(self, row: int, column: int, encoding: str) -> int:
        if row >= len(self._rows):
            return len(self.text)
        at, end = self._rows[row]
        while column > 0 and at < end:
            column -= _units(self.text[at], encoding)
            at += 1
        return at


def _between(breaks: re.Pattern[str], text: str) -> list[Stretch]:
    edges = [0, *(edge for found in breaks.finditer(text) for edge in found.span()), len(text)]
    return list(map(Stretch, edges[::2], edges[1::2]))


def _units(text: str, encoding: str) -> int:
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text) + (sum(char > "\uffff" for char in text) if encoding == "utf-16" else 0)
