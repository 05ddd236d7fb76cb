"""Foundry VTT's RollTables. Foundry rolls on the ranges, and its weights are often stale."""

import html
import re

from solo.oracle.formats.build import Entry, Head, numbered, weighted
from solo.oracle.formats.datasworn import Found
from solo.oracle.formats.json_values import Node, as_roll, as_text
from solo.oracle.table import Table
from solo.problems import Report

_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h[1-6]|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_STYLE = re.compile(r"</?(?:a|b|i|u|em|strong|span|img|code|table|tbody)\b[^<>]*>", re.IGNORECASE)
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([0-9]*d[0-9][^\[\]#]*+)[^\[\]]*+\]\](?:\{[^{}]*\})?")


def read_foundry(found: list[Found], report: Report) -> list[Table]:
    ids = {one.node.text("_id"): one.name for one in found if one.node.text("_id")}
    tables = []
    for node, name, _ in found:
        results = node.get("results")
        entries = []
        for place, result in enumerate(results if isinstance(results, list) else [], 1):
            if isinstance(result, Node):
                entries.append(Entry(result.line, (_text(result, ids),), _roll(result)))
            elif as_text(result):
                entries.append(Entry(node.line, (as_text(result),)))
            else:
                said = f'Result {place} of "{name}" cannot be read, so it is left out.'
                report.error(node.line, said)
        read = numbered if any(e.roll or not any(e.cells) for e in entries) else weighted
        tables += read(Head(name, node.line, node.text("formula")), entries, report)
    return tables


def _roll(result: Node) -> str:
    ends = result.get("range")
    if isinstance(ends, list) and len(ends) in (1, 2):
        return as_roll(ends[0], ends[-1])
    return as_text(ends)


def _text(result: Node, ids: dict[str, str]) -> str:
    # Foundry 13 split "text" into "name" and "description".
    name, more = _plain(result.text("text", "name")), _plain(result.text("description"))
    target = result.text("documentUuid", "documentId", "resultId").rpartition(".")[2]
    source = result.text("documentUuid", "documentCollection", "collection")
    if target in ids or "RollTable" in source:
        return f"@RollTable[{ids.get(target, name)}]"
    return f"{name}: {more}" if name and more and name != more else name or more


def _plain(markup: str) -> str:
    text = _INLINE_ROLL.sub(r"\1", _STYLE.sub("", _BREAK.sub(" ", markup)))
    # A reference such as &#1234567…; that is too long to be a character is left as typed.
    return as_text(re.sub(r"&#?\w{1,10};", lambda match: html.unescape(match[0]), text))
