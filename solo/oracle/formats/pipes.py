"""Markdown's pipe tables, with or without their outer pipes."""

import re
from collections.abc import Sequence

from solo.oracle.formats.build import Head
from solo.oracle.formats.lists import BULLET, Text
from solo.oracle.formats.rolls import read_roll
from solo.oracle.formats.sheet import Line, is_grid_header, names_rolls, read_sheet
from solo.oracle.table import Table
from solo.problems import Report

_RULE = re.compile(r"(?=.*\|)(?=.*[-–—])[-–—:|+\s]+")
# A pipe inside [[a link|like this]] or {braces} does not end the cell.
_CELL = re.compile(r"((?:\\\||\[\[[^\[\]]{0,300}\]\]|\{[^{}]{0,300}\}|[^|])*+)\|")


def starts_pipes(lines: Sequence[Text], at: int) -> bool:
    text = lines[at].text.strip()
    if "|" not in text:
        return False
    if text.startswith("|") or _ruled(lines, at):
        return True
    after = lines[at + 1].text if at + 1 < len(lines) else ""
    first = _cells(text)[0]
    return "|" in after and not BULLET.match(text) and bool(read_roll(first) or names_rolls(first))


def header_of(lines: Sequence[Text], start: int) -> list[str]:
    """The names of the columns of the table that starts at `lines[start]`, if it has any."""
    first = _cells(lines[start].text.strip())
    if is_grid_header(first):
        return first
    if _ruled(lines, start):
        return [] if read_roll(first[0]) else first
    return first if len(first) > 1 and names_rolls(first[0]) else []


def read_pipes(
    head: Head, lines: Sequence[Text], start: int, report: Report
) -> tuple[list[Table], int]:
    """The table that starts at `lines[start]`, and where it ends."""
    top = lines[start].text.strip()
    rows, ruled = [Text(lines[start].number, top)], _ruled(lines, start)
    at = start + 1 + ruled
    while at < len(lines):
        text = lines[at].text.strip()
        unclosed = top.endswith("|") and not rows[-1].text.endswith("|")
        after_blank = not lines[at - 1].text.strip()
        if not text:
            pass
        elif after_blank and ("|" not in text or _ruled(lines, at) or BULLET.match(text)):
            break
        elif unclosed and top.startswith("|") and not text.startswith("|") and not after_blank:
            rows[-1] = Text(rows[-1].number, f"{rows[-1].text} {text}")
        elif "|" in text:
            if not (_RULE.fullmatch(text) and "--" in text):
                rows.append(Text(lines[at].number, text))
        elif _wraps(lines, at, top) and len(rows) > 1:
            if read_roll(text.split()[0]):
                report.warn(lines[at].number, "This line has no |, so it joins the row above.")
            rows[-1] = Text(rows[-1].number, f"{rows[-1].text.removesuffix('|')} {text}")
        else:
            report.warn(lines[at].number, "This line has no |, so it is not part of the table.")
            break
        at += 1
    body = [Line(number, _cells(text, top.startswith("|"))) for number, text in rows]
    header = body.pop(0).cells if header_of(lines, start) else None
    return read_sheet(head, header, body, report, " | "), at


def _wraps(lines: Sequence[Text], at: int, top: str) -> bool:
    return not top.endswith("|") or (at + 1 < len(lines) and "|" in lines[at + 1].text)


def _ruled(lines: Sequence[Text], at: int) -> bool:
    return at + 1 < len(lines) and _RULE.fullmatch(lines[at + 1].text.strip()) is not None


def _cells(text: str, outer: bool = True) -> list[str]:
    text = text.removeprefix("|") if outer else text
    closed = text.endswith("|") and not text.endswith("\\|")
    cells = _CELL.findall(text if closed else f"{text} |") or [text]
    return [" ".join(re.sub(r"<br ?/?>", " ", c).replace("\\|", "|").split()) for c in cells]
