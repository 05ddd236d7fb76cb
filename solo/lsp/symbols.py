"""The outline of an episode: its headings, and the options or statements under each."""

from typing import NamedTuple

from solo.lsp.index import Index
from solo.lsp.source import Stretch
from solo.script.fields import spoken
from solo.script.outline import Section, flattened


class Symbol(NamedTuple):
    """`group` is the sort of name, and `kind` the word in the heading."""

    name: str
    kind: str
    group: str
    whole: Stretch
    heading: Stretch
    children: list["Symbol"]


def symbols(index: Index) -> list[Symbol]:
    source, sections = index.source, index.sections[1:]
    top: list[Symbol] = []
    # The title holds everything, so it is left flat.
    open_at: list[tuple[int, Symbol]] = []
    for at, section in enumerate(sections):
        level = max(section.level, 2)
        after = (each.line for each in sections[at + 1 :] if max(each.level, 2) <= level)
        whole = source.lines(section.line, next(after, source.last_line + 1) - 1)
        name, group = section.name or section.heading, index.vocabulary.group(section.kind)
        inner = _bullets(index, section)
        kind = spoken(section.kind) if section.level > 1 else "title"
        symbol = Symbol(name or "#", kind, group, whole, source.lines(section.line), inner)
        while open_at and open_at[-1][0] >= level:
            open_at.pop()
        (open_at[-1][1].children if open_at else top).append(symbol)
        open_at.append((level, symbol))
    return top


def _bullets(index: Index, section: Section) -> list[Symbol]:
    """Only those that the loader took for options or statements, and not for a list."""
    source, kind = index.source, "statement" if section.kind == "account" else "option"
    found = []
    for line in section.lines:
        if line.bullet and line.number in index.bullet_lines:
            whole = source.lines(line.number, max(each.number for each in flattened([line])))
            found.append(Symbol(line.text, kind, kind, whole, source.lines(line.number), []))
    return found
