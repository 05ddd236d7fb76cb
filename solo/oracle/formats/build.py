"""From the rows that a reader found to a table with dice."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solo.dice.notation import MOST_SIDES, Dice, even_die, parse_dice
from solo.oracle.formats.rolls import Roll, is_dash, is_date, read_roll
from solo.oracle.links import links
from solo.oracle.table import Row, Table, joined, span
from solo.problems import Report, SoloError

MOST_ROWS = 20_000

_WEIGHT = re.compile(r"\( ?(?:[x×] ?([0-9]{1,99})|([0-9]{1,99}) ?[x×]) ?\) ?", re.IGNORECASE)


class Head(NamedTuple):
    """What is known of a table before its rows."""

    name: str
    line: int
    dice: str = ""
    columns: tuple[str, ...] = ()
    also: tuple[str, ...] = ()


class Entry(NamedTuple):
    line: int
    cells: tuple[str, ...]
    roll: str = ""
    weight: int = 1


def has_weight(text: str) -> bool:
    return _WEIGHT.match(text) is not None


def results_of(dice: str) -> int:
    """How many totals these dice have, or 0 if they cannot be rolled."""
    return 0 if _fault_in(dice) else len(parse_dice(dice).ways())


def weighted(head: Head, entries: Sequence[Entry], report: Report) -> list[Table]:
    """A table of rows that have no numbers of their own."""
    rows, top = [], 0
    for entry in map(_weighed, entries):
        if entry.weight < 1:
            report.warn(entry.line, "This row has no weight, so it is left out.")
            continue
        rows.append(_row(top + 1, top + entry.weight, entry))
        top += entry.weight
    if top > MOST_SIDES and len(rows) <= MOST_ROWS:
        said = f'The weights of "{head.name}" add up to more than {MOST_SIDES:,}.'
        report.error(head.line, said, "Use smaller ones.")
        return []
    if rows and (dice := _declared(head)):
        totals = list(dice.ways())
        if len(totals) == top:
            rows = [
                Row(totals[r.low - 1], totals[r.high - 1], r.text, r.cells, r.line) for r in rows
            ]
            return _table(head, dice, rows, report)
        said = f'{dice} has {len(totals)} results and "{head.name}" has {top}, so it is not used.'
        report.warn(head.line, said, "Number the rows, or change the dice.")
    return _table(head, even_die(1, top), rows, report)


def numbered(head: Head, entries: Sequence[Entry], report: Report) -> list[Table]:
    """A table of rows that each say which rolls they take."""
    read = [(roll, entry) for entry in entries if (roll := _roll(entry, report))]
    if not read:
        return _table(head, even_die(1, 1), [], report)
    dice = _declared(head)
    totals = list(dice.ways()) if dice else []
    from_zero = (bool(totals) and totals[0] <= 0) or _starts_at_zero([roll for roll, _ in read])
    spans: list[tuple[int | None, int | None]] = []
    for (low, high, wraps_to), _ in read:
        if wraps_to and (not from_zero or (low or 0) > 0):
            low, high = wraps_to if low == 0 else low, wraps_to
        spans.append((low, high))
    numbers = sorted(number for pair in spans for number in pair if number is not None)
    if not dice or _means_one_die(dice, numbers):
        dice = _guess(numbers, any(None in pair for pair in spans))
        if numbers[-1] - min(1, numbers[0]) >= MOST_SIDES:
            said = f'The rolls of "{head.name}" span more than {MOST_SIDES:,} numbers.'
            report.error(head.line, said, "Use smaller ones.")
            return []
        totals = list(dice.ways())
    rows = []
    for (low, high), (_, entry) in zip(spans, read, strict=True):
        start = low if low is not None else min(totals[0], high or 0)
        end = max(totals[-1], start) if high is None else high
        if start > end:
            said = f'The roll "{entry.roll}" runs backwards. It is read as {end}-{start}.'
            report.warn(entry.line, said)
        if not any(entry.cells):
            report.warn(entry.line, f"The row for {entry.roll} is empty.")
        rows.append(_row(min(start, end), max(start, end), entry))
    return _table(head, dice, rows, report)


def _weighed(entry: Entry) -> Entry:
    if not (match := _WEIGHT.match(entry.cells[0])):
        return entry
    cells = (entry.cells[0][match.end() :], *entry.cells[1:])
    return entry._replace(cells=cells, weight=int(match[1] or match[2]))


def _roll(entry: Entry, report: Report) -> Roll | None:
    if roll := read_roll(entry.roll):
        return roll
    row = f'"{joined(entry.cells)[:40]}"'
    if not entry.roll or is_dash(entry.roll):
        report.warn(entry.line, f"The row {row} has no roll, so it is left out.")
    elif is_date(entry.roll):
        said = f'The roll for {row} has become a date, "{entry.roll}", so the row is left out.'
        report.error(entry.line, said, "Format the spreadsheet's column as text, and retype it.")
    else:
        said = f'"{entry.roll[:40]}" is not a roll, so the row {row} is left out.'
        report.error(entry.line, said, "Write a number or a range, like 7 or 01-05.")
    return None


def _declared(head: Head) -> Dice | None:
    return None if _fault_in(head.dice) else parse_dice(head.dice)


def _fault_in(dice: str) -> str:
    try:
        parse_dice(dice)
    except SoloError as error:
        return str(error)
    return ""


def _starts_at_zero(rolls: list[Roll]) -> bool:
    """A zero that opens the count is zero. Elsewhere it is the 10 of a d10, the 100 of a d100."""
    opens = rolls[0].low == 0 and len(rolls) > 1 and rolls[1].low == 1
    return opens or any((r.low or 0) < 0 or (r.low == 0 and (r.high or 0) > 0) for r in rolls)


def _means_one_die(dice: Dice, numbers: list[int]) -> bool:
    """Whether the rows read the named die another way: d100 as 00-99, or d66 as 1-66."""
    if str(dice) in ("d10", "d100"):
        return (numbers[0], numbers[-1]) == (0, dice.terms[0].sides - 1)
    return str(dice) == "d66" and (numbers[0], numbers[-1]) == (1, 66)


def _guess(numbers: list[int], open_ended: bool) -> Dice:
    low, high = numbers[0], numbers[-1]
    for digits in ("66", "666"):
        sixes = all(len(str(n)) == len(digits) and set(str(n)) <= set("123456") for n in numbers)
        if sixes and high > int(digits) // 2:
            return parse_dice(f"d{digits}")
    if open_ended and low > 2 and high <= 12:
        return parse_dice("2d6")
    if 2 <= low <= 4 and high in (low * sides for sides in (4, 6, 8, 10, 12, 20)):
        return parse_dice(f"{low}d{high // low}")
    return even_die(min(1, low), max(1, high))


def _row(low: int, high: int, entry: Entry) -> Row:
    cells = entry.cells if len(entry.cells) > 1 else ()
    return Row(low, high, joined(entry.cells), cells, entry.line)


def _has_words(head: Head, row: Row, report: Report) -> bool:
    """Foundry can point at an item by its id alone, which means nothing outside Foundry."""
    bare = (
        [link for link in links(row) if not link.label and not link.ids] if "@" in row.text else []
    )
    if bare:
        said = (
            f'The row for {span(row.low, row.high)} in "{head.name}" gives only the id of a '
            f'document, "{bare[0].document[3:]}", so it is left out.'
        )
        report.error(row.line, said, "Write the document's name in the row.")
    return not bare


def _table(head: Head, dice: Dice, rows: list[Row], report: Report) -> list[Table]:
    if report.strict:
        rows = [row for row in rows if _has_words(head, row, report)]
    if not rows:
        report.error(head.line, f'The table "{head.name}" has no rows.')
    elif head.dice and report.strict and (fault := _fault_in(head.dice)):
        report.error(head.line, f'The table "{head.name}" has dice that cannot be rolled.', fault)
    elif len(rows) > MOST_ROWS:
        said = f'The table "{head.name}" has more than {MOST_ROWS:,} rows.'
        report.error(head.line, said, "Split it up.")
    else:
        columns = head.columns if rows[0].cells else ()
        return [Table(head.name, str(dice), tuple(rows), columns, line=head.line, also=head.also)]
    return []
