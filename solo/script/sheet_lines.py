"""What an editor wraps a hero's sheet in, taken off: properties, tables, check boxes and marks."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from solo.markup.read import unmarked
from solo.script.outline import NUMBERED, Line, flattened, make_line

_QUOTE = re.compile(r"(?:> ?)+(?:\[!\w+\][+-]? *)?")
_BOX = re.compile(r"\[([ xX])\] +(.+)")
_TABLE_RULE = re.compile(r"[|:\s-]+")
_FENCE = re.compile(r"(```+|~~~+)\w*")
_YAML_LIST = re.compile(r"\[(?!\[)(.*)\]")
_YAML_NOTHING = ("", "null", "~")


def plain_lines(lines: list[Line]) -> list[Line]:
    """The lines as they would have been typed with no editor. What is unticked is `escaped`."""
    found = []
    for line in lines:
        if _FENCE.fullmatch(line.text):
            found += plain_lines(line.children)
        else:
            found.append(replace(_plain(line), children=plain_lines(line.children)))
    return found


def _plain(line: Line) -> Line:
    text, bullet = line.text, line.bullet
    if line.escaped or line.front:
        return line
    if quote := _QUOTE.match(text):
        inner = make_line(line.number, text[quote.end() :])
        text, bullet = inner.text, inner.bullet
    if item := NUMBERED.fullmatch(text):
        text, bullet = item[1], True
    if bullet and (box := _BOX.fullmatch(text)):
        if box[1] == " ":
            return replace(line, escaped=True)
        text = box[2]
    return replace(line, text=unmarked(text), bullet=bullet)


def without_properties(lines: list[Line], wanted: Callable[[Line], bool]) -> list[Line]:
    """The lines, less the front matter that is not `wanted` or is empty."""
    found, keeping = [], False
    for at, line in enumerate(lines):
        if not line.front:
            found.append(line)
        elif line.bullet:
            found += [replace(line, text=_unquoted(line.text))] if keeping else []
        elif line.key and not wanted(line):
            keeping = False
            found += without_properties(line.children, wanted)
        elif not line.text.startswith("#"):
            items = line.children or [after for after in lines[at + 1 : at + 2] if after.bullet]
            keeping = not line.key or line.value not in _YAML_NOTHING or bool(items)
            found += [_property(line)] if keeping else []
    return found


def _property(line: Line) -> Line:
    if line.value[:1] in ("|", ">"):
        words = " ".join(each.text for each in flattened(line.children))
        return make_line(line.number, f"{line.key}: {words}")
    if not line.key:
        return line
    listed = _YAML_LIST.fullmatch(line.value)
    value = ", ".join(map(_unquoted, listed[1].split(","))) if listed else _unquoted(line.value)
    items = [replace(each, text=_unquoted(each.text)) for each in line.children]
    return replace(line, text=f"{line.text.partition(':')[0]}: {value}", children=items)


def _unquoted(text: str) -> str:
    text = text.strip()
    return unmarked(text[1:-1] if len(text) > 1 and text[0] == text[-1] in "\"'" else text)


def without_tables(lines: list[Line], known: Callable[[str], object]) -> Iterator[Line]:
    """Each trait in a table as a line of its own, whether the names run across or down."""
    across: list[str] = []
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        if not line.text.startswith("|"):
            across = []
            yield line
            continue
        cells = [cell.strip() for cell in line.text.removesuffix("|")[1:].split("|")]
        if _TABLE_RULE.fullmatch(line.text):
            continue
        heads = after and after.text.startswith("|") and _TABLE_RULE.fullmatch(after.text)
        if heads and not any(map(str.isdigit, line.text)):
            across = cells if len(cells) > 1 and all(map(known, cells)) else []
            if across or not known(cells[0]) or _heads_columns(cells):
                continue
        if across:
            rows = [list(pair) for pair in zip(across, cells, strict=False) if pair[1]]
            rows += [cells[len(across) :]]
        elif known(cells[0]) or any(map(known, cells[2::2])):
            rows = [cells[at : at + 2] for at in range(0, len(cells), 2)]
        else:
            rows = [[cells[0], ", ".join(filter(None, cells[1:]))]]
        for row in filter(any, rows):
            text = ": ".join(filter(None, row))
            if not known(text) or len(cells) == 1:
                yield replace(line, text=text, bullet=True, gap=False)


def _heads_columns(cells: list[str]) -> bool:
    return cells[-1].casefold() in ("", "level", "value", "score", "rating", "die", "dice")
