"""The numbers in a roll column, and the dice in a heading, as people write them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solo.dice.notation import looks_like_dice

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_NUMBER = r"([-+]?[0-9]{1,7})(?:[.,]0)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:--?|to|\.\.\.?|…) ?{_NUMBER})?")
# After a negative number the second of two dashes is a minus: "-3--2", but "1--3".
_NEGATIVES = re.compile(r"(-[0-9]+) ?-(-[0-9]+)")
_SEVERAL = re.compile(r"[0-9]{1,7}(?: ?(?:[,/&]|or) ?[0-9]{1,7})+")
_OR_MORE = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|[≥>]=? ?{_NUMBER}"
)
_OR_LESS = re.compile(rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under))|[≤<]=? ?{_NUMBER}")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"\d+[-. ]+{_MONTH}.*|{_MONTH}[-. ]+\d+|\d+([-/.])\d+\1\d+.*", re.IGNORECASE)
_DICE = re.compile(r"(?<![\w-])[0-9]*d(?:[0-9]|%|f(?![a-jl-z]))", re.IGNORECASE)
_WORD_END = re.compile(r"(?<=[\w%!)])(?!\w)|(?<=[0-9])(?=s\b)")
# What goes on to change a roll, as "(by night)", "Result" and "+ Cool" do not.
_MORE_DICE = re.compile(
    r"(?!s\b)[\w!][^\s:|]*| ?[*/×^<>=]+ ?d?[0-9]\S*| ?[-+] ?[0-9]*d?[0-9]\S*"
    r"|,? \(?(?:keep|take|drop|explod|re-?roll|highest|lowest|best of|worst of)[^:|]*",
    re.IGNORECASE,
)


class Roll(NamedTuple):
    """None is an open end, as in "10+"."""

    low: int | None
    high: int | None
    # What the top means if it is all zeros and the die counts from one: 100 for "00".
    wraps_to: int = 0


def read_roll(cell: str) -> Roll | None:
    text = " ".join(cell.translate(_DASHES).lower().split()).strip("*_`'\"=[]() ").rstrip(".:")
    if len(text) > 40:
        return None
    if match := _NEGATIVES.fullmatch(text) or _RANGE.fullmatch(text):
        low, top = int(match[1]), match[2] or match[1]
        return Roll(low, int(top), 0 if top.strip("0") or low < 0 else 10 ** len(top))
    if _SEVERAL.fullmatch(text):
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        unbroken = all(after == before + 1 for before, after in pairwise(numbers))
        return Roll(numbers[0], numbers[-1]) if unbroken else None
    strict = int(text[:1] in "<>" and "=" not in text)
    if match := _OR_MORE.fullmatch(text):
        return Roll(int(match[1] or match[2]) + strict, None)
    if match := _OR_LESS.fullmatch(text):
        return Roll(None, int(match[1] or match[2]) - strict)
    return None


def is_dash(cell: str) -> bool:
    return bool(cell) and not cell.translate(_DASHES).strip("- ")


def is_date(cell: str) -> bool:
    """Spreadsheets turn 1-3 into a date."""
    return len(cell) < 30 and _DATE.fullmatch(cell) is not None


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are a table's rolls, and not results that happen to be numbers."""
    rolls = [roll for cell in cells if (roll := read_roll(cell))]
    if len(rolls) < 2 or len(rolls) * 2 < len(cells):
        return False
    signed = any((roll.low or 0) < 0 for roll in rolls)
    spans = sorted((r.low or 0, r.high or (0 if signed else r.wraps_to)) for r in rolls)
    follows = sum(low == high + 1 for (_, high), (low, _) in pairwise(spans))
    # Three bands of a d66 table read 11-26, 31-46, 51-66.
    follows += sum(high % 10 == 6 and low == high + 5 for (_, high), (low, _) in pairwise(spans))
    first = spans[0][0]
    ranged = first == 1 and any(low < high for low, high in spans)
    return ranged or ((first <= 4 or first in (11, 111)) and follows * 2 >= len(spans) - 1)


def find_dice(text: str) -> tuple[int, int] | None:
    """Where a heading names dice. The span takes in notation that cannot be rolled."""
    text = text[:100].translate(_DASHES).replace("_", " ")
    if not (first := _DICE.search(text)):
        return None
    ends = [end.start() for end in _WORD_END.finditer(text, first.end())]
    known = [end for end in ends if looks_like_dice(text[first.start() : end])]
    end = known[-1] if known else first.end()
    more = _MORE_DICE.match(text, end)
    return first.start(), more.end() if more else end


def dice_in(text: str) -> str:
    """The dice that a heading such as "Roll 2d6" or "d100 (by night)" names, if any."""
    span = find_dice(text)
    return text[span[0] : span[1]].translate(_DASHES) if span else ""


def is_all_dice(text: str) -> bool:
    """Whether the text is meant as dice and nothing else, even if they cannot be rolled."""
    return looks_like_dice(text) or find_dice(text.strip()) == (0, len(text.strip()))
