"""Finds the parts of a sheet that the game printed, in any of the three ways that it prints one."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from rich.cells import cell_len

from solo.engine.heroes import ABOUT, HERO_PART, OWN_LINE
from solo.problems import FileProblems, Problem
from solo.rulebooks.sheets import UNUSUAL
from solo.text import slug

Numbered = list[tuple[int, str]]

_COLUMNS = "id-name-role-rules-points"
_GAP = re.compile(r"\t+| {2,}")
_IN_PLAIN = re.compile(rf"(?m)^ *{HERO_PART}: *\n *Name: .+\n(?: *Role: .*\n)? *Rules: \S+ *$")
_ON_SCREEN = re.compile(rf"(?<!\S){HERO_PART.upper()} ─{{3,}}")
_HEADING = re.compile(r"(\S(?:(?!  ).)*?) ─+(?=\s|$)")
_UNREAD = re.compile(r"▼ (?:.{1,20} · )?(?:Space|PgDn)\b")
# The banner, the skyline and the row of keys.
_FRAME = re.compile(r"^\s*█{3}|^[\s▀-▟]*[▀-▟][\s▀-▟]*$|\bEsc back\b")


class Printed(NamedTuple):
    """A row under its part's title. One with no title stood outside any part."""

    line: int
    title: str
    label: str
    value: str = ""


def printout_in(text: str, file: str) -> list[Printed] | None:
    """None if the text is not a printed sheet."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1)]
    filled = [(number, line) for number, line in lines if line]
    for at, (_, line) in enumerate(filled[:3]):
        if slug(line) == _COLUMNS and filled[at + 1 :]:
            return list(_from_listing(filled[at + 1 :], _indent(line)))
    if _ON_SCREEN.search(text) or _UNREAD.search(text):
        # The list of heroes stands to the left of a rule.
        page = _one_page([(at, line.rpartition("│")[2]) for at, line in lines], file)
        if any(_ON_SCREEN.search(line) for _, line in page):
            return list(_from_screen(page))
    return list(_from_plain(lines)) if _IN_PLAIN.search(text) else None


def _from_listing(lines: Numbered, margin: int) -> Iterator[Printed]:
    """As `solo heroes ID` prints it."""
    (at, head), *rest = lines
    cells = _GAP.split(head.strip())[1:]
    for label, cell in zip(("Name", "Role", "Rules"), cells, strict=False):
        yield Printed(at, HERO_PART, label, cell)
    title = ""
    for (at, line), (_, after) in zip(rest, [*rest[1:], (0, "")], strict=False):
        if _indent(line) > margin:
            yield _row(at, title, line.strip(), _GAP)
        elif _indent(after) > margin:
            title = line.strip()
        elif not line.strip().startswith(UNUSUAL):
            yield (
                Printed(at, "", line.strip())
                if title
                else Printed(at, HERO_PART, ABOUT, line.strip())
            )


def _from_plain(lines: Numbered) -> Iterator[Printed]:
    """As `sheet` tells it. The hero's name heads their condition, which is no part of a file."""
    lines = [(at, line.strip()) for at, line in lines if not line.lstrip().startswith(">")]
    texts = [line for _, line in lines]
    name = next(line for line in texts if line.startswith("Name: ")).partition(": ")[2]
    start = texts.index(f"{name}:") + 1 if f"{name}:" in texts else 0
    start += len(list(takewhile(bool, texts[start:]))) if start else 0
    title, gap = "", True
    for at, line in lines[start:]:
        if line and gap:
            title = line[:-1] if line.endswith(":") else ""
        if line and not (gap and title):
            yield _row(at, title, line, re.compile(": ")) if title else Printed(at, "", line)
        gap = not line


def _one_page(lines: Numbered, file: str) -> Numbered:
    """Several screenfuls as one, less what each repeats of the one before."""
    whole: Numbered = []
    page: Numbered = []
    unread = 0
    for at, line in [*lines, (0, "Esc back")]:
        if (more := _UNREAD.search(line)) or _FRAME.search(line):
            old, new = [text for _, text in whole], [text for _, text in page]
            shared = max(n for n in range(len(new) + 1) if not n or old[-n:] == new[:n])
            unread = at if more else 0 if page else unread
            whole, page = whole + page[shared:], []
        elif line:
            page.append((at, line))
    if unread:
        fix = "Paste the rest of it below, or make the window taller and copy it again."
        raise FileProblems([Problem(file, unread, "The sheet goes on past this line.", fix)])
    return whole


def _from_screen(lines: Numbered) -> Iterator[Printed]:
    """As the screen draws it, in one column or two, with long rows wrapped."""
    hero = next(found for _, line in lines if (found := _ON_SCREEN.search(line)))
    width, own = cell_len(hero[0]), cell_len(hero.string[: hero.start()])
    starts = {
        cell_len(line[: found.start()])
        for _, line in lines
        for found in _HEADING.finditer(line)
        if cell_len(found[0]) == width
    }
    for start in sorted(starts | {own}):
        yield from _column((at, _cells(line, start, width)) for at, line in lines)


def _column(lines: Iterable[tuple[int, str]]) -> Iterator[Printed]:
    title, rows = "", list[tuple[int, str, str]]()
    for at, line in lines:
        if heading := _HEADING.fullmatch(line):
            title = heading[1]
        elif title and rows and line.startswith(" "):
            # A value that did not fit beside its label stands further in than the label's rest.
            so_far = rows[-1][2]
            gap = "  " if _indent(line) > 2 and "  " not in so_far else " "
            rows[-1] = (*rows[-1][:2], f"{so_far}{gap}{line.strip()}")
        elif title and line:
            rows.append((at, title, line))
    return (_row(*row, _GAP) for row in rows)


def _row(at: int, title: str, text: str, between: re.Pattern[str]) -> Printed:
    if text.startswith(OWN_LINE):
        return Printed(at, title, text)
    return Printed(at, title, *between.split(text, maxsplit=1))


def _cells(line: str, start: int, width: int) -> str:
    kept, at = "", 0
    for character in line:
        kept += character if start <= at < start + width else ""
        at += cell_len(character)
    return kept.rstrip()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
