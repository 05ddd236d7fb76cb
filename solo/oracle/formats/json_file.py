"""JSON files: finds the tables in one, and hands each to the reader for its kind."""

import json
from collections.abc import Iterator

from solo.oracle.formats.build import Entry, Head, weighted
from solo.oracle.formats.datasworn import read_datasworn, truth_in
from solo.oracle.formats.foundry import read_foundry
from solo.oracle.formats.json_values import Found, Node, as_text, load
from solo.oracle.table import Table
from solo.problems import Report


def read_json(text: str, name: str, report: Report, first_line: int) -> list[Table]:
    if not text.strip():
        report.error(first_line, "This file is empty.")
        return []
    try:
        value = load(text, first_line)
        found = list(_find(value, name, ()))
    except json.JSONDecodeError as error:
        said = f"This is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}."
        fix = "Look for a missing or extra comma, quote or bracket."
        report.error(first_line + error.lineno - 1, said, fix)
        return []
    except (ValueError, RecursionError):
        report.error(first_line, "This JSON is nested too deeply, or has too long a number.")
        return []
    if isinstance(value, list) and value and all(map(as_text, value)):
        entries = [Entry(first_line, (as_text(item),)) for item in value]
        return weighted(Head(name, first_line), entries, report)
    if not found:
        fix = 'Datasworn tables have "rows", and Foundry tables have "results".'
        report.error(first_line, "There is no table in this JSON.", fix)
    tables = read_datasworn([one for one in found if "results" not in one.node], report)
    tables += read_foundry([one for one in found if "results" in one.node], report)
    return sorted(tables, key=lambda table: table.line)


def _find(value: object, key: str, under: tuple[str, ...]) -> Iterator[Found]:
    if isinstance(value, list):
        for item in value:
            yield from _find(item, key, under)
    elif isinstance(value, Node):
        name = value.text("name")
        if "rows" in value or "results" in value or value.get("type") == "oracle_rollable":
            yield Found(value, (*under, name or key))
            return
        under = (*under, name) if name else under
        yield from truth_in(value, under or (key,))
        for field, item in value.items():
            yield from _find(item, as_text(field) or key, under)
