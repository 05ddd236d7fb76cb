"""Markdown and plain text: headings name the lists and pipe tables below them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from solo.markup.hidden import front_matter, uncommented, unembedded
from solo.oracle.formats.build import Head
from solo.oracle.formats.lists import Text, has_bare_numbers, read_list, read_plain, starts_item
from solo.oracle.formats.pipes import header_of, read_pipes, starts_pipes
from solo.oracle.formats.rolls import dice_in, is_all_dice
from solo.oracle.formats.sheet import topic_of
from solo.oracle.formats.titles import (
    CAPTION,
    blocks,
    has_dice,
    head_of,
    is_dice_title,
    is_title,
    may_be_title,
    split_title,
    warn_of_rows,
)
from solo.oracle.links import Link, pieces
from solo.oracle.names import renamed, told_apart
from solo.oracle.table import Table
from solo.problems import Report
from solo.text import slug

_HEADING = re.compile(r"(#{1,6})(?:\s|(?=[^\W\d]))(.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_DIVIDER = re.compile(r"(?:[-*_=] ?){3,}|(?:```|~~~)\w*")
_FIRST_ROW = re.compile(r"0*1\b")
_DICE_LINE = re.compile(r"(?:dice ?:|roll ?:?)? ?(.{2,200}?)[.:]?", re.IGNORECASE)
_QUOTED = re.compile(r"^> ?(?=\||[-*+] |[0-9])")


class _Section(NamedTuple):
    heading: Text | None
    lines: list[Text]
    # The names of the headings that it is under, outermost first.
    under: tuple[str, ...]


class _Found(NamedTuple):
    table: Table
    topic: str
    under: tuple[str, ...]


def read_markdown(
    text: str, name: str, report: Report, first_line: int, named: bool, plain: bool
) -> list[Table]:
    """`named` says that `name` came from a heading. In `plain` text, rows need no bullets."""
    found: list[_Found] = []
    unmarked: list[tuple[Head, list[Text], tuple[str, ...]]] = []
    marked = False
    links = (piece for line in text.split("\n") if plain and "{" in line for piece in pieces(line))
    called_for = {key for link in links if isinstance(link, Link) for key in link.ids}
    sections = (
        part
        for whole in _sections(_lines(text, first_line, report))
        for part in _by_titles(whole, named, lambda line: plain and is_title(line, called_for))
    )
    for heading, lines, under in sections:
        head = head_of(heading, name) if heading else Head(name, 0)
        bare_lines = plain and _mostly_bare(lines)
        titled = bool(heading) or named
        here = None if bare_lines else _marked(head, lines, titled, plain, report)
        if here is not None:
            found += (_Found(table, topic, under) for table, topic in here)
            marked = True
        elif lines := [line for line in lines if line.text.strip()]:
            unmarked.append((head._replace(line=head.line or lines[0].number), lines, under))
    for head, lines, under in unmarked:
        if plain or not marked:
            found += (_Found(table, "", under) for table in _plain(head, lines, report))
        else:
            warn_of_rows(lines, report, plain)
    return _named(sorted(found, key=lambda one: one.table.line), "" if named else name)


def _named(found: list[_Found], file_name: str) -> list[Table]:
    """Tables that would share a name take their column's, or that of the headings above them."""
    untitled = [one.table.name == file_name and not one.under for one in found]
    several = sum(untitled) > 1 or not all(untitled[:1])
    seen: Counter[tuple[str, ...]] = Counter()
    tables, paths = [], []
    for (table, topic, under), nameless in zip(found, untitled, strict=True):
        path = (*under[:-1], table.name) if under[-1:] == (table.name,) else (*under, table.name)
        seen[path] += 1
        if topic and (several if nameless else seen[path] > 1) and topic != table.name:
            name = topic if nameless else f"{table.name} {topic}"
            numbered = table.name if seen[path] == 1 else f"{table.name} {seen[path]}"
            table, path = replace(table, name=name, also=(slug(numbered),)), (*path[:-1], name)
        tables.append(table)
        paths.append(path)
    return [renamed(table, name) for table, name in zip(tables, told_apart(paths), strict=True)]


def _lines(text: str, first_line: int, report: Report) -> list[Text]:
    """The numbered lines, less all that an editor hides."""
    skipped = front_matter(text)
    body = "\n" * (first_line - 1 + skipped) + "\n".join(text.split("\n")[skipped:])
    lines = []
    for number, line, commented in uncommented(body, report):
        kept = unembedded(line)
        if number >= first_line and (kept.strip() or (not commented and kept == line)):
            lines.append(Text(number, _QUOTED.sub("", kept)))
    return lines


def _sections(lines: list[Text]) -> Iterator[_Section]:
    section = _Section(None, [], ())
    open_now: dict[int, str] = {}
    for line in lines:
        text, above = line.text.strip(), section.lines[-2:]
        if match := _HEADING.fullmatch(text):
            title, level = Text(line.number, match[2]), len(match[1])
        elif _UNDERLINE.fullmatch(text) and _stands_alone(above):
            title, level = section.lines.pop(), 1 if text[0] == "=" else 2
        else:
            section.lines.append(Text(line.number, "") if _DIVIDER.fullmatch(text) else line)
            continue
        yield section
        open_now = {depth: name for depth, name in open_now.items() if depth < level}
        open_now[level] = split_title(title.text)[0]
        section = _Section(title, [], tuple(filter(None, open_now.values())))
    yield section


def _by_titles(
    section: _Section, named: bool, is_title: Callable[[Text], bool]
) -> Iterator[_Section]:
    """A title with dice needs no "#", nor does any title in plain text."""
    heading, lines, under = section
    start, filled = 0, False
    last = max((at for at, line in enumerate(lines) if line.text.strip()), default=0)
    for at, line in enumerate(lines[:last]):
        opens = not lines[at - 1].text.strip() if filled else not (heading or named)
        restarts = filled and _FIRST_ROW.match(lines[at + 1].text) and not line.text[:1].isdigit()
        titles = (opens and is_title(line)) or ((opens or restarts) and is_dice_title(lines, at))
        if titles and not _dice_line(line.text):
            yield _Section(heading, lines[start:at], under)
            heading, start, filled = line, at + 1, False
        else:
            filled = filled or bool(line.text.strip())
    yield _Section(heading, lines[start:], under)


def _stands_alone(above: list[Text]) -> bool:
    if not above or not above[-1].text.strip() or "|" in above[-1].text:
        return False
    return not starts_item(above[-1], False) and (len(above) == 1 or not above[0].text.strip())


def _dice_line(text: str) -> str:
    match = _DICE_LINE.fullmatch(" ".join(text.replace("**", "").strip("* ").split()))
    return match[1] if match and is_all_dice(match[1]) else ""


def _marked(
    head: Head, lines: list[Text], titled: bool, plain: bool, report: Report
) -> list[tuple[Table, str]] | None:
    """A section's lists and pipe tables with their topics, or None if it has neither."""
    tables: list[tuple[Table, str]] = []
    bare, at, any_found = has_bare_numbers([ln for ln in lines if "|" not in ln.text]), 0, False
    own, stray, caption = head, list[Text](), list[Text]()
    while at < len(lines):
        text = lines[at].text.strip()
        here = own._replace(line=own.line or lines[at].number)
        topic = ""
        if starts_pipes(lines, at):
            header = [label for label in header_of(lines, at) if label]
            if len(header) == 1 and all(split_title(header[0])):
                title = head_of(Text(here.line, header[0]), here.name)
                here = here._replace(dice=title.dice) if titled or caption else title
            found, at = read_pipes(here, lines, at, report)
            topic = topic_of(header) if len(found) == 1 else ""
        elif starts_item(lines[at], bare):
            found, at = read_list(here, lines, at, bare, report)
        else:
            if dice := _dice_line(text):
                own = own._replace(dice=dice)
            elif not titled and _names_next(lines, at, bare):
                stray += caption
                own, caption = head_of(lines[at], head.name), [lines[at]]
            elif len(text) < 40 and (dice := dice_in(text.partition(" ")[0])):
                own = own._replace(dice=dice)
            else:
                stray.append(lines[at])
            at += 1
            continue
        tables += ((table, topic) for table in found)
        own, caption, titled, any_found = Head(head.name, 0), [], False, True
    if not any_found:
        return None
    for block in blocks(sorted(stray + caption)):
        if plain and len(block) > 2 and may_be_title(block[0]):
            said = f'"{block[0].text.strip()}" is read as the name of the list below it.'
            report.warn(block[0].number, said, 'Put "## " before it, or a name above it.')
            tables += ((t, "") for t in _plain(head_of(block[0], head.name), block[1:], report))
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
    elif not head.dice and is_dice_title(lines, 0):
        head, lines = head._replace(dice=split_title(lines[0].text)[1]), lines[1:]
    runs = blocks(lines)
    if len(runs) > 1 and all(len(run) > 2 and may_be_title(run[0]) for run in runs):
        said = f'These lines are read as more rows of "{head.name}".'
        report.warn(runs[1][0].number, said, 'To start another table, put "## " before its name.')
    return read_plain(head, lines, report)
