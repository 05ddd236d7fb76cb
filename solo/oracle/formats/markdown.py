"""Markdown and plain text: headings name the lists and pipe tables below them."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from solo.dice.notation import looks_like_dice
from solo.oracle.formats.build import Head
from solo.oracle.formats.lists import Text, has_bare_numbers, read_list, read_plain, starts_item
from solo.oracle.formats.pipes import read_pipes, starts_pipes
from solo.oracle.formats.rolls import dice_in
from solo.oracle.formats.titles import (
    BRACKETED,
    CAPTION,
    blocks,
    has_dice,
    is_title,
    may_be_title,
    warn_of_rows,
)
from solo.oracle.links import Link, pieces
from solo.oracle.table import Table
from solo.problems import Report

_HEADING = re.compile(r"#{1,6}(?:\s|(?=[^\W\d]))(.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_DIVIDER = re.compile(r"(?:[-*_=] ?){3,}|(?:```|~~~)\w*")
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:.*\n(?:.*\n){0,50}?---[ \t]*(?=\n)")
_DICE_LINE = re.compile(r"(?:dice ?:|roll ?:?)? ?(.{2,200}?)[.:]?", re.IGNORECASE)
_QUOTED = re.compile(r"^> ?(?=\||[-*+] |[0-9])")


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
    sections = _sections(_lines(text, first_line, report))
    if plain:
        links = (piece for line in text.split("\n") if "{" in line for piece in pieces(line))
        called_for = {key for link in links if isinstance(link, Link) for key in link.ids}
        sections = (part for whole in sections for part in _by_titles(whole, called_for))
    for heading, lines in sections:
        head = _head(heading, name) if heading else Head(name, 0)
        bare_lines = plain and _mostly_bare(lines)
        titled = bool(heading) or named
        found = None if bare_lines else _marked(head, lines, titled, plain, report)
        if found is not None:
            tables += found
            marked = True
        elif lines := [line for line in lines if line.text.strip()]:
            unmarked.append((head._replace(line=head.line or lines[0].number), lines))
    for head, lines in unmarked:
        if plain or not marked:
            tables += _plain(head, lines, report)
        else:
            warn_of_rows(lines, report, plain)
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


def _by_titles(section: _Section, called_for: Collection[str]) -> Iterator[_Section]:
    """Plain text needs no "#" before a title."""
    heading, lines = section
    start, filled = 0, False
    last = max((at for at, line in enumerate(lines) if line.text.strip()), default=0)
    for at, line in enumerate(lines[:last]):
        opens = not lines[at - 1].text.strip() if filled else not heading
        if opens and is_title(line, called_for) and not _dice_line(line.text):
            yield _Section(heading, lines[start:at])
            heading, start, filled = line, at + 1, False
        else:
            filled = filled or bool(line.text.strip())
    yield _Section(heading, lines[start:])


def _stands_alone(above: list[Text]) -> bool:
    if not above or not above[-1].text.strip() or "|" in above[-1].text:
        return False
    return not starts_item(above[-1], False) and (len(above) == 1 or not above[0].text.strip())


def _head(heading: Text, fallback: str) -> Head:
    name = " ".join(heading.text.replace("*", "").replace("`", "").split()).strip("#_: ")
    name, dice = re.sub(r"(?i)^table ?: ?", "", name), ""
    if (match := BRACKETED.search(name)) and looks_like_dice(match[1]):
        name, dice = name[: match.start()].strip(), match[1]
    return Head(name or fallback, heading.number, dice)


def _dice_line(text: str) -> str:
    match = _DICE_LINE.fullmatch(" ".join(text.replace("*", "").split()))
    return match[1] if match and looks_like_dice(match[1]) else ""


def _marked(
    head: Head, lines: list[Text], titled: bool, plain: bool, report: Report
) -> list[Table] | None:
    """A section's lists and pipe tables, or None if it has neither."""
    tables: list[Table] = []
    bare, at, any_found = has_bare_numbers([ln for ln in lines if "|" not in ln.text]), 0, False
    own, stray, caption = head, list[Text](), list[Text]()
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
            elif not titled and _names_next(lines, at, bare):
                stray += caption
                own, caption = _head(lines[at], head.name), [lines[at]]
            elif len(text) < 40 and (dice := dice_in(text.partition(" ")[0])):
                own = own._replace(dice=dice)
            else:
                stray.append(lines[at])
            at += 1
            continue
        tables += found
        own, caption, titled, any_found = Head(head.name, 0), [], False, True
    if not any_found:
        return None
    for block in blocks(sorted(stray + caption)):
        if plain and len(block) > 2 and may_be_title(block[0]):
            said = f'"{block[0].text.strip()}" is read as the name of the list below it.'
            report.warn(block[0].number, said, 'Put "## " before it, or a name above it.')
            tables += _plain(_head(block[0], head.name), block[1:], report)
        else:
            warn_of_rows(block, report, plain)
    return tables


def _names_next(lines: list[Text], at: int, bare: bool) -> bool:
    """Whether this line is a caption, or a few words that stand alone on top of a list."""
    line = lines[at]
    if CAPTION.fullmatch(line.text.strip()) or has_dice(line):
        return True
    if not line.text.strip() or not may_be_title(line) or (at and lines[at - 1].text.strip()):
        return False
    if dice_in(line.text.split()[0]):
        return False
    for below in range(at + 1, min(at + 3, len(lines))):
        if text := lines[below].text.strip():
            return (
                starts_item(lines[below], bare)
                or starts_pipes(lines, below)
                or bool(_dice_line(text))
            )
    return False


def _mostly_bare(lines: list[Text]) -> bool:
    """Whether this is a plain list in which the odd row happens to start with a dash or number."""
    flush = [line for line in lines if line.text[:1].strip()]
    bare = has_bare_numbers(flush)
    marked = sum(starts_item(line, bare) or "|" in line.text for line in flush)
    return marked * 2 < len(flush) and marked < 3


def _plain(head: Head, lines: list[Text], report: Report) -> list[Table]:
    if dice := _dice_line(lines[0].text):
        head, lines = head._replace(dice=dice), lines[1:]
    runs = blocks(lines)
    if len(runs) > 1 and all(len(run) > 2 and may_be_title(run[0]) for run in runs):
        said = f'These lines are read as more rows of "{head.name}".'
        report.warn(runs[1][0].number, said, 'To start another table, put "## " before its name.')
    return read_plain(head, lines, report)
