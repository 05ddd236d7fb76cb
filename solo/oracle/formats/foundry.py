"""Foundry VTT's RollTables. Foundry rolls on the ranges, and its weights are often stale."""

import html
import re
from itertools import pairwise

from msgspec.structs import replace

from solo.oracle.formats.build import Entry, Head, numbered, weighted
from solo.oracle.formats.json_values import Found, Node, as_roll, as_text
from solo.oracle.links import MOST_TIMES, Link, again, document_key, pieces
from solo.oracle.names import told_apart
from solo.oracle.table import Row, Table, together
from solo.problems import Report
from solo.text import slug

_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h[1-6]|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_STYLE = re.compile(r"</?(?:a|b|i|u|em|strong|span|img|code|table|tbody)\b[^<>]*>", re.IGNORECASE)
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([0-9]*d[0-9][^\[\]#]*+)[^\[\]]*+\]\](?:\{[^{}]*\})?")
_SOURCES = (
    ("_stats", "exportSource", "uuid"),
    ("_stats", "compendiumSource"),
    ("flags", "core", "sourceId"),
)
_MOST_TOGETHER = 100


def read_foundry(found: list[Found], report: Report) -> list[Table]:
    names = told_apart([one.path for one in found])
    ids = {key for one in found for key in _ids(one.node)}
    tables = []
    for (node, path), name in zip(found, names, strict=True):
        head = Head(name, node.line, node.text("formula"), also=_ids(node))
        results = node.get("results")
        entries = []
        for place, result in enumerate(results if isinstance(results, list) else [], 1):
            if isinstance(result, Node):
                text = _text(result, path[-1], head.also, ids)
                entries.append(Entry(result.line, (text,), _roll(result)))
            elif as_text(result):
                entries.append(Entry(node.line, (as_text(result),)))
            else:
                said = f'Result {place} of "{name}" cannot be read, so it is left out.'
                report.error(node.line, said)
        read = numbered if any(e.roll or not any(e.cells) for e in entries) else weighted
        for table in read(head, entries, report):
            tables += _merged(table, report)
    return tables


def _ids(node: Node) -> tuple[str, ...]:
    """The table's id. An export has none, but says which table it was made from."""
    written = [node.text("_id")]
    for *path, key in _SOURCES:
        inner: object = node
        for step in path:
            inner = inner.get(step) if isinstance(inner, Node) else None
        written.append(inner.text(key) if isinstance(inner, Node) else "")
    return tuple(document_key(each) for each in written if each)


def _merged(table: Table, report: Report) -> list[Table]:
    """Foundry draws every result that covers the roll, so those that share one are one row."""
    waiting = sorted(enumerate(table.rows), key=lambda pair: pair[1].low, reverse=True)
    edges = sorted({edge for row in table.rows for edge in (row.low, row.high + 1)})
    rows: list[Row] = []
    covering: list[tuple[int, Row]] = []
    for low, end in pairwise(edges):
        while waiting and waiting[-1][1].low == low:
            covering.append(waiting.pop())
        covering = sorted(pair for pair in covering if pair[1].high >= low)
        if len(covering) > _MOST_TOGETHER:
            said = f'The table "{table.name}" has more than {_MOST_TOGETHER} results for {low}.'
            report.error(table.line, said, "Give them ranges of their own.")
            return []
        if covering:
            text = _one_text([row.text for _, row in covering], table)
            rows.append(Row(low, end - 1, text, line=covering[0][1].line))
    return [replace(table, rows=tuple(rows))]


def _one_text(texts: list[str], table: Table) -> str:
    asks = [more for text in texts if (more := again(text))]
    if len(texts) == 1 or not asks:
        return together(texts)
    # "Roll twice" is often a note beside the two results that do the rolling.
    repeats = [text for text in texts if _is_link_to(text, table)]
    times = max(len(asks), len(repeats), *(more.times for more in asks))
    rest = [text for text in texts if not again(text) and text not in repeats]
    said = together([*dict.fromkeys(more.rest for more in asks), *rest])
    if times == 1:
        return together([*rest, f"[{table.name}](#{slug(table.name)})"])
    return f"Roll {min(times, MOST_TIMES)} times. {said}".strip()


def _is_link_to(text: str, table: Table) -> bool:
    link = pieces(text)[0] if len(pieces(text)) == 1 else None
    return isinstance(link, Link) and (link.document in table.also or link.label == table.name)


def _roll(result: Node) -> str:
    ends = result.get("range")
    if isinstance(ends, list) and len(ends) in (1, 2):
        return as_roll(ends[0], ends[-1])
    return as_text(ends)


def _text(result: Node, table: str, own: tuple[str, ...], ids: set[str]) -> str:
    # Foundry 13 split "text" into "name" and "description".
    name, more = _plain(result.text("text", "name")), _plain(result.text("description"))
    target = result.text("documentUuid", "documentId", "resultId").rpartition(".")[2]
    source = result.text("documentUuid", "documentCollection", "collection")
    if name == target or (target and name.endswith(f".{target}")):
        name = ""
    key = document_key(target)
    if key not in ids and "RollTable" not in source:
        said = f"{name}: {more}" if name and more and name != more else name or more
        return said or (f"@UUID[{target}]" if target else "")
    asks = next((text for text in (more, name) if again(text)), "")
    if asks and (key in own or name == table or (asks == name and key not in ids)):
        return asks
    label = "" if asks == name else re.sub("[{}]", "", name)
    link = f"@UUID[RollTable.{target}]{{{label}}}" if target else f"@RollTable[{name}]"
    times = repeat.times if (repeat := again(asks)) else 1
    return f"Roll {times} times on {link}" if times > 1 else link


def _plain(markup: str) -> str:
    text = _INLINE_ROLL.sub(r"\1", _STYLE.sub("", _BREAK.sub(" ", markup)))
    # A reference such as &#1234567…; that is too long to be a character is left as typed.
    return as_text(re.sub(r"&#?\w{1,10};", lambda match: html.unescape(match[0]), text))
