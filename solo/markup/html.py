"""Blocks as HTML, in which an author's text stays text."""

from collections.abc import Iterable
from html import escape

from solo.markup.blocks import Block, Cell

_TAGS = {"em": "em", "strong": "strong", "struck": "s", "code": "code", "aside": "span"}
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"""


def page(title: str, style: str, body: str) -> str:
    """A whole file, which may run no script and fetch nothing."""
    return _PAGE.format(title=escape(title), style=style, body=body)


def marked_up(blocks: Iterable[Block]) -> str:
    return "".join(map(_laid_out, blocks))


def _laid_out(block: Block) -> str:
    rows = [[inline(cell) for cell in row] for row in block.rows]
    lines = "\n".join(" ".join(row) for row in rows)
    match block.form:
        case "table":
            head, *body = rows
            cells = ["".join(f"<th>{cell}</th>" for cell in head)]
            cells += ["".join(f"<td>{cell}</td>" for cell in row) for row in body]
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"
        case "list":
            return f"<ul>{''.join(f'<li>{mark} {item}</li>' for mark, item in rows)}</ul>"
        case "quote":
            return f"<blockquote>{lines}</blockquote>"
        case "fixed":
            return f"<pre>{lines}</pre>"
    return f"<p>{lines}</p>"


def inline(cell: Cell) -> str:
    pieces = []
    for run in cell:
        text = escape(run.text)
        for style in run.styles:
            text = f"<{_TAGS[style]}>{text}</{_TAGS[style]}>"
        pieces.append(text)
    return "".join(pieces)
