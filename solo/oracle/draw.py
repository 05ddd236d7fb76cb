"""Rolling on a table, and on whatever its row calls for."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from solo.dice.notation import parse_dice
from solo.dice.roller import Roller
from solo.oracle.links import Link, again, links, pieces
from solo.oracle.table import Row, Table, Tables, joined, together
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


def plain_rows(key: str, tables: Tables) -> set[int]:
    """The rows of a table that can come up, and ask for no more of its rows."""
    table = tables[key]
    return {
        i
        for i, row in enumerate(table.rows)
        if table.weights[i]
        and not again(row.text)
        and not any(link.repeats(key, tables) for link in links(row))
    }


def tables_like(name: str, tables: Tables) -> list[Table]:
    """The tables that part of a name, or the name of a file, may stand for."""
    key = slug(name)
    if known := [table for table in tables.values() if key in table.also]:
        return known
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
        within = self._entered(key, within)
        index, total = self._pick(within, ())
        row = self.tables[key].rows[index]
        more = again(row.text)
        if not more:
            return total, self._cells(row, within)
        results = self._several(within, more.times, set())
        if not results:
            raise SoloError(
                f'The table "{self.tables[key].name}" has no result that can be rolled.'
            )
        first, *others = (together(column) for column in zip(*results, strict=False))
        return total, (f"{first} ({more.rest})" if more.rest else first, *others)

    def _entered(self, key: str, within: tuple[str, ...]) -> tuple[str, ...]:
        if key in within:
            names = " > ".join(self.tables[k].name for k in (*within[within.index(key) :], key))
            raise SoloError(f'The table "{self.tables[key].name}" includes itself: {names}.')
        return (*within, key)

    def _several(
        self, within: tuple[str, ...], times: int, taken: set[int]
    ) -> list[tuple[str, ...]]:
        """Rows of the innermost table that are not `taken`, while there are any.

        None of them asks for that table again, which is why the rolling ends.
        """
        table, plain = self.tables[within[-1]], plain_rows(within[-1], self.tables)
        others = set(range(len(table.rows))) - plain
        results = []
        for _ in range(times if plain else 0):
            if plain <= taken:
                taken.clear()
            index, _total = self._pick(within, others | taken)
            taken.add(index)
            results.append(self._cells(table.rows[index], within))
        return results

    def _cells(self, row: Row, within: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self._expand(cell, within) for cell in row.cells or (row.text,))

    def _expand(self, text: str, within: tuple[str, ...]) -> str:
        if "{" not in text and "[" not in text:
            return text
        taken: set[int] = set()
        parts = pieces(text)
        return "".join(p if isinstance(p, str) else self._follow(p, within, taken) for p in parts)

    def _follow(self, link: Link, within: tuple[str, ...], taken: set[int]) -> str:
        results = []
        if (key := link.target(self.tables)) is None:
            if link.required:
                raise SoloError(no_such_table(link.label or link.ids[0], self.tables))
        elif link.repeats(within[-1], self.tables):
            results = self._several(within, link.times, taken)
        elif link.times > 1:
            results = self._several(self._entered(key, within), link.times, set())
        else:
            results = [self.table(key, within)[1]]
        return together(map(joined, results)) if results else link.lead + link.label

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
