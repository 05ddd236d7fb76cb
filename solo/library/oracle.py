"""Gathers the tables and stock events that a rulebook's episodes draw on."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from solo.library.files import bundled, files_in, own, read_text
from solo.oracle.check import check_tables, usable_tables
from solo.oracle.names import apart_by_file, linked_among
from solo.oracle.read import SUFFIXES, read_tables
from solo.oracle.table import Table, Tables, by_id
from solo.problems import FileProblems, Problem, Report
from solo.rulebooks import REGISTRY, rulebook
from solo.script.load import load_events
from solo.text import slug

# "Shrugs, in The Bar" stands in for "Shrugs" in that scene alone.
IN_SCENE = ", in "

EVENT = re.compile(r"^ {0,3}#+\s*event\s*:", re.IGNORECASE | re.MULTILINE)
# A table may be called "Setting: The Docks" too, but no row of it is a field of a card.
CARD = re.compile(
    r"^ {0,3}#+[ \t*]*(frame|routine|trick|setting|person|secret|skeleton)[ *]*:.*\n"
    r"(?:(?! {0,3}#).*\n)*?"
    r" {0,3}\**(people|uses|bends|house|boss|pronoun|role|short|truth|token|errand)\**\s*:"
    r"|^ {0,3}#+\s*routine\s*:.*\n(?:(?!\s*[-*|\d]).*\n)*? {0,3}#+ *\w+ *:",
    re.IGNORECASE | re.MULTILINE,
)
CARDS = "cards"


class Oracle(NamedTuple):
    """`stock` names the tables that the game itself asks for. `events` is text by file name."""

    tables: dict[str, Table]
    stock: frozenset[str]
    events: dict[str, str]
    problems: list[Problem]


@lru_cache(maxsize=128)
def _shipped_tables(text: str, file: str) -> tuple[dict[str, Table], list[Problem]]:
    """Every episode that is loaded needs the same ones."""
    report = Report(file)
    return by_id(read_tables(text, file, report)), report.problems


def load_oracle(rules: str) -> Oracle:
    """The shipped oracle with the user's laid over it. A bad file costs only itself."""
    problems: list[Problem] = []
    shipped: dict[str, Table] = {}
    events: dict[str, str] = {}
    files = (
        path for path in chain(*_layers(bundled("oracle"), rules)) if path.parent.name != CARDS
    )
    for path, text in _texts(files, problems):
        if EVENT.search(text):
            events[f"{path.parent.name}/{path.name}"] = text
        else:
            tables, found_wrong = _shipped_tables(text, str(path))
            shipped |= tables
            problems += found_wrong
    mine: dict[str, Table] = {}
    own_events = []
    for layer in _layers(own("oracle"), rules):
        found: list[Table] = []
        for path, text in _texts(layer, problems):
            if holds_cards(path, text):
                continue
            if EVENT.search(text):
                own_events.append((path, text))
            else:
                report = Report(str(path))
                read = read_tables(text, str(path), report)
                found += (table for table in read if _fits(table, shipped, report))
                problems += report.problems
        mine |= by_id(apart_by_file(found, shipped))
    tables = shipped | by_id(linked_among([*mine.values()], shipped, shipped))
    if mine:
        problems += check_tables(tables)
        tables = shipped | usable_tables(shipped | usable_tables(tables))
    for path, text in own_events:
        report = Report(str(path))
        try:
            load_events(text, report, rulebook(rules).vocabulary, tables)
            report.raise_errors()
            events[f"own/{path.relative_to(own('oracle')).as_posix()}"] = text
            problems += report.problems
        except FileProblems as error:
            problems += error.problems
    return Oracle(tables, frozenset(shipped), events, problems)


def own_file_stamps(rules: str) -> dict[str, tuple[int, int]]:
    """When each of the user's oracle files was last written, and its size."""
    stamps = {}
    for path in chain(*_layers(own("oracle"), rules)):
        with suppress(OSError):
            stamps[str(path)] = (found := path.stat()).st_mtime_ns, found.st_size
    return stamps


def holds_cards(path: Path, text: str) -> bool:
    return path.suffix.lower() in (".md", ".markdown", ".txt") and bool(CARD.search(text))


def card_files(folder: Path) -> Iterator[tuple[Path, str]]:
    """The generator's cards, wherever they are kept. `load_oracle` tells of unreadable files."""
    paths = _layers(folder, REGISTRY[0])
    return ((path, text) for path, text in _texts(chain(*paths), []) if holds_cards(path, text))


def shell_tables() -> tuple[Tables, list[Problem]]:
    oracle = load_oracle(REGISTRY[0])
    return oracle.tables, oracle.problems


def tables_in(path: Path, known: Tables) -> tuple[list[Table], list[Problem]]:
    """One file's tables and problems. They may call for those already in use, or replace them."""
    file = str(path)
    report = Report(file)
    folder = str(bundled("oracle"))
    stock = {key: table for key, table in known.items() if table.file.startswith(folder)}
    found = linked_among(read_tables(read_text(path), file, report), known, stock)
    checked = [p for p in check_tables(laid_over(known, found, report)) if p.file == file]
    return found, sorted(report.problems + checked)


def laid_over(tables: Tables, new: Iterable[Table], report: Report) -> dict[str, Table]:
    """A table replaces one of the same name, provided it has the columns that the rules read."""
    return {**tables, **by_id(table for table in new if _fits(table, tables, report))}


def _fits(table: Table, tables: Tables, report: Report) -> bool:
    old = tables.get(slug(table.name.partition(IN_SCENE)[0]))
    width = len(old.rows[0].cells) if old and old.rows else 0
    if old and width and any(len(row.cells) != width for row in table.rows):
        said = f'To replace "{old.name}", a table needs its {width} columns.'
        report.error(table.line, said, f"They are: {', '.join(old.columns)}.")
        return False
    return True


def _layers(folder: Path, rules: str) -> tuple[list[Path], list[Path]]:
    """The files that every rulebook shares, and those that are this one's own."""
    inner = sorted(path for path in folder.glob("[!.~]*") if path.is_dir())
    shared = [path for each in inner if slug(each.name) not in REGISTRY for path in _below(each)]
    own_files = [path for each in inner if slug(each.name) == rules for path in _below(each)]
    return files_in(folder, *SUFFIXES) + shared, own_files


def _below(folder: Path) -> Iterator[Path]:
    for each in sorted(folder.glob("**")):
        # Editors keep their settings and their trash in hidden folders.
        if not any(part[0] in ".~" for part in each.relative_to(folder).parts):
            yield from files_in(each, *SUFFIXES)


def _texts(paths: Iterable[Path], problems: list[Problem]) -> Iterator[tuple[Path, str]]:
    for path in paths:
        try:
            yield path, read_text(path)
        except FileProblems as error:
            problems += error.problems
