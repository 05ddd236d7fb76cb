"""Lists: bulleted, numbered, or just one result a line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solo.oracle.formats.build import Entry, Head, has_weight, numbered, weighted
from solo.oracle.formats.rolls import counts_up, read_roll
from solo.oracle.table import Table
from solo.problems import Report

BULLET = re.compile(r"(?:[-*+–—](?: |$)|[•◦▪·] ?|-(?=[^\W\d]|[{\"“]))")
_SIGNED = r"[-–−+]?[0-9]{1,7}"
_ROLL = rf"[*_]{{0,2}}(?P<roll>{_SIGNED}(?: ?(?:[-–—−]|to) ?{_SIGNED}|\+)?)[*_]{{0,2}}"
_MARKED = re.compile(rf"\(?{_ROLL}[.):][*_]{{0,2}}(?: |$|(?=[^\W\d]))")
_BARE = re.compile(rf"{_ROLL}(?: [-–—=:])? ")


class Text(NamedTuple):
    number: int
    text: str


def _tidy(line: Text) -> str:
    return " ".join(line.text.split())


def _indent(line: Text) -> int:
    wide = line.text.expandtabs(4)
    return len(wide) - len(wide.lstrip())


def _number(text: str, bare: bool) -> re.Match[str] | None:
    return _MARKED.match(text) or (_BARE.match(text) if bare else None)


def has_bare_numbers(lines: Sequence[Text]) -> bool:
    """Whether "3 Pawnbroker" is a numbered row here, as "12 Dock Street" is not."""
    rolls = [match["roll"] for line in lines if (match := _number(_tidy(line), True))]
    # "+1 sword" and "-2 to hit" are results. Rolls that have signs pass through zero.
    through_zero = any((r.low or 0) <= 0 <= (r.high or 0) for r in map(read_roll, rolls) if r)
    return counts_up(rolls if through_zero else [roll for roll in rolls if roll[0].isdigit()])


def starts_item(line: Text, bare: bool) -> bool:
    return bool(BULLET.match(_tidy(line)) or _number(_tidy(line), bare))


def read_list(
    head: Head, lines: Sequence[Text], start: int, bare: bool, report: Report
) -> tuple[list[Table], int]:
    """The list that starts at `lines[start]`, and where it ends."""
    entries: list[Entry] = []
    margin, at = _indent(lines[start]), start
    while at < len(lines):
        line, text = lines[at], _tidy(lines[at])
        inside = _indent(line) >= margin + 2
        bullet, number = BULLET.match(text), _number(text, bare)
        # Under a numbered row a bullet is a detail, and under a bullet a number is just text.
        nested = inside and bool(entries) and bool(entries[-1].roll) != bool(number)
        if not text:
            pass
        elif number and not nested:
            entries.append(Entry(line.number, (text[number.end() :],), number["roll"]))
        elif bullet and not nested:
            entries.append(Entry(line.number, (text[bullet.end() :],)))
        elif inside or (lines[at - 1].text.strip() and not text.startswith("|")):
            if not inside and at + 1 < len(lines) and "|" in text and "|" in lines[at + 1].text:
                break
            entries[-1] = entries[-1]._replace(cells=(f"{entries[-1].cells[0]} {text}".strip(),))
        else:
            break
        at += 1
    return _table(head, entries, report), at


def read_plain(head: Head, lines: Sequence[Text], report: Report) -> list[Table]:
    entries = [Entry(line.number, (text,)) for line in lines if (text := _tidy(line))]
    return weighted(head, entries, report)


def _table(head: Head, entries: list[Entry], report: Report) -> list[Table]:
    rolls = [entry.roll for entry in entries]
    if not any(rolls):
        entries = [entry for entry in entries if entry.cells[0]]
        inner = [match for entry in entries if (match := _number(entry.cells[0], True))]
        marked = all(_MARKED.match(entry.cells[0]) or not entry.cells[0] for entry in entries)
        labels = [match["roll"] for match in inner]
        # "- 2 men in a van" is no roll; "- 2: a van" and "- 2-5 a van" are.
        rolled = marked or not all(label.lstrip("-–−+").isdigit() for label in labels)
        if len(inner) < len(entries) or not rolled or not counts_up(labels):
            return weighted(head, entries, report)
        entries = [
            Entry(entry.line, (entry.cells[0][match.end() :],), match["roll"])
            for entry, match in zip(entries, inner, strict=True)
        ]
        return numbered(head, entries, report)
    if not all(rolls):
        said = "Only some rows of this list are numbered, so the numbers are not used."
        report.warn(entries[rolls.index("")].line, said, "Number all of them or none.")
        return weighted(head, entries, report)
    # Markdown lets every item be "1.", and counts them itself.
    if (len(set(rolls)) == 1 and rolls[0].isdigit()) or any(
        has_weight(e.cells[0]) for e in entries
    ):
        return weighted(head, entries, report)
    return numbered(head, entries, report)
