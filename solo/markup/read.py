"""Reads Markdown into blocks, with markdown-it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from solo.markup.blocks import BULLET, Block, Blocks, Cell, Form, Run, Style, paragraph, words
from solo.markup.hidden import unlinked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKS = re.compile(r"[*_`\\]|~~|\]\(|\(\(")
_ASIDE = re.compile(r"(\(\(|\)\))")
_CALLOUT = re.compile(r"\A> ?\[!\w+\][+-]? *(\n>)?")
_STYLES: dict[str, Style] = {"em": "em", "strong": "strong", "s": "struck"}
_FORMS: dict[str, Form] = {"blockquote": "quote", "ul": "list", "ol": "list", "table": "table"}


def is_plain(text: str) -> bool:
    """Whether a line is free of marks, as nearly all are."""
    return not _MARKS.search(text)


def unmarked(text: str) -> str:
    """A name or a label, which is shown in one style."""
    text = unlinked(text)
    return text if is_plain(text) else words(read_line(text).rows[0][0])


@lru_cache(maxsize=1024)
def read_line(text: str) -> Block:
    if is_plain(text):
        return paragraph(Run(text))
    (inline,) = _parser().parseInline(text)
    return paragraph(*(run for line in _lines(inline) for run in line))


@lru_cache(maxsize=256)
def read_blocks(text: str) -> Blocks:
    """Reads a quote, a list, a table or a fence."""
    blocks, start = [], 0
    tokens = _parser().parse(_CALLOUT.sub(">", text))
    for end, token in enumerate(tokens, 1):
        if token.level == 0 and token.nesting <= 0:
            form = "fixed" if token.type == "fence" else _FORMS.get(token.tag, "quote")
            blocks.append(Block(form, tuple(_rows(form, tokens[start:end]))))
            start = end
    return tuple(block for block in blocks if block.rows)


@cache
def _parser() -> "MarkdownIt":
    # Slow to import, and most episodes have no marks at all.
    from markdown_it import MarkdownIt

    rules = ["emphasis", "strikethrough", "backticks", "escape", "link", "image", "newline"]
    return MarkdownIt("zero").enable([*rules, "blockquote", "list", "table", "fence"])


def _rows(form: Form, tokens: Sequence["Token"]) -> Iterator[tuple[Cell, ...]]:
    cells: list[Cell] = []
    depth, marker, first = -1, "", True
    for token in tokens:
        if token.tag in ("ul", "ol"):
            depth += token.nesting
        elif token.type == "list_item_open":
            marker = "  " * depth + (f"{token.info}." if token.info else BULLET)
        elif token.type == "tr_close" and form == "table":
            yield tuple(cells)
            cells = []
        elif token.type in ("inline", "fence") and form == "table":
            cells.append(_one_line(token))
        elif token.type in ("inline", "fence") and form == "list":
            yield (Run(marker),), _one_line(token)
            marker = " " * len(marker)
        elif token.type in ("inline", "fence"):
            if not first and not marker:
                yield ((),)
            for line in _lines(token):
                yield ((Run(f"{marker} "), *line) if marker else line,)
                marker = ""
            first = False


def _one_line(token: "Token") -> Cell:
    return tuple(run for line in _lines(token) for run in (*line, Run(" ")))[:-1]


def _lines(token: "Token") -> list[Cell]:
    if token.type == "fence":
        return [(Run(line),) for line in token.content.expandtabs(4).splitlines()]
    lines: list[list[Run]] = [[]]
    styles: list[Style] = []
    for child in token.children or ():
        if child.tag == "br":
            lines.append([])
        elif child.tag in _STYLES:
            styles = [*styles, _STYLES[child.tag]] if child.nesting > 0 else styles[:-1]
        elif child.type == "code_inline":
            lines[-1].append(Run(child.content, (*styles, "code")))
        elif child.content:
            lines[-1].append(Run(child.content, tuple(styles)))
    return [_with_asides(line) for line in lines]


def _with_asides(line: list[Run]) -> Cell:
    """Marks what stands between double parentheses. A pair that is never closed stays as typed."""
    pieces = [
        Run(text, run.styles)
        for run in line
        for text in ([run.text] if "code" in run.styles else _ASIDE.split(run.text))
    ]
    runs: list[Run] = []
    opened = None
    for piece in pieces:
        if piece.text == "))" and opened is not None:
            runs[opened:] = [Run(run.text, (*run.styles, "aside")) for run in runs[opened + 1 :]]
            opened = None
        elif piece.text:
            opened = len(runs) if piece.text == "((" else opened
            runs.append(piece)
    return tuple(runs if any("aside" in run.styles for run in runs) else line)
