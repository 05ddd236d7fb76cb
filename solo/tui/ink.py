"""Lines of styled text. Nothing here reads markup, so users' text stays as they wrote it."""

from collections.abc import Callable, Iterable

from textual.content import Content

from solo.text import clean
from solo.tui.themes import STRIPES

Lines = list[Content]
# Something that can be drawn at any width.
Block = Callable[[int], Lines]
Piece = str | tuple[str, str] | Content

BLANK = Content("")


def ink(*pieces: Piece) -> Content:
    """One run of text, from plain strings and (text, style) pairs."""
    return Content.assemble(*map(_safe, pieces))


def _safe(piece: Piece) -> Content:
    if isinstance(piece, Content):
        return piece
    text, style = (piece, "") if isinstance(piece, str) else piece
    text = clean(text).replace("\t", " ")
    return Content.styled(text, style) if style else Content(text)


def wrap(text: Piece, width: int, first: Piece = "", rest: Piece | None = None) -> Lines:
    """Wraps after the lead-in `first`. Later lines begin with `rest`, or hang."""
    lead = ink(first)
    hang = ink(" " * lead.cell_length if rest is None else rest)
    lines = ink(text).wrap(max(4, width - max(lead.cell_length, hang.cell_length))) or [BLANK]
    return [(hang if index else lead) + line.rstrip() for index, line in enumerate(lines)]


def fit(text: Piece, width: int) -> Content:
    return ink(text).truncate(max(1, width), ellipsis=True, pad=True)


def spread(left: Piece, right: Piece, width: int) -> Content:
    """One line with something at each end. The left gives way."""
    end = ink(right)
    return fit(left, width - end.cell_length - 1) + " " + end if end else fit(left, width)


def centered(text: Piece, width: int) -> Lines:
    return [line.pad_left(max(0, width - line.cell_length) // 2) for line in wrap(text, width)]


def heading(title: str, width: int, style: str = "bold $primary", end: Piece = "") -> Content:
    tail = ink(" ", end) if ink(end) else BLANK
    name = ink((title, style)).truncate(max(1, width - tail.cell_length - 3), ellipsis=True)
    rule = "─" * (width - name.cell_length - tail.cell_length - 1)
    return ink(name, " ", (rule, "$faint"), tail)


def titled(name: str, about: str, width: int) -> Lines:
    """A heading with `about` at its end, or under it if there is no room for both."""
    if ink(name, about).cell_length + 4 <= width:
        return [heading(name, width, "bold $accent", (about, "$secondary"))]
    return [
        heading(name, width, "bold $accent"),
        *(wrap((about, "$secondary"), width) if about else []),
    ]


def stripes(width: int, glyph: str = "━") -> Content:
    count = len(STRIPES)
    widths = [width * (n + 1) // count - width * n // count for n in range(count)]
    return ink(*((glyph * cells, color) for cells, color in zip(widths, STRIPES, strict=True)))


def joined(pieces: Iterable[Piece], between: Piece = (" · ", "$muted")) -> Content:
    return ink(between).join(filter(None, map(_safe, pieces)))


def beside(columns: Iterable[Lines], width: int, gap: int = 1) -> Lines:
    """Columns of one width, side by side."""
    stacks = list(columns)
    rows = range(max(map(len, stacks), default=0))
    return [
        Content(" " * gap).join(fit(s[row] if row < len(s) else BLANK, width) for s in stacks)
        for row in rows
    ]


def table(rows: Iterable[tuple[str, str]], width: int) -> Lines:
    """Labels and their values, the values in a column."""
    pairs = list(rows)
    column = min(width // 2, max((len(label) for label, value in pairs if value), default=0) + 2)
    lines = []
    for label, value in pairs:
        if not value or not label:
            lines += wrap(label or value, width, rest="  ")
        elif len(label) + 2 <= column:
            lines += wrap(value, width, fit((label, "$muted"), column))
        else:
            # Two spaces are all that tell a label from its value when a sheet is copied.
            head = wrap((label, "$muted"), width, rest="  ")
            whole = ink(head[-1], "  ", value)
            fits = whole.cell_length <= width
            lines += [*head[:-1], whole] if fits else [*head, *wrap(value, width, "    ")]
    return lines
