"""Sets out the player's options, with their risk, time and odds in columns."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.content import Content

from solo.engine.actions import Decline
from solo.present.options import Back, Option
from solo.text import percent, span
from solo.tui.ink import BLANK, Lines, fit, heading, ink, joined, spread, wrap
from solo.tui.widgets.meters import bar
from solo.tui.widgets.picker import POINTER

_GROUPS = {"here": "", "talk": "", "leads": "Leads"}
_GROUPED_FROM, _LONGEST_RISK, _GAP = 7, 26, 2
_RUN_TOGETHER = 18


class _Parts(NamedTuple):
    """One option's parts. The last four have a column each."""

    lead: Content
    label: Content
    about: Content
    note: Content
    risk: Content
    time: Content
    trait: Content
    odds: Content


class Cell(NamedTuple):
    """Part of a line. `row` is the index of its option, or None for a heading."""

    row: int | None
    text: Content
    first: bool = False


Grid = list[list[Cell]]


class OptionLayout:
    def __init__(self, options: Sequence[Option], grouped: bool) -> None:
        digits = len(str(len(options)))
        self._parts = [_parts(f"{n:>{digits}} ", option) for n, option in enumerate(options, 1)]
        groups = [_GROUPS.get(option.group, "Also") for option in options]
        grouped = grouped and len(options) >= _GROUPED_FROM and len(set(groups)) > 1
        self._groups = [group if grouped else "" for group in groups]

    def __len__(self) -> int:
        return len(self._parts)

    def grid(self, width: int, snug: int, most: int) -> Grid:
        """The roomiest layout that fits `snug` lines or else `most`. No words are cut."""
        inner = max(20, width - POINTER - 1)
        rows = _table(self._parts, inner)
        half, third = (inner + POINTER) // 2, (inner + POINTER) // 3
        if len(laid := self._headed(rows, inner)) <= snug:
            return laid
        for pitch in (0, half):
            if len(laid := self._stacked(rows, inner, pitch)) <= snug:
                return laid
        # A list that has to scroll anyway is easier to read in columns than run together.
        pitches = (half, third, 1) if len(self) <= _RUN_TOGETHER else (half,)
        grids = [self._stacked(rows, inner, pitch) for pitch in pitches]
        return next((laid for laid in grids if len(laid) <= most), grids[-1])

    def _headed(self, rows: list[Lines], width: int) -> Grid:
        laid, last = [], ""
        for index, (group, lines) in enumerate(zip(self._groups, rows, strict=True)):
            if group and group != last:
                laid.append([Cell(None, heading(group.upper(), width, "$muted"))])
            last = group
            laid += [[Cell(index, line, not n)] for n, line in enumerate(lines)]
        return laid

    def _stacked(self, rows: list[Lines], width: int, pitch: int) -> Grid:
        """Neighbors with nothing in the columns share a line, on tab stops `pitch` apart."""
        laid: Grid = []
        left = 0
        for index, (parts, lines) in enumerate(zip(self._parts, rows, strict=True)):
            text = joined((parts.lead + parts.label, parts.note), " " * _GAP)
            if not pitch or parts.risk or parts.time or parts.odds or text.cell_length > width:
                laid += [[Cell(index, line, not n)] for n, line in enumerate(lines)]
                left = 0
                continue
            if text.cell_length > left:
                laid.append([])
                left = width
            wide = min(left, ceil((text.cell_length + POINTER) / pitch) * pitch - POINTER)
            laid[-1].append(Cell(index, fit(text, wide), True))
            left -= wide + POINTER
        return laid


def terms(option: Option) -> Content:
    """All that an option costs and risks, run together."""
    return joined(_parts("", option)[2:], "  ")


def _parts(number: str, option: Option) -> _Parts:
    risk = ink((f"! {option.risk}" if option.risk else "", "$error"))
    note = ink((option.note, "italic $muted"))
    if risk.cell_length > _LONGEST_RISK:
        risk, note = BLANK, joined((risk, note))
    return _Parts(
        ink((number, "bold $primary")),
        ink((option.label, "$muted" if isinstance(option.step, Back | Decline) else "")),
        ink((option.subjects, "$secondary")),
        note,
        risk,
        ink((span(option.minutes) if option.minutes else "", "$accent")),
        BLANK if option.odds is None else ink((option.trait, "$muted")),
        BLANK if option.odds is None else _odds(option.odds),
    )


def _table(options: list[_Parts], width: int) -> list[Lines]:
    """The trait has a column if every option still fits one line, and else joins the note."""
    columns = ("risk", "time", "trait", "odds")
    ends = _ends(options, columns)
    rows = [_row(t, t.note, end, width) for t, end in zip(options, ends, strict=True)]
    if not any(parts.trait for parts in options) or _whole(options, ends, width):
        return rows
    ends = _ends(options, ("risk", "time", "odds"))
    pairs = zip(options, ends, strict=True)
    return [_row(t, joined((t.note, t.trait)), end, width) for t, end in pairs]


def _whole(options: list[_Parts], ends: Lines, width: int) -> bool:
    return all(
        joined((t.lead + t.label, t.note, end), " " * _GAP).cell_length <= width
        for t, end in zip(options, ends, strict=True)
    )


def _ends(options: list[_Parts], columns: Sequence[str]) -> Lines:
    """Each option's columns, from its first that holds anything, so a label can use the rest."""
    widths = {
        name: max((getattr(t, name).cell_length for t in options), default=0) for name in columns
    }
    ends = []
    for parts in options:
        cells: Lines = []
        for name, wide in widths.items():
            text: Content = getattr(parts, name)
            spare = wide - text.cell_length
            if wide and (text or cells):
                cells.append(
                    text.pad_right(spare)
                    if name == "risk"
                    else text.pad_left(spare if cells else 0)
                )
        ends.append(Content(" " * _GAP).join(cells))
    return ends


def _row(parts: _Parts, note: Content, end: Content, width: int) -> Lines:
    room = width - end.cell_length - bool(end)
    *lines, last = wrap(parts.label, max(room, width // 3), parts.lead)
    spare = (width if lines else room) - last.cell_length - _GAP
    if (both := joined((note, parts.about))).cell_length <= spare:
        note = both
    if note and note.cell_length <= spare:
        lines.append(ink(last, " " * _GAP, note))
    else:
        corner = ink(" " * parts.lead.cell_length, ("└ ", "$faint"))
        lines += [last, *(wrap(note, width, corner) if note else [])]
    return [spread(lines[0], end, width), *(fit(line, width) for line in lines[1:])]


def _odds(odds: float) -> Content:
    color = "$success" if odds >= 0.6 else "$warning" if odds >= 0.35 else "$error"
    return ink(bar(odds, 5, color, "■", "□"), (f"{percent(odds):>5}", f"bold {color}"))
