"""The shape of a file: its headings, and the indented lines under each."""

import re
from collections.abc import Iterator
from textwrap import dedent

from msgspec import Struct

from solo.markup.hidden import front_matter, uncommented
from solo.problems import FileProblems, Problem, Report
from solo.text import clean, slug

MAX_CHARACTERS = 2_000_000
MAX_LINE = 10_000
MAX_DEPTH = 20
MAX_FENCE = 500

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?=[^\W\d]+\s*:))(.*)")
_BULLET = re.compile(r"[-*+•–]\s+(.*)")
NUMBERED = re.compile(r"\d{1,2}[.)]\s+(.*)")
_KEY = re.compile(r"([^:：]{1,60})[:：](.*)", re.DOTALL)
_FENCE = re.compile(r"\s*(```+|~~~+)[^`]*$")
_RULE = re.compile(r"([-*_=])(?: ?\1){2,}")


class Line(Struct):
    """One line. `key` is the id of what stands before its colon, which may be mere prose.

    A `block` is a quote, list, table or fence, with all its lines in `text`. A line that is `front`
    stands in the front matter, among properties that an editor may have put there.
    """

    number: int
    text: str
    bullet: bool = False
    gap: bool = False
    escaped: bool = False
    block: bool = False
    front: bool = False
    key: str = ""
    value: str = ""
    children: list["Line"] = []
    # How many more lines of the file it runs over.
    more: int = 0


class Section(Struct):
    kind: str
    name: str
    heading: str
    line: int
    level: int
    lines: list[Line] = []
    source: list[str] = []


def outline(text: str, report: Report, fences: bool = False) -> list[Section]:
    """A file's sections. What stands above the first heading is a nameless one, at level 0.

    With `fences`, what stands between two lines of backticks is kept as typed.
    """
    if len(text) > MAX_CHARACTERS:
        raise _refusal(report, 0, f"The file is over the limit of {MAX_CHARACTERS:,} characters.")
    sections = [Section("", "", "", 0, 0)]
    open_lines: list[tuple[int, Line]] = []
    text = clean(text).replace("\xa0", " ")
    numbered = list(uncommented(text, report))
    raws, front = [raw for _, raw, _ in numbered], front_matter(text)
    gap, fenced_to = True, 0
    for number, raw, commented in numbered:
        if len(raw) > MAX_LINE:
            raise _refusal(report, number, f"This line is over {MAX_LINE:,} characters long.")
        if number > front and (heading := _HEADING.fullmatch(raw)):
            sections.append(_section(heading[2].strip(), len(heading[1]), number))
            open_lines, gap = [], True
            continue
        sections[-1].source.append(raw)
        body = raw.strip()
        if number <= fenced_to:
            continue
        if not body or _RULE.fullmatch(body):
            gap = gap or not commented
            continue
        indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
        while open_lines and open_lines[-1][0] >= indent:
            open_lines.pop()
        if len(open_lines) >= MAX_DEPTH:
            raise _refusal(report, number, f"This is indented over {MAX_DEPTH} levels deep.")
        if fences and (end := _fenced(raws, number - 1)):
            line = Line(number, dedent("\n".join(raws[number - 1 : end + 1])), gap=True, block=True)
            fenced_to = end + 1
        else:
            line = make_line(number, body, gap)
        line.front = number <= front
        (open_lines[-1][1].children if open_lines else sections[-1].lines).append(line)
        open_lines.append((indent, line))
        gap = False
    for section in sections:
        _bullets_for_numbers(section.lines)
    return sections


def _bullets_for_numbers(lines: list[Line]) -> None:
    """A numbered list is a list of options if anything is indented under one of its items."""
    items = [(line, NUMBERED.fullmatch(line.text)) for line in lines if not line.escaped]
    if any(item and line.children for line, item in items):
        for line, item in items:
            if item:
                line.text, line.bullet, line.key = item[1], True, ""


def make_line(number: int, text: str, gap: bool = False) -> Line:
    if text.startswith("\\"):
        # Before a mark of emphasis, the backslash is Markdown's too.
        return Line(number, text if text[1:2] in "*_`~[" else text[1:], gap=gap, escaped=True)
    if text.startswith((">", "|")):
        return Line(number, text, gap=gap)
    if bullet := _BULLET.fullmatch(text):
        return Line(number, bullet[1], bullet=True, gap=gap)
    if field := _KEY.fullmatch(text):
        value = field[2].removeprefix("**") if text.startswith("**") else field[2]
        return Line(number, text, gap=gap, key=slug(field[1]), value=value.strip())
    return Line(number, text, gap=gap)


def flattened(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from flattened(line.children)


def _section(heading: str, level: int, number: int) -> Section:
    heading = re.sub(r"\s#+$", "", heading)
    named = _KEY.fullmatch(heading)
    kind, name = (slug(named[1]), named[2]) if named else ("", heading)
    return Section(kind, " ".join(name.split()), " ".join(heading.split()), number, level)


def _fenced(lines: list[str], start: int) -> int:
    """Where the fence that opens at this index closes, or 0. No fence holds a heading."""
    opener = _FENCE.match(lines[start])
    for index in range(start + 1, min(len(lines), start + MAX_FENCE)) if opener else ():
        if _HEADING.fullmatch(lines[index]):
            break
        if opener and lines[index].strip() == opener[1]:
            return index
    return 0


def _refusal(report: Report, line: int, message: str) -> FileProblems:
    return FileProblems([Problem(report.file, line, message)])
