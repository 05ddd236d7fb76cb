"""CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections import Counter
from itertools import islice

from solo.oracle.formats.build import Head
from solo.oracle.formats.lists import Text
from solo.oracle.formats.rolls import is_date, read_roll
from solo.oracle.formats.sheet import (
    RESULT_WORDS,
    WEIGHT_WORDS,
    Line,
    is_grid_header,
    names_rolls,
    read_sheet,
)
from solo.oracle.formats.titles import head_of, is_dice_title, split_title
from solo.oracle.table import Table
from solo.problems import Report
from solo.text import slug

_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)


def read_delimited(
    text: str, name: str, report: Report, first_line: int, tabs: bool = False
) -> list[Table]:
    lines = text.split("\n")
    named = _NAMED_SEPARATOR.match(lines[0])
    if named:
        lines[0] = ""
    separator = named[1] if named and named[1] in ",;\t|" else _separator(lines, tabs)
    body = [line for line in _records(lines, separator, report, first_line) if any(line.cells)]
    head = _title(body, name)
    body = _below_title(body[1:] if head else body, report)
    if not body:
        return []
    head = head or Head(name, body[0].number)
    header = body.pop(0).cells if _has_header(body, head.name, report) else None
    return read_sheet(head, header, body, report, f"{separator} ".lstrip("\t"))


def _separator(lines: list[str], tabs: bool) -> str:
    """The mark that cuts the most lines into the same number of cells."""
    sample = [re.sub('"[^"]*"', "", line) for line in islice(filter(str.strip, lines), 200)]

    def fit(mark: str) -> int:
        widths = Counter(line.count(mark) for line in sample if mark in line)
        return max(widths.values(), default=0) + widths.total()

    best = "\t" if tabs and fit("\t") else max("\t;|,", key=fit)
    split = [line.split(best) for line in sample if best in line]
    if len(split) * 2 > len(sample) or (split and _is_header(Line(0, split[0]))):
        return best
    # A single column, whose commas are only commas.
    return "\t"


def _records(lines: list[str], separator: str, report: Report, first_line: int) -> list[Line]:
    records, start = [], 0
    while start < len(lines):
        rest = (lines[i] + "\n" for i in range(start, min(len(lines), start + 100)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = _loosely(lines[start], separator, first_line + start, report), 1
        records.append(Line(first_line + start, [" ".join(cell.split()) for cell in cells]))
        start += taken
    return records


def _loosely(line: str, separator: str, number: int, report: Report) -> list[str]:
    """A line whose quotes break the rules: those that wrap a whole cell go, and the rest stay."""
    if line.count('"') % 2:
        report.warn(number, "A quotation mark on this line is never closed, so it is kept as text.")
    mark = re.escape(separator)
    cell = rf'(?:^|{mark})(?: *+"((?:[^"]|"")*+)" *+(?={mark}|$)|([^{mark}]*))'
    return [quoted.replace('""', '"') or bare for quoted, bare in re.findall(cell, line)]


def _filled(line: Line) -> int:
    return sum(map(bool, line.cells))


def _is_roll(cell: str) -> bool:
    return read_roll(cell) is not None or is_date(cell)


def _title(body: list[Line], name: str) -> Head | None:
    """The name and the die, if the first line gives both, as "d4 Street Trouble" does."""
    if len(body) < 2 or _filled(body[0]) > 1:
        return None
    lines = [Text(line.number, " ".join(line.cells).strip()) for line in body]
    wide = _filled(body[1]) > 1
    if not (all(split_title(lines[0].text)) if wide else is_dice_title(lines, 0)):
        return None
    head = head_of(lines[0], name)
    return head._replace(also=(*head.also, slug(name)))


def _below_title(body: list[Line], report: Report) -> list[Line]:
    for i, line in enumerate(body[:10]):
        if any(map(_is_roll, line.cells)) and not is_grid_header(line.cells):
            break
        if _filled(line) > 1 and (_is_header(line) or is_grid_header(line.cells)):
            return body[i:]
    start = next((i for i, line in enumerate(body[:4]) if _filled(line) > 1), 0)
    if sum(_filled(line) > 1 for line in body) * 2 <= len(body):
        return body
    if any(_is_roll(cell) for line in body[:start] for cell in line.cells):
        return body
    for line in body[:start]:
        report.warn(line.number, "This line is read as a title, not as a row.")
    return body[start:]


def _is_header(line: Line) -> bool:
    words = RESULT_WORDS | WEIGHT_WORDS
    return any(slug(cell) in words or (names_rolls(cell) and len(cell) < 12) for cell in line.cells)


def _has_header(body: list[Line], name: str, report: Report) -> bool:
    first = body[0]
    lead = next(cell for cell in first.cells if cell)
    if is_grid_header(first.cells) and not (first.cells[0] and _is_roll(lead)):
        return True
    if _is_roll(lead):
        return False
    if _is_header(first) or slug(lead) == slug(name):
        return True
    if all(_filled(line) == 1 for line in body):
        return False
    if len(body) > 1 and not _is_roll(body[1].cells[0]):
        said = "This line is read as the names of the columns, not as a row."
        report.warn(first.number, said, 'To be sure of it, call one column "Result".')
    return len(body) > 1
