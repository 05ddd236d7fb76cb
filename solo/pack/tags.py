"""Small pieces of HTML. All but `titled` take HTML, so text is escaped before it comes here."""

from collections.abc import Iterable, Sequence
from html import escape

from solo.markup.blocks import Block, words
from solo.markup.html import marked_up


def tag(name: str, inside: str | Iterable[str], style: str = "") -> str:
    """Nothing, if there is nothing inside."""
    html = inside if isinstance(inside, str) else "\n".join(filter(None, inside))
    classed = f' class="{style}"' if style else ""
    return f"<{name}{classed}>{html}</{name}>" if html else ""


def titled(level: str, title: str, inside: Iterable[str], style: str = "") -> str:
    """A section under a heading, or nothing if it would be empty."""
    html = "\n".join(filter(None, inside))
    return tag("section", tag(level, escape(title)) + html, style) if html else ""


def noted(label: str, html: str) -> str:
    return tag("p", f"<b>{label}</b> {html}", "note") if html else ""


def bullets(items: Iterable[str]) -> str:
    return tag("ul", (tag("li", item) for item in items), "points")


def grid(head: Sequence[str], rows: Iterable[Sequence[str]], style: str = "") -> str:
    body = tag("tbody", (tag("tr", (f"<td>{cell}</td>" for cell in row)) for row in rows))
    top = tag("thead", tag("tr", (f"<th>{cell}</th>" for cell in head)))
    return tag("table", top + body, f"grid {style}".strip()) if body else ""


def boxes(count: int) -> str:
    return '<span class="box"></span>' * count


def laid_out(block: Block) -> str:
    """The style sheet sizes a fixed block by its longest line, so that no line wraps."""
    if block.form != "fixed":
        return marked_up([block])
    width = max(1, *(len(words(line)) for (line,) in block.rows))
    return f'<div class="fixed" style="--width:{width}">{marked_up([block])}</div>'
