"""What reading and showing a hero's sheet has alike under any rulebook."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from solo.engine.api import Hero, SheetPart
from solo.problems import Report
from solo.script.fields import BadValue, Record
from solo.script.outline import Section
from solo.text import slug

S = TypeVar("S")

UNUSUAL = "Outside the rules for new heroes"


def refuse_headings(sections: Iterable[Section], report: Report, fix: str = "") -> None:
    for section in sections:
        report.error(section.line, f'A hero file has no "{section.heading}".', fix)


@contextmanager
def reporting(report: Report, record: Record, key: str, label: str = "") -> Iterator[None]:
    """Reports a BadValue at the line that gave `key`, and carries on after the block."""
    try:
        yield
    except BadValue as bad:
        report.error(record.lines[key], f"{label or key.capitalize()}: {bad.message}", bad.fix)


def hero_of(
    name: str, rules: str, role: str, points: int, record: Record, sheet: S, breaches: Sequence[str]
) -> Hero[S]:
    """A sheet that breaks the rules for new heroes is noted, and may still be played."""
    note = f"{UNUSUAL}: {'; '.join(breaches)}." if breaches else ""
    own = tuple(
        SheetPart(title, tuple((line, "") for line in lines))
        for title, lines in record.notes.items()
    )
    return Hero(slug(name), name, rules, role, points, record.prose, sheet, "", note, own)


def filled(parts: Iterable[SheetPart]) -> list[SheetPart]:
    return [part for part in parts if part.rows]


def as_typed(label: str, value: str) -> str:
    """A printed row that reads the same in a hero file."""
    return f"{label.lower()}: {value}" if value else label
