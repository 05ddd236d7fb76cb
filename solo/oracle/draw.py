"""Rolling on a table, and on whatever its row calls for."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from solo.dice.notation import parse_dice
from solo.dice.roller import Roller
from solo.oracle.links import Link, again, pieces
from solo.oracle.table import Row, Table, Tables, joined
from solo.problems import SoloError, did_you_mean
from solo.text import listed, slug

DEEPEST = 20
MOST_ROLLS = 200
MOST_SUGGESTED = 5
# A roller's die is fair only while it is far smaller than the roller's 64 bits.
_FINEST_BITS = 40


class Drawn(NamedTuple):
    text: str
    cells: tuple[str, ...]
    total: int
    table: Table


def draw(
    tables: Tables, name: str, roller: Roller, used: dict[str, list[int]] | None = None
) -> Drawn:
    """Roll on a table. With `used`, which is updated, no row repeats until the table is spent."""
    key = slug(name)
    if key not in tables:
        raise SoloError(no_such_table(name, tables))
    total, cells = _Draw(tables, roller, used).table(key, ())
    return Drawn(joined(cells), cells, total, tables[key])


def tables_like(name: str, tables: Tables) -> list[Table]:
    """The tables that part of a name, or the name of a file, may stand for."""
    key = slug(name)
    files = {file: re.split(r"[/\\]", file)[-1] for file in {t.file for t in tables.values()}}
    meant = {
        file for file, base in files.items() if key in map(slug, (base, base.rpartition(".")[0]))
    }
    filed = [table for table in tables.values() if table.file in meant]
    named = [table for own, table in tables.items() if f"-{key}" in f"-{own}"]
    return ([table for table in filed if table in named] or filed or named) if key else []


def no_such_table(name: str, tables: Tables) -> str:
    like = sorted((f'"{table.name}"' for table in tables_like(name, tables)), key=len)
    if len(like) > MOST_SUGGESTED:
        like[MOST_SUGGESTED - 1 :] = [f"one of {len(like) - MOST_SUGGESTED + 1} more"]
    hint = f"Did you mean {listed(like, 'or')}?" if like else ""
    hint = hint or did_you_mean(name, (table.name for table in tables.values()))
    return f'There is no table called "{name}". {hint}'.strip()


class _Draw:
    def __init__(self, tables: Tables, roller: Roller, used: dict[str, list[int]] | None) -> None:
        self.tables, self.roller, self.used = tables, roller, used
        self.rolls = 0

    def table(self, key: str, within: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
        table = self.tables[key]
        if key in within:
            names = " > ".join(self.tables[k].name for k in (*within[within.index(key) :], key))
            raise SoloError(f'The table "{table.name}" includes itself: {names}.')
        within = (*within, key)
        index, total = self._pick(within, ())
        more = again(table.rows[index].text)
        if not more:
            return total, self._cells(table.rows[index], within)
        barred = {i for i, row in enumerate(table.rows) if again(row.text)}
        plain = {i for i, weight in enumerate(table.weights) if weight} - barred
        results: list[tuple[str, ...]] = []
        for _ in range(min(more.times, len(plain)) or 1):
            index, _total = self._pick(within, barred)
            barred.add(index)
            results.append(self._cells(table.rows[index], within))
        first, *others = (_together(column) for column in zip(*results, strict=False))
        return total, (f"{first} ({more.rest})" if more.rest else first, *others)

    def _cells(self, row: Row, within: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self._expand(cell, within) for cell in row.cells or (row.text,))

    def _expand(self, text: str, within: tuple[str, ...]) -> str:
        if "{" not in text and "[" not in text:
            return text
        return "".join(p if isinstance(p, str) else self._follow(p, within) for p in pieces(text))

    def _follow(self, link: Link, within: tuple[str, ...]) -> str:
        if (key := link.target(self.tables)) is not None:
            return joined(self.table(key, within)[1])
        if link.required:
            raise SoloError(no_such_table(link.label, self.tables))
        return link.label

    def _pick(self, within: tuple[str, ...], barred: Collection[int]) -> tuple[int, int]:
        """A row's index, and the roll that chose it, on the innermost table."""
        self.rolls += 1
        if self.rolls > MOST_ROLLS or len(within) > DEEPEST:
            raise SoloError(
                f'The table "{self.tables[within[0]].name}" calls for too many others. '
                f"The limit is {MOST_ROLLS} rolls, {DEEPEST} tables deep."
            )
        table = self.tables[within[-1]]
        drawn = [] if self.used is None else self.used.setdefault(within[-1], [])
        total = parse_dice(table.dice).roll(self.roller).total
        hits = [i for i, row in enumerate(table.rows) if row.low <= total <= row.high]
        index = self.roller.pick(hits) if len(hits) > 1 else hits[0] if hits else None
        if index is None or index in drawn or index in barred:
            index, total = self._pick_from_rest(table, drawn, barred)
        drawn.append(index)
        return index, total

    def _pick_from_rest(
        self, table: Table, drawn: list[int], barred: Collection[int]
    ) -> tuple[int, int]:
        """The same odds as rolling until a free row comes up, in one step."""
        weights = table.weights
        allowed = [i for i, weight in enumerate(weights) if weight and i not in barred]
        if not allowed:
            raise SoloError(f'The table "{table.name}" has no result that can be rolled.')
        spent = set(drawn)
        free = [i for i in allowed if i not in spent]
        if not free:
            free = [i for i in allowed if i != drawn[-1]] or allowed
            drawn.clear()
        index = free[self._weighted([weights[i] for i in free])]
        row = table.rows[index]
        if row.low == row.high:
            return index, row.low
        ways = parse_dice(table.dice).ways()
        totals = [total for total in ways if row.low <= total <= row.high]
        return index, totals[self._weighted([ways[total] for total in totals])]

    def _weighted(self, weights: Sequence[int]) -> int:
        sums = list(accumulate(weights))
        excess = max(0, sums[-1].bit_length() - _FINEST_BITS)
        return bisect_left(sums, self.roller.die(sums[-1] >> excess) << excess)


def _together(results: Sequence[str]) -> str:
    said = ""
    for result in filter(None, results):
        said += ("" if not said else " " if said[-1] in '.!?…"”' else "; ") + result
    return said
