"""A game as a short story."""

import re
from collections.abc import Sequence

from solo.engine.events import Event
from solo.markup.blocks import BULLET, Block, Blocks, Cell, Run, words
from solo.saves.export.story import (
    UNFINISHED,
    finding,
    label_of,
    line,
    outcome,
    summing_up,
    whole,
)
from solo.saves.tape import Tape
from solo.text import sentence

_MARKUP = re.compile(r"[\\`*_\[\]<>~|$]|&(?=#?\w+;)|(?<!\S)#+(?!\S)|^[-+=]")
_MARKS = {"em": "*", "strong": "**", "struck": "~~", "code": "`"}
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def write(tapes: Sequence[Tape], title: str) -> str:
    return "\n".join([*([f"# {literal(title)}\n"] if title else []), *map(_episode, tapes)])


def _episode(tape: Tape) -> str:
    blocks = [f"# {literal(tape.info.title)}", f"*Starring {literal(tape.info.hero)}*"]
    for event in whole(tape):
        blocks += _blocks(event)
    if not tape.finished:
        blocks.append(f"*{UNFINISHED}.*")
    return "\n\n".join(filter(None, blocks)) + "\n"


def literal(text: str) -> str:
    """One line that Markdown will show as typed."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line(text)))


def marked_up(blocks: Blocks) -> str:
    """An author's emphasis and layout, as Markdown again."""
    return "\n\n".join("\n".join(_block_lines(block)) for block in blocks)


def _block_lines(block: Block) -> list[str]:
    if block.form == "fixed":
        return fenced([words(cell) for (cell,) in block.rows])
    if block.form == "list":
        return [f"{_marker(words(mark))} {_cell(item)}" for mark, item in block.rows]
    rows = [[_cell(cell) for cell in row] for row in block.rows]
    if block.form == "table":
        rows.insert(1, ["---"] * len(rows[0]))
        return [f"| {' | '.join(row)} |" for row in rows]
    return [f"> {text}  " for (text,) in rows] if block.form == "quote" else rows[0]


def _marker(mark: str) -> str:
    # Three spaces a level nest an item under a number as well as under a bullet.
    return mark.replace(BULLET, "-").replace("  ", "   ")


def _cell(cell: Cell) -> str:
    return "".join(map(_run, cell)).strip()


def _run(run: Run) -> str:
    if not run.text.strip():
        return run.text
    text = literal(run.text)
    for style in reversed(run.styles):
        inner = line(run.text) if style == "code" else text
        mark = _MARKS[style] if style != "code" or "`" not in inner else ""
        text = f"{mark}{inner}{mark}" if mark else text
    before, after = run.text[0].isspace(), run.text[-1].isspace()
    return f"{' ' if before else ''}{text}{' ' if after else ''}"


def fenced(lines: list[str]) -> list[str]:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
    return [fence, *lines, fence]


def _blocks(event: Event) -> list[str]:
    text, title = marked_up(event.blocks) or literal(event.text), literal(event.title)
    match event.kind:
        case "act":
            return [f"## {title}"]
        case "scene":
            return [f"### {title}" + (f", {text}" if text else "")]
        case "move":
            return [f"**▸ {text}**"]
        case "narration" if event.blocks:
            return [text]
        case "clue" | "deduction" if event.blocks:
            note = f"**{label_of(event)}:** {literal(sentence(event.title))}\n\n{text}"
            return ["\n".join(f"> {each}" for each in note.split("\n"))]
        case "narration":
            return ["  \n".join(map(literal, event.text.split("\n")))]
        case "speech":
            return [f"**{title}:** {text}"]
        case "roll":
            return [f"> **Roll:** {literal(str(event.throw))}"]
        case "question":
            return [f"> **Oracle:** {title} ({literal(event.tag)}) {text}"]
        case "ending" if ending := event.ending:
            rows = (f"- {literal(label)}: {literal(value)}" for label, value in ending.figures)
            head = [f"## The end: {literal(ending.title)}", f"**{literal(outcome(ending))}**"]
            return [*head, *map(literal, summing_up(ending)), "\n".join(rows)]
    label = f"**{label_of(event)}:** " if label_of(event) else ""
    return [f"> {label}{literal(finding(event))}"]
