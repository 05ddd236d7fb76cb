"""Rows and columns, from a pipe table or a spreadsheet: which are rolls and which results."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from solo.markup.hidden import unlinked
from solo.oracle.formats.build import Entry, Head, numbered, weighted
from solo.oracle.formats.rolls import counts_up, dice_in, is_dash, is_date, read_roll
from solo.oracle.formats.totals import totals_in, ungrouped
from solo.oracle.table import Table
from solo.problems import Report
from solo.text import slug

WIDEST = 100
ROLL_WORDS = {"roll", "rolls", "die", "dice", "d", "range", "#", "%", "no", "die-roll", "dice-roll"}
WEIGHT_WORDS = {"weight", "weights"}
RESULT_WORDS = {"result", "results", "text", "entry", "name", "names", "description", "item"}
_BOUNDS = {("min", "max"), ("low", "high"), ("from", "to")}
_WHOLE = re.compile(r"[x×]?([0-9]{1,9})(?:[.,]0+)? ?%?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: list[str]


def names_rolls(label: str) -> bool:
    return slug(label) in ROLL_WORDS or bool(dice_in(label))


def topic_of(header: Sequence[str]) -> str:
    """What a header says that its table is about, if it says more than "Result"."""
    vague = {*RESULT_WORDS - {"name", "names", "item"}, *WEIGHT_WORDS, *chain(*_BOUNDS), "outcome"}
    labels = (unlinked(label).strip("*_` ") for label in header)
    told = (label for label in labels if label and not names_rolls(label) and not read_roll(label))
    return next((label for label in told if slug(label) not in vague), "")


def read_sheet(
    head: Head, header: list[str] | None, body: Sequence[Line], report: Report, separator: str
) -> list[Table]:
    body = [line for line in body if any(line.cells) and line.cells != header]
    width = len(header) if header else max((len(line.cells) for line in body), default=1)
    if width > WIDEST:
        report.error(head.line, f'The table "{head.name}" has more than {WIDEST} columns.')
        return []
    body = [_fitted(line, width, report, separator) for line in body]
    if not body:
        return weighted(head, [], report)
    filled = [i for i in range(width) if any(line.cells[i] for line in body)]
    labels = [unlinked(header[i]).strip("*_` ") if header else "" for i in filled]
    body = [Line(line.number, [line.cells[i] for i in filled]) for line in body]
    if _is_grid(labels, body):
        return _grid(head, labels, body, report)
    labels, body = _bounds_joined(labels, body)
    rolls = [i for i, label in enumerate(labels) if _is_roll_column(i, label, body)]
    body = _less_totals(body, rolls, report)
    if not rolls or len(rolls) == len(labels):
        return _unnumbered(head, labels, body, report)
    step = rolls[1] - rolls[0] if len(rolls) > 1 else 0
    if step > 1 and rolls == list(range(0, len(labels), step)) and len(labels) % step == 0:
        return _side_by_side(head, labels, body, step, report)
    results = [i for i in range(len(labels)) if i not in rolls]
    whole = [i for i in rolls if not any(is_dash(line.cells[i]) for line in body)]
    if len(rolls) == 1 or whole:
        chosen = (whole or rolls)[0]
        for other in (i for i in rolls if i != chosen):
            said = f'This table is rolled on "{labels[chosen]}", not on "{labels[other]}".'
            report.warn(head.line, said, "To use that column, give it a table of its own.")
        return _numbered(head, labels, body, chosen, results, report)
    # No column reaches every row, so each is a table.
    for line in body:
        if all(is_dash(line.cells[i]) for i in rolls):
            report.warn(line.number, "This row has no roll, so it is left out.")
    tables = []
    for i in rolls:
        own = [line for line in body if not is_dash(line.cells[i])]
        named = head._replace(name=f"{head.name} {labels[i]}")
        tables += _numbered(named, labels, own, i, results, report)
    return tables


def _fitted(line: Line, width: int, report: Report, separator: str) -> Line:
    cells = line.cells[:width] + [""] * (width - len(line.cells))
    if extra := [cell for cell in line.cells[width:] if cell]:
        said = "This row has more cells than the header, so the last ones are read as one."
        report.warn(line.number, said)
        cells[-1] = separator.join(filter(None, [cells[-1], *extra]))
    return Line(line.number, cells)


def _less_totals(body: list[Line], rolls: list[int], report: Report) -> list[Line]:
    totals = totals_in([line.cells for line in body], rolls)
    for at in (at for at, sure in totals.items() if not sure):
        said = "This row is read as a total and left out, though the rows do not add up to it."
        report.warn(body[at].number, said, "If it is a result, give it another name.")
    return [line for at, line in enumerate(body) if at not in totals]


def _is_roll_column(index: int, label: str, body: Sequence[Line]) -> bool:
    cells = [cell for line in body if (cell := line.cells[index]) and not is_dash(cell)]
    numbers = sum(bool(read_roll(cell)) or is_date(cell) for cell in cells)
    if names_rolls(label):
        return numbers > 0 and numbers * 2 >= len(cells)
    if index or slug(label) in WEIGHT_WORDS:
        return False
    return counts_up(cells) or (not label and numbers > 0 and numbers * 2 >= len(cells))


def _bounds_joined(labels: list[str], body: list[Line]) -> tuple[list[str], list[Line]]:
    """Columns such as Min and Max, made into one roll column."""
    for i in range(len(labels) - 1):
        named = (slug(labels[i]), slug(labels[i + 1])) in _BOUNDS
        if named and len(labels) > 2 and read_roll(body[0].cells[i]):
            body = [
                Line(n, [*cells[:i], "-".join(filter(None, cells[i : i + 2])), *cells[i + 2 :]])
                for n, cells in body
            ]
            return [*labels[:i], "roll", *labels[i + 2 :]], body
    return labels, body


def _numbered(
    head: Head, labels: list[str], body: list[Line], roll: int, results: list[int], report: Report
) -> list[Table]:
    entries: list[Entry] = []
    for number, cells in body:
        own = tuple(cells[i] for i in results)
        if cells[roll] or not entries:
            entries.append(Entry(number, own, cells[roll]))
        else:
            pairs = zip(entries[-1].cells, own, strict=True)
            entries[-1] = entries[-1]._replace(cells=tuple(f"{a} {b}".strip() for a, b in pairs))
    columns = tuple(labels[i] for i in results) if any(labels) else ()
    head = head._replace(dice=dice_in(labels[roll]) or head.dice, columns=columns)
    return numbered(head, entries, report)


def _side_by_side(
    head: Head, labels: list[str], body: list[Line], step: int, report: Report
) -> list[Table]:
    """A long table folded to save paper, or short ones that share a page."""
    starts = range(0, len(labels), step)
    parts = [[Line(n, c[i : i + step]) for n, c in body if any(c[i : i + step])] for i in starts]
    results = list(range(1, step))
    if len({part[0].cells[0] for part in parts}) == len(parts):
        return _numbered(head, labels, [ln for part in parts for ln in part], 0, results, report)
    tables = []
    for i, part in zip(starts, parts, strict=True):
        named = head._replace(name=f"{head.name} {labels[i + 1]}".strip())
        tables += _numbered(named, labels[i : i + step], part, 0, results, report)
    return tables


def _unnumbered(head: Head, labels: list[str], body: list[Line], report: Report) -> list[Table]:
    weights = [i for i, label in enumerate(labels) if slug(label) in WEIGHT_WORDS]
    column = weights[0] if weights and len(labels) > 1 else None
    if column is not None and not any(
        _WHOLE.fullmatch(ungrouped(line.cells[column])) for line in body
    ):
        report.warn(head.line, "The weight column has no whole numbers, so it is read as a result.")
        column = None
    results = [i for i in range(len(labels)) if i != column]
    entries = []
    for number, cells in body:
        written = "" if column is None else cells[column]
        weight = _WHOLE.fullmatch(ungrouped(written))
        if written and not weight:
            report.error(
                number, f'The weight "{written[:40]}" is not a whole number, so 1 is used.'
            )
        entries.append(
            Entry(number, tuple(cells[i] for i in results), "", int(weight[1]) if weight else 1)
        )
    columns = tuple(labels[i] for i in results) if any(labels) else ()
    return weighted(head._replace(columns=columns), entries, report)


def _faces(cell: str) -> range:
    roll = read_roll(cell)
    return range(roll.low, roll.high + 1) if roll and roll.low and roll.high else range(0)


def is_grid_header(labels: Sequence[str]) -> bool:
    tops = [_faces(label) for label in labels[1:]]
    return len(tops) > 1 and all(tops) and tops[0][0] == 1 and counts_up(labels[1:])


def _is_grid(labels: list[str], body: list[Line]) -> bool:
    return is_grid_header(labels) and sum(bool(_faces(c[0])) for _, c in body) * 2 > len(body)


def _grid(head: Head, labels: list[str], body: list[Line], report: Report) -> list[Table]:
    """One die picks the row and another the column."""
    across = [_faces(label) for label in labels[1:]]
    sixes = across[-1][-1] == 6 and all(len(_faces(cells[0])) <= 1 for _, cells in body)
    d66 = sixes and max(_faces(cells[0]).stop for _, cells in body) == 7
    entries = []
    for number, (first, *cells) in body:
        if not (down := _faces(first)):
            said = f'"{first[:40]}" is not a roll, so this row of the grid is left out.'
            report.error(number, said, "Start the row with its number.")
            continue
        for faces, cell in zip(across, cells, strict=True):
            if cell:
                roll = f"{down[0]}{faces[0]}-{down[0]}{faces[-1]}"
                entries.append(Entry(number, (cell,), roll, len(down) * len(faces)))
    if d66:
        return numbered(head._replace(dice="d66"), entries, report)
    return weighted(head._replace(dice=""), entries, report)
