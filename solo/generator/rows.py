"""The lines of a card, with each paragraph on one row, and the way back to wrapped text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from textwrap import wrap

from msgspec import Struct
from msgspec.structs import replace

from solo.rulebooks import REGISTRY, rulebook
from solo.script.drafts import STATEMENT
from solo.script.fields import Field, fields_of
from solo.script.kinds import BLOCKS, CHOICE, EFFECTS, Vocabulary
from solo.script.outline import NUMBERED, Line, make_line
from solo.script.paragraphs import EVERYDAY
from solo.script.parts import Title

EACH = "each"
WIDTH = 100

SLOT = re.compile(r"\{([^\W\d][\w .]{0,60})\}")
_SPEAKER = re.compile(r"(\{[\w .]+\}|[A-Z][\w.'’-]*( [A-Z][\w.'’-]*){0,2}):\s")


class Row(Struct, frozen=True):
    """`file` and `line` say where it was typed, so that a fault in a case is told of its card."""

    text: str
    file: str
    line: int
    under: tuple["Row", ...] = ()

    @property
    def key(self) -> str:
        """The episode's word that stands before its colon, if one does."""
        key = make_line(0, self.text).key if self.text[:1].islower() else ""
        return key if key in fields() or key in _steps() else ""

    @property
    def value(self) -> str:
        return make_line(0, self.text).value

    @property
    def is_option(self) -> bool:
        return self.text.startswith("- ")

    @property
    def is_laid_out(self) -> bool:
        return self.text.startswith(("|", ">", "```", "~~~"))

    @property
    def is_prose(self) -> bool:
        return not (self.key or self.is_option or self.is_laid_out)

    @property
    def opens_passage(self) -> bool:
        """Whether what follows its colon is prose, which the rows under it go on with."""
        field = fields().get(self.key)
        holds_prose = field.type in ("passage", "outcome") if field else False
        return bool(self.value) and (holds_prose or self.key in ("success", "failure", "notice"))


def vocabulary() -> Vocabulary:
    return rulebook(REGISTRY[0]).vocabulary


@cache
def fields() -> dict[str, Field]:
    """Every key that sets a field of something in an episode."""
    kinds = (fields_of(Title), CHOICE, STATEMENT, *vocabulary().fields.values())
    return {key: field for kind in kinds for key, field in kind.items()}


@cache
def _steps() -> set[str]:
    return {*BLOCKS, *EFFECTS, *vocabulary().effects, EACH}


def rows_of(lines: Iterable[Line], file: str) -> tuple[Row, ...]:
    rows: list[Row] = []
    for line in lines:
        text = "- " + line.text if line.bullet else "\\" + line.text if line.escaped else line.text
        row = Row(text, file, line.number, rows_of(line.children, file))
        # As in an episode, "Warning: Wet paint." is prose, and "Takes: 20" is not.
        sentence = line.key in EVERYDAY and text[0].isupper() and text.endswith((".", "!", "?"))
        if (line.key in fields() or line.key in _steps()) and not (sentence or text[0] == "{"):
            row = replace(row, text=f"{line.key.replace('-', ' ')}: {line.value}".strip())
        if row.under and not line.children[0].gap and (row.opens_passage or row.is_prose):
            row = _run_on(row, row.under[0], row.under[1:]) or row
        last = rows[-1] if rows and rows[-1].is_prose and not rows[-1].under else None
        if last and not line.gap and (joined := _run_on(last, row, ())):
            rows[-1] = joined
        else:
            rows.append(row)
    return tuple(rows)


def _run_on(row: Row, more: Row, rest: tuple[Row, ...]) -> Row | None:
    """The two as one paragraph, if the second is only the first one wrapped."""
    alone = SLOT.fullmatch(row.text) or SLOT.fullmatch(more.text)
    if alone or not more.is_prose or _SPEAKER.match(more.text):
        return None
    return replace(row, text=f"{row.text} {more.text}", under=(*more.under, *rest))


def every_row(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        yield row
        yield from every_row(row.under)


def typed_out(rows: Iterable[Row], above: Row | None = None, depth: int = 0) -> Iterator[Row]:
    """One row for each line of the file, blank ones too."""
    last = above if above and above.opens_passage else None
    for row in rows:
        if last and _stands_apart(last, row, depth):
            yield Row("", row.file, row.line)
        for text in _wrapped(row, WIDTH - 2 * depth):
            yield Row("  " * depth + text, row.file, row.line)
        yield from typed_out(row.under, row, depth + 1)
        last = row


def _stands_apart(last: Row, row: Row, depth: int) -> bool:
    if row.is_laid_out or last.is_laid_out:
        return last.text[0] != row.text[0]
    if depth and last.key and not (last.opens_passage or last.under):
        return False
    return row.is_prose or (row.is_option and not depth)


def _wrapped(row: Row, width: int) -> list[str]:
    if not (row.is_prose or row.opens_passage):
        return row.text.split("\n")
    indent = "" if row.is_prose else "  "
    # A line that happened to begin like a key, an option or a table would be read as one.
    for narrower in range(width, width - 30, -6):
        lines = wrap(
            row.text,
            narrower,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
        if all(_is_only_prose(line.strip()) for line in lines[1:]):
            return lines
    return [row.text]


def _is_only_prose(text: str) -> bool:
    line = make_line(0, text)
    return not (line.key or line.bullet or text[0] in "|>#\\" or NUMBERED.match(text))
