"""Writes a hero file from the rows of a printed sheet."""

import re
from collections.abc import Iterable

from solo.engine.heroes import ABOUT, HERO_PART, OWN_LINE
from solo.engine.picture import SheetPart
from solo.library.printouts import Numbered, Printed
from solo.markup.read import unmarked
from solo.rulebooks import REGISTRY, rulebook
from solo.text import slug

COMMENT = re.compile(r"<!--.*?-->|%%.*?%%", re.DOTALL)


def rows_of(parts: Iterable[SheetPart]) -> list[Printed]:
    return [Printed(0, part.title, *row) for part in parts for row in part.rows]


def file_from(rows: list[Printed]) -> Numbered:
    """Each line of the file, with the number of the printed line that it came from."""
    notes = [row for row in rows if row.label.startswith(OWN_LINE)]
    rows = [row for row in rows if row not in notes]
    about = [row for row in rows if slug(row.title) == slug(HERO_PART)]
    said = {row.label: row.value for row in about}
    partners = [row for row in rows if row.title.lower().startswith("partner: ")]
    own = [row for row in rows if row not in about and row not in partners]
    rules = said.get("Rules", "")
    book = rulebook(rules if rules in REGISTRY else "")
    sheet = {slug(row.label): row.value for row in reversed(own)}

    def fields(rows: Iterable[Printed]) -> Numbered:
        lines = (
            (at, book.file_line(slug(title), label, _escaped(value), sheet) if title else label)
            for at, title, label, value in rows
        )
        return [(at, line) for at, text in lines if text for line in text.split("\n")]

    first = about[0].line if about else 1
    lines = [(first, f"# {said.get('Name', '')}")]
    for row in about:
        if row.label not in ("Name", ABOUT):
            lines.append((row.line, f"{row.label.lower()}: {_escaped(row.value)}"))
    lines += [(first, ""), *((r.line, _escaped(r.value)) for r in about if r.label == ABOUT)]
    lines += [(first, ""), *fields(own)]
    for title in dict.fromkeys(row.title for row in notes):
        under = [row for row in notes if row.title == title]
        lines += [(under[0].line, ""), (under[0].line, f"## {title}")]
        lines += [(row.line, f"- {_escaped(row.label.removeprefix(OWN_LINE))}") for row in under]
    for title in dict.fromkeys(row.title for row in partners):
        under = [row for row in partners if row.title == title]
        name = title.partition(": ")[2]
        lines += [(under[0].line, ""), (under[0].line, f"## Partner: {name}"), *fields(under)]
    return lines


def text_of(lines: Numbered, commented: str) -> str:
    """The file, which keeps every comment of the text that it replaces."""
    return "\n".join([*(line for _, line in lines), *COMMENT.findall(commented), ""])


def _escaped(text: str) -> str:
    return text if unmarked(text) == text else re.sub(r"[\\*_`~\[]", r"\\\g<0>", text)
