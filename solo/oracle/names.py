"""Gives every table a name of its own, and keeps each link on the table that its author meant."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from solo.oracle.links import Link, with_links_changed
from solo.oracle.table import Row, Table, Tables, by_id, joined
from solo.text import slug


def told_apart(paths: Sequence[tuple[str, ...]]) -> list[str]:
    """The last name of each path, after as many of those before it as make it differ."""
    depths = [1] * len(paths)
    while True:
        names = [" ".join(path[-depth:]) for path, depth in zip(paths, depths, strict=True)]
        alike = defaultdict[str, list[int]](list)
        for i, name in enumerate(names):
            alike[slug(name)].append(i)
        clashes = (same for same in alike.values() if len({slug(str(paths[i])) for i in same}) > 1)
        longer = [i for same in clashes for i in same if depths[i] < len(paths[i])]
        if not longer:
            return names
        for i in longer:
            depths[i] += 1


def renamed(table: Table, name: str) -> Table:
    """The table under a new name. Links that use the old one still find it."""
    if name == table.name:
        return table
    return replace(table, name=name, also=(*table.also, slug(table.name)))


def apart_by_file(tables: Sequence[Table], stock: Tables) -> list[Table]:
    """Tables from several files. Those that share a name take their file's name too."""
    alike = defaultdict[str, dict[object, Table]](dict)
    for table in tables:
        # A second copy of a table is not another table.
        alike[slug(table.name)][table.dice, tuple((r.low, r.high, r.text) for r in table.rows)] = (
            table
        )
    taken, apart = set(alike), []
    for key, copies in alike.items():
        same = list(copies.values())
        # The game itself draws on a stock table's name, so one table must go on holding it.
        if len(same) == 1 or key in stock:
            apart.append(same.pop())
        else:
            taken.remove(key)
        for table, name in zip(same, told_apart([*map(_filed, same)]), strict=True):
            free, number = name, 1
            while slug(free) in taken:
                free = f"{name} {(number := number + 1)}"
            taken.add(slug(free))
            apart.append(renamed(table, free))
    return apart


def linked_within(tables: Sequence[Table]) -> list[Table]:
    """One file's tables, with the links between them written so that they find no other."""
    here = _index(tables)

    def change(link: Link) -> str | None:
        target = _found(link, here, (link.document, *link.ids))
        return _written(link, target) if target else None

    return [_changed(table, change) for table in tables]


def linked_among(tables: Sequence[Table], others: Tables, stock: Tables) -> list[Table]:
    """The user's tables, with links written to find those of their own file first.

    A foreign link never finds a stock table that happens to have its name.
    """
    known = {**others, **by_id(tables)}
    own = _index([table for key, table in known.items() if stock.get(key) != table])
    files = defaultdict[str, list[Table]](list)
    for table in tables:
        files[table.file].append(table)

    def change(here: Tables, link: Link) -> str | None:
        if not link.ids:
            return None
        keys = (link.document, *link.ids)
        target = own.get(link.document) or _found(link, here, keys)
        if link.foreign:
            target = target or _found(link, own, (*keys, link.guess))
        elif not target and link.target(known) is None:
            target = _found(link, own, keys)
        if target:
            return _written(link, target)
        return link.label if link.foreign and link.target(known) else None

    changes = {file: partial(change, _index(filed)) for file, filed in files.items()}
    return [_changed(table, changes[table.file]) for table in tables]


def _filed(table: Table) -> tuple[str, ...]:
    *folders, base = re.split(r"[/\\]", table.file)
    stem = " ".join(re.split(r"[-_\s]+", base.rpartition(".")[0]))
    has_name = f"-{slug(table.name)}-" in f"-{slug(stem)}-"
    return (*folders, stem if has_name else f"{stem} {table.name}")


def _index(tables: Sequence[Table]) -> dict[str, Table]:
    return {key: table for table in reversed(tables) for key in table.also} | by_id(tables)


def _found(link: Link, index: Tables, keys: Iterable[str]) -> Table | None:
    for key in keys if link.ids else ():
        if table := index.get(key):
            # Datasworn's ids are sure: a table that has another one only shares the name.
            other = "/" in link.document and any("/" in known for known in table.also)
            if link.document in table.also or not other:
                return table
    return None


def _written(link: Link, table: Table) -> str | None:
    key = slug(table.name)
    if link.ids[0] == key and not link.document:
        return None
    if link.required and link.label:
        return f"{{table: {key}}}"
    label = re.sub(r"[\[\]]", "", link.label or table.name)
    return f"[{label}](#{key})"


def _changed(table: Table, change: Callable[[Link], str | None]) -> Table:
    def row_with(row: Row) -> Row:
        if "[" not in row.text and "{" not in row.text:
            return row
        cells = tuple(with_links_changed(cell, change) for cell in row.cells or (row.text,))
        return replace(row, text=joined(cells), cells=cells if row.cells else ())

    return replace(table, rows=tuple(map(row_with, table.rows)))
