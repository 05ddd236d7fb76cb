"""Datasworn's oracle tables. What `solo tables --json` prints has nearly the same shape."""

import re
from collections import Counter
from typing import NamedTuple

from solo.oracle.formats.build import Entry, Head, numbered, weighted
from solo.oracle.formats.json_values import Node, as_roll, as_text
from solo.oracle.links import again
from solo.oracle.table import Table
from solo.problems import Report
from solo.text import slug

_TEXTS = ("text", "text2", "text3")
_ID = re.compile(r"(?<=[(>:])(?:datasworn:)?(oracle_rollable:[\w/.]+)|(?<=\(id:)([\w/.]+)")


class Found(NamedTuple):
    node: Node
    name: str
    parent: str


def read_datasworn(found: list[Found], report: Report) -> list[Table]:
    # A ruleset has many tables called "Feature"; their collections tell them apart.
    uses = Counter(slug(one.name) for one in found)
    names = [f"{f.parent} {f.name}".strip() if uses[slug(f.name)] > 1 else f.name for f in found]
    ids = {one.node.text("_id", "id"): name for one, name in zip(found, names, strict=True)}
    tables = []
    for (node, _, _), name in zip(found, names, strict=True):
        tables += _table(node, name, ids, report)
    return tables


def _table(node: Node, name: str, ids: dict[str, str], report: Report) -> list[Table]:
    listed = node.get("rows")
    rows = []
    for place, row in enumerate(listed if isinstance(listed, list) else [], 1):
        if isinstance(row, Node) or as_text(row):
            rows.append(row if isinstance(row, Node) else Node(text=row))
        else:
            report.error(node.line, f'Row {place} of "{name}" cannot be read, so it is left out.')
    fields = [key for key in _TEXTS if key == "text" or any(row.text(key) for row in rows)]
    labels = node.get("column_labels")
    columns = tuple(labels.text(key) for key in fields) if isinstance(labels, Node) else ()
    entries = []
    for row in rows:
        first, *others = (row.text(key) for key in fields)
        cells = [_with_rolls(first or row.text("result"), row), *others]
        linked = tuple(_ID.sub(lambda match: _target(match, ids), cell) for cell in cells)
        entries.append(Entry(row.line or node.line, linked, _roll(row)))
    read = numbered if any(entry.roll or not any(entry.cells) for entry in entries) else weighted
    return read(Head(name, node.line, node.text("dice"), columns), entries, report)


def _roll(row: Node) -> str:
    roll = row.get("roll")
    ends = roll if isinstance(roll, Node) else row
    low, high = ends.text("min", "low"), ends.text("max", "high")
    return as_roll(low, high) or as_text(roll)


def _with_rolls(text: str, row: Node) -> str:
    """The row's text, saying in words any further roll that only its data asks for."""
    rolls = row.get("oracle_rolls")
    for roll in rolls if isinstance(rolls, list) else []:
        if not isinstance(roll, Node) or roll.get("auto") is False:
            continue
        oracle, times = roll.text("oracle"), roll.text("number_of_rolls")
        times = times if times in ("2", "3", "4", "5") else "1"
        if oracle:
            link = f" [{oracle.rpartition('/')[2].replace('_', ' ')}]({oracle})"
            text += link * (int(times) - text.count(f"{oracle})"))
        elif times != "1" and not again(text):
            text = f"Roll {times} times. {text}"
    return text


def _target(match: re.Match[str], ids: dict[str, str]) -> str:
    """A link's id, changed to its table's name where the id alone would not find it."""
    known = match[1] or match[2]
    name = ids.get(known)
    same = name is None or slug(name) == slug(known.rpartition("/")[2])
    return match[0] if name is None or same else f"#{slug(name)}"
