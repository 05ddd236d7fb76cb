"""Marked-up prose as data, which each front end and export draws in its own way."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct

# An aside is said to the player, and is no part of the story.
Style = Literal["em", "strong", "struck", "code", "aside"]
Form = Literal["paragraph", "quote", "list", "table", "fixed"]

BULLET = "•"


class Run(Struct, frozen=True, omit_defaults=True):
    text: str
    styles: tuple[Style, ...] = ()


Cell = tuple[Run, ...]


class Block(Struct, frozen=True):
    """A row is a line of one cell, a table's cells (the head first), or a marker and its item."""

    form: Form
    rows: tuple[tuple[Cell, ...], ...]

    def reworded(self, change: Callable[[str], str]) -> "Block":
        def cell(runs: Cell) -> Cell:
            return tuple(Run(change(run.text), run.styles) for run in runs)

        return Block(self.form, tuple(tuple(map(cell, row)) for row in self.rows))


Blocks = tuple[Block, ...]


def paragraph(*runs: Run) -> Block:
    return Block("paragraph", ((runs,),))


def without_asides(blocks: Iterable[Block]) -> Blocks:
    def kept(cell: Cell) -> Cell:
        runs: list[Run] = []
        for run in cell:
            if "aside" not in run.styles:
                runs.append(run)
            elif runs:
                runs[-1] = Run(runs[-1].text.rstrip(), runs[-1].styles)
        return tuple(runs)

    left = (Block(b.form, tuple(tuple(map(kept, row)) for row in b.rows)) for b in blocks)
    return tuple(block for block in left if plain([block]).strip())


def words(cell: Cell) -> str:
    return "".join(run.text for run in cell)


def plain(blocks: Iterable[Block]) -> str:
    """Text with no marks. Paragraphs run on, and all else keeps its lines."""
    text, ran_on = "", False
    for block in blocks:
        runs_on = block.form == "paragraph"
        if text:
            text += " " if runs_on and ran_on else "\n"
        text += "\n".join(_plain_lines(block))
        ran_on = runs_on
    return text


def if_marked(blocks: Iterable[Block]) -> Blocks:
    """The blocks with their paragraphs run on, or none if `plain` would lose nothing."""
    joined: list[Block] = []
    for block in blocks:
        if joined and joined[-1].form == block.form == "paragraph":
            joined[-1] = paragraph(*joined[-1].rows[0][0], Run(" "), *block.rows[0][0])
        else:
            joined.append(block)
    marked = any(b.form != "paragraph" or any(r.styles for r in b.rows[0][0]) for b in joined)
    return tuple(joined) if marked else ()


def in_paragraphs(blocks: Sequence[Block]) -> Blocks:
    """The blocks as they were written, or none if `plain` would lose nothing."""
    return tuple(blocks) if blocks[1:] else if_marked(blocks)


def _plain_lines(block: Block) -> list[str]:
    rows = [[words(cell) for cell in row] for row in block.rows]
    match block.form:
        case "table":
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        case "list":
            return [f"{marker.replace(BULLET, '-')} {item}" for marker, item in rows]
        case "quote":
            return [f"    {line}".rstrip() for (line,) in rows]
    return [line for (line,) in rows]
