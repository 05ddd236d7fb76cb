"""Markdown and plain text: headings name the lists and pipe tables below them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solo.dice.notation import looks_like_dice
from solo.oracle.formats.build import Head
from solo.oracle.formats.lists import Text, has_bare_numbers, read_list, read_plain, starts_item
from solo.oracle.formats.pipes import read_pipes, starts_pipes
from solo.oracle.formats.rolls import dice_in
from solo.oracle.table import Table
from solo.problems import Report

_HEADING = re.compile(r"#{1,6}(?:\s|(?=[^\W\d]))(.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_DIVIDER = re.compile(r"(?:[-*_=] ?){3,}|(?:```|~~~)\w*")
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:.*\n(?:.*\n){0,50}?---[ \t]*(?=\n)")
_DICE_LINE = re.compile(r"(?:dice ?:|roll ?:?)? ?(.{2,200}?)[.:]?", re.IGNORECASE)
_CAPTION = re.compile(r"\*\*[^*]{1,60}\*\*:?|[^:.]{1,60}:|table ?:.{1,60}", re.IGNORECASE)
_QUOTED = re.compile(r"^> ?(?=\||[-*+] |[0-9])")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")


class _Section(NamedTuple):
    heading: Text | None
    lines: list[Text]


def read_markdown(
    text: str, name: str, report: Report, first_line: int, named: bool, plain: bool
) -> list[Table]:
    """`named` says that `name` came from a heading. In `plain` text, rows need no bullets."""
    tables: list[Table] = []
    unmarked: list[tuple[Head, list[Text]]] = []
    marked = False
    for heading, lines in _sections(_lines(text, first_line, report)):
        head = _head(heading, name) if heading else Head(name, 0)
        bare_lines = plain and _mostly_bare(lines)
        found = None if bare_lines else _marked(head, lines, bool(heading) or named, report)
        if found is not None:
            tables += found
            marked = True
        elif lines := [line for line in lines if line.text.strip()]:
            unmarked.append((head._replace(line=head.line or lines[0].number), lines))
    for head, lines in unmarked:
        if plain or not marked:
            tables += _plain(head, lines, report)
        elif len(lines) > 2 and all(len(line.text) < 50 for line in lines):
            fix = 'If they are rows, start each with "- ".'
            report.warn(lines[0].number, "These lines are read as prose, not as a table.", fix)
    return sorted(tables, key=lambda table: table.line)


def _lines(text: str, first_line: int, report: Report) -> list[Text]:
    """The numbered lines, less comments and front matter."""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines, opened = [], 0
    for number, line in enumerate(text.split("\n"), first_line):
        kept, commented = "", bool(opened) or "<!--" in line
        for part in re.split("(<!--|-->)", line):
            if part == "<!--" or (part == "-->" and opened):
                opened = (opened or number) if part == "<!--" else 0
            elif not opened:
                kept += part
        if kept.strip() or not commented:
            lines.append(Text(number, _QUOTED.sub("", kept)))
    if opened:
        report.error(opened, "This comment never ends, so it hides the rest.", "End it with -->.")
    return lines


def _sections(lines: list[Text]) -> Iterator[_Section]:
    section = _Section(None, [])
    for line in lines:
        text, above = line.text.strip(), section.lines[-2:]
        if match := _HEADING.fullmatch(text):
            yield section
            section = _Section(Text(line.number, match[1]), [])
        elif _UNDERLINE.fullmatch(text) and _stands_alone(above):
            title = section.lines.pop()
            yield section
            section = _Section(title, [])
        else:
            section.lines.append(Text(line.number, "") if _DIVIDER.fullmatch(text) else line)
    yield section


def _stands_alone(above: list[Text]) -> bool:
    if not above or not above[-1].text.strip() or "|" in above[-1].text:
        return False
    return not starts_item(above[-1], False) and (len(above) == 1 or not above[0].text.strip())


def _head(heading: Text, fallback: str) -> Head:
    name = " ".join(heading.text.replace("*", "").replace("`", "").split()).strip("#_: ")
    name, dice = re.sub(r"(?i)^table ?: ?", "", name), ""
    if (match := _BRACKETED.search(name)) and looks_like_dice(match[1]):
        name, dice = name[: match.start()].strip(), match[1]
    return Head(name or fallback, heading.number, dice)


def _dice_line(text: str) -> str:
    match = _DICE_LINE.fullmatch(" ".join(text.replace("*", "").split()))
    return match[1] if match and looks_like_dice(match[1]) else ""


def _marked(head: Head, lines: list[Text], titled: bool, report: Report) -> list[Table] | None:
    """A section's lists and pipe tables, or None if it has neither."""
    tables: list[Table] = []
    bare, at, any_found = has_bare_numbers([ln for ln in lines if "|" not in ln.text]), 0, False
    own = head
    while at < len(lines):
        text = lines[at].text.strip()
        here = own._replace(line=own.line or lines[at].number)
        if starts_pipes(lines, at):
            found, at = read_pipes(here, lines, at, report)
        elif starts_item(lines[at], bare):
            found, at = read_list(here, lines, at, bare, report)
        else:
            if dice := _dice_line(text):
                own = own._replace(dice=dice)
            elif not titled and _CAPTION.fullmatch(text):
                own = _head(lines[at], head.name)
            elif len(text) < 40 and (dice := dice_in(text.partition(" ")[0])):
                own = own._replace(dice=dice)
            at += 1
            continue
        tables += found
        own, titled, any_found = Head(head.name, 0), False, True
    return tables if any_found else None


def _mostly_bare(lines: list[Text]) -> bool:
    """Whether this is a plain list in which the odd row happens to start with a dash or number."""
    flush = [line for line in lines if line.text[:1].strip()]
    bare = has_bare_numbers(flush)
    marked = sum(starts_item(line, bare) or "|" in line.text for line in flush)
    return marked * 2 < len(flush) and marked < 3


def _plain(head: Head, lines: list[Text], report: Report) -> list[Table]:
    if dice := _dice_line(lines[0].text):
        head, lines = head._replace(dice=dice), lines[1:]
    return read_plain(head, lines, report)
