"""An author's prose with its emphasis and its layout."""

from textual.content import Content

from solo.markup.blocks import Block, Blocks, Cell
from solo.tui.ink import BLANK, Lines, Piece, fit, ink, wrap

_STYLES = {"em": "italic", "strong": "bold", "struck": "strike", "code": "$secondary", "aside": ""}
_QUOTE = ("  ▎", "$accent")
_NARROWEST = 6


def prose(text: str, blocks: Blocks, width: int, edge: Piece = "", lead: Piece = "") -> Lines:
    """`edge` opens every line, and `lead` the first paragraph."""
    if not blocks:
        return wrap(ink(lead, text), width, edge, edge)
    margin = ink(edge)
    room = max(_NARROWEST, width - margin.cell_length)
    return [
        margin + line
        for index, block in enumerate(blocks)
        for line in (*_gap(blocks, index), *_block(block, room, "" if index else lead))
    ]


def _gap(blocks: Blocks, index: int) -> Lines:
    return [BLANK] if index and blocks[index - 1].form == blocks[index].form == "paragraph" else []


def _block(block: Block, width: int, lead: Piece) -> Lines:
    rows = [[_cell(cell) for cell in row] for row in block.rows]
    match block.form:
        case "table":
            return _table(rows, width)
        case "list":
            return [line for mark, item in rows for line in wrap(item, width, ink("  ", mark, " "))]
        case "quote":
            return [line for (row,) in rows for line in wrap(row, width, _QUOTE, _QUOTE)]
        case "fixed":
            return [line for (row,) in rows for line in row.fold(width) or [BLANK]]
    return wrap(ink(lead, rows[0][0]), width)


def _cell(cell: Cell) -> Content:
    return ink(*((run.text, " ".join(_STYLES[style] for style in run.styles)) for run in cell))


def _table(rows: list[list[Content]], width: int) -> Lines:
    widths = [max(cell.cell_length for cell in column) for column in zip(*rows, strict=True)]
    room = width - 2 * len(widths)
    if room < _NARROWEST * len(widths) and sum(widths) > room:
        return _records(rows, width)
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    head, *body = rows
    return [
        *_row([cell.stylize("bold") for cell in head], widths),
        ink(*((f"  {'─' * cells}", "$faint") for cells in widths)),
        *(line for row in body for line in _row(row, widths)),
    ]


def _row(cells: list[Content], widths: list[int]) -> Lines:
    stacks = [cell.wrap(max(1, room)) for cell, room in zip(cells, widths, strict=True)]
    return [
        ink(
            *(
                ink("  ", fit(s[n] if n < len(s) else BLANK, w))
                for s, w in zip(stacks, widths, strict=True)
            )
        )
        for n in range(max(map(len, stacks)))
    ]


def _records(rows: list[list[Content]], width: int) -> Lines:
    """A table with too many columns for the screen, one cell to a line."""
    head, *body = rows
    return [
        line
        for row in body
        for index, (name, cell) in enumerate(zip(head, row, strict=True))
        for line in wrap(ink(name.stylize("bold"), "  ", cell), width, "    " if index else "  • ")
    ]
