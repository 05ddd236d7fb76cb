"""What is wrong with a set of tables, and which of them are safe to draw all the same."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from solo.dice.notation import parse_dice
from solo.oracle.draw import DEEPEST, MOST_ROLLS, plain_rows
from solo.oracle.links import again, links
from solo.oracle.table import Row, Table, Tables, span
from solo.problems import Problem, SoloError, did_you_mean


def check_tables(tables: Tables) -> list[Problem]:
    """Errors for tables that cannot be drawn; warnings for those that can, but look wrong."""
    problems = _Survey(tables).problems
    for key, table in tables.items():
        if not _unrollable(key, tables):
            problems += _coverage(table)
    return sorted(set(problems))


def usable_tables(tables: Tables) -> dict[str, Table]:
    """The tables on which no draw can fail. `check_tables` has an error for each of the rest."""
    safe = _Survey(tables).safe
    return {key: table for key, table in tables.items() if key in safe}


class _Cost(NamedTuple):
    rolls: int
    depth: int


class _Survey:
    """Follows every link, settling each table after all those that it calls for."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.problems: list[Problem] = []
        self.safe: dict[str, _Cost] = {}
        self.faulty: set[str] = set()
        self.calls = {key: self._calls(key) for key in tables}
        settled: set[str] = set()
        for start in tables:
            # The way down is kept by hand: a long chain of tables would overflow Python's stack.
            path = {} if start in settled else {start: self._steps(start)}
            while path:
                key = next(reversed(path))
                step = next(path[key], None)
                if step is None:
                    del path[key]
                    settled.add(key)
                    self._settle(key)
                elif step[1] in path:
                    self._loop(key, step[0], list(path), step[1])
                elif step[1] not in settled:
                    path[step[1]] = self._steps(step[1])

    def _steps(self, key: str) -> Iterator[tuple[Row, str]]:
        return ((row, target) for row, targets in self.calls[key] for target in targets)

    def _error(self, key: str, line: int, message: str, fix: str = "") -> None:
        table = self.tables[key]
        self.faulty.add(key)
        self.problems.append(Problem(table.file, line, f'The table "{table.name}" {message}', fix))

    def _calls(self, key: str) -> list[tuple[Row, list[str]]]:
        table = self.tables[key]
        if reason := _unrollable(key, self.tables):
            self._error(key, table.line, "has no result that can be rolled.", reason)
        calls = []
        for row in table.rows:
            targets = []
            for link in () if again(row.text) else links(row):
                if link.repeats(key, self.tables):
                    continue
                if (target := link.target(self.tables)) is not None:
                    targets += [target] * link.times
                elif not link.label and link.document:
                    said = f'calls for a missing table, by the id "{link.document[3:]}".'
                    self._error(key, row.line, said, "Add that table's file to your oracle folder.")
                elif link.required:
                    hint = did_you_mean(link.label, (t.name for t in self.tables.values()))
                    self._error(key, row.line, f'calls for a missing table, "{link.label}".', hint)
                elif link.ids:
                    said = f'links to a missing table, "{link.label}".'
                    self.problems.append(_warning(table, row.line, said, "It is shown as text."))
            calls.append((row, targets))
        return calls

    def _loop(self, key: str, row: Row, path: list[str], target: str) -> None:
        names = " > ".join(self.tables[k].name for k in (key, *path[path.index(target) :]))
        fix = 'Break the loop, or write "Roll twice" for more rolls on the same table.'
        self._error(key, row.line, f"includes itself: {names}.", fix)

    def _settle(self, key: str) -> None:
        if key in self.faulty:
            return
        table = self.tables[key]
        for row, target in self._steps(key):
            if target not in self.safe:
                said = f'calls for "{self.tables[target].name}", which cannot be rolled.'
                self._error(key, row.line, said, "Mend that table first.")
                return
        rolls = 1 + max(sum(self.safe[t].rolls for t in targets) for _, targets in self.calls[key])
        rolls = max(self._with_repeats(key, row, rolls) for row in table.rows)
        depth = 1 + max((self.safe[target].depth for _, target in self._steps(key)), default=0)
        if rolls > MOST_ROLLS or depth > DEEPEST:
            limit = f"The limit is {MOST_ROLLS} rolls, {DEEPEST} tables deep."
            self._error(key, table.line, "calls for too many others.", limit)
        else:
            self.safe[key] = _Cost(rolls, depth)

    def _with_repeats(self, key: str, row: Row, once: int) -> int:
        if more := again(row.text):
            return 1 + more.times * once
        return once * (1 + sum(link.times for link in links(row) if link.repeats(key, self.tables)))


def _unrollable(key: str, tables: Tables) -> str:
    table = tables[key]
    try:
        rows = [row for row, weight in zip(table.rows, table.weights, strict=True) if weight]
    except SoloError as error:
        return str(error)
    if not rows:
        return f"No row has a number that {table.dice} can roll."
    endless = any(again(row.text) for row in rows) and not plain_rows(key, tables)
    return "Every row says to roll again." if endless else ""


def _warning(table: Table, line: int, message: str, fix: str) -> Problem:
    return Problem(table.file, line, f'The table "{table.name}" {message}', fix, warning=True)


def _coverage(table: Table) -> Iterator[Problem]:
    totals = list(parse_dice(table.dice).ways())
    # Places in `totals` are compared, not numbers, since d66 goes straight from 16 to 21.
    covered, last = 0, table.rows[0]

    def gap(end: int, line: int) -> Problem:
        said = f"has a gap: no row for {span(totals[covered], totals[end - 1])} on {table.dice}."
        return _warning(table, line, said, "Such a roll is made again.")

    for row in sorted(table.rows, key=lambda row: (row.low, row.high)):
        low, high = row.low, row.high
        start, end = bisect_left(totals, low), bisect_right(totals, high)
        if start == end or low < totals[0] or high > totals[-1]:
            said = f"has a row for {span(low, high)}, outside what {table.dice} can roll."
            yield _warning(table, row.line, said, "Change the row's numbers or the dice.")
        if start == end:
            continue
        if start > covered:
            yield gap(start, row.line)
        elif start < covered:
            shared = span(totals[start], totals[min(end, covered) - 1])
            said = f"has an overlap: {shared} is also on line {last.line}."
            yield _warning(table, row.line, said, "The rows share that roll evenly.")
        if end > covered:
            covered, last = end, row
    if covered < len(totals):
        yield gap(len(totals), last.line)
