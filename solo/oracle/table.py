"""A random table, and the true odds of its rows."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import lcm

from msgspec import Struct

from solo.dice.notation import parse_dice
from solo.text import slug


class Row(Struct, frozen=True, omit_defaults=True):
    low: int
    high: int
    text: str
    cells: tuple[str, ...] = ()
    line: int = 0


class Table(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    dice: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()
    file: str = ""
    line: int = 0
    # What else links may call it: its id as a document, and any name it had before a clash.
    also: tuple[str, ...] = ()

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """Each row's share of the rolls. Rows that claim the same number split it evenly."""
        ways = parse_dice(self.dice).ways()
        totals, below = list(ways), [0, *accumulate(ways.values())]
        change = Counter(row.low for row in self.rows)
        change.subtract(row.high + 1 for row in self.rows)
        edges = sorted(change)
        # Between one edge and the next, every number is claimed by the same rows.
        claims = list(accumulate(change[edge] for edge in edges))
        scale = lcm(*{count for count in claims if count})
        share = dict.fromkeys(edges[:1], 0)
        for (start, end), count in zip(pairwise(edges), claims, strict=False):
            rolls = below[bisect_left(totals, end)] - below[bisect_left(totals, start)]
            share[end] = share[start] + (rolls * scale // count if count else 0)
        return tuple(share[row.high + 1] - share[row.low] for row in self.rows)

    def odds(self) -> tuple[Fraction, ...]:
        """Each row's chance of being drawn, given that a roll in a gap is made again."""
        whole = sum(self.weights) or 1
        return tuple(Fraction(weight, whole) for weight in self.weights)


Tables = Mapping[str, Table]


def by_id(tables: Iterable[Table]) -> dict[str, Table]:
    """Tables keyed for drawing. A later table replaces an earlier one of the same name."""
    return {slug(table.name): table for table in tables}


def joined(cells: Iterable[str]) -> str:
    return " · ".join(cell for cell in cells if cell)


def together(results: Iterable[str]) -> str:
    """Several results of one roll, as one."""
    said = ""
    for result in filter(None, results):
        said += ("" if not said else " " if said[-1] in '.!?…"”' else "; ") + result
    return said


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"
