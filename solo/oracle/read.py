"""From a file's text to its tables."""

import re
from collections import Counter

from msgspec.structs import replace

from solo.oracle.formats.delimited import read_delimited
from solo.oracle.formats.json_file import read_json
from solo.oracle.formats.markdown import read_markdown
from solo.oracle.names import linked_within
from solo.oracle.table import Table
from solo.problems import Report
from solo.text import clean, listed, slug

SUFFIXES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".json")
MOST_LINES = 200_000


def read_tables(
    text: str, file: str, report: Report, first_line: int = 1, name: str = ""
) -> list[Table]:
    """Every table in the text. Whatever cannot be read goes in `report`; nothing is raised.

    `name` is for a table with no heading. Text that is given one is part of a larger file, and
    is read as Markdown unless that file is a sheet or JSON.
    """
    base = re.split(r"[/\\]", file)[-1]
    stem, dot, ending = base.rpartition(".")
    suffix = f".{ending.lower()}" if dot else ""
    if suffix not in SUFFIXES and not name:
        fix = f"Save it as {listed(SUFFIXES, 'or')}."
        report.error(0, "Tables cannot be read from this kind of file.", fix)
        return []
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        said = f"This file is over {MOST_LINES:,} lines long."
        report.error(0, said, "Split it up.")
        return []
    text, untitled = clean(text), name or clean(stem).strip() or "table"
    if suffix == ".json":
        tables = read_json(text, untitled, report, first_line)
    elif suffix in (".csv", ".tsv"):
        tables = read_delimited(text, untitled, report, first_line, tabs=suffix == ".tsv")
    else:
        tables = read_markdown(text, untitled, report, first_line, bool(name), suffix == ".txt")
    if not tables and not any(not p.warning and p.line >= first_line for p in report.problems):
        fix = 'Write one result a line, each starting with "- ".'
        report.error(first_line, "There is no table here.", fix)
    return linked_within([replace(t, file=file) for t in _named_apart(tables, untitled, report)])


def _named_apart(tables: list[Table], untitled: str, report: Report) -> list[Table]:
    taken = {slug(table.name) for table in tables}
    seen: Counter[str] = Counter()
    named = []
    for table in tables:
        key, name = slug(table.name), table.name
        seen[key] += 1
        if seen[key] > 1:
            while slug(name := f"{table.name} {seen[key]}") in taken:
                seen[key] += 1
            taken.add(slug(name))
            if table.name != untitled:
                said = f'There is already a table called "{table.name}", so this one is "{name}".'
                report.warn(table.line, said, "Give it a name of its own.")
        named.append(replace(table, name=name))
    return named
