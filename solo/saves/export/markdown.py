"""A game as a short story."""

import re

from solo.engine.events import Event
from solo.saves.export.story import LABELS, UNFINISHED, finding, line, outcome, summing_up, whole
from solo.saves.tape import Tape

_MARKUP = re.compile(r"[\\`*_\[\]<>~|$]|&(?=#?\w+;)|(?<!\S)#+(?!\S)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def write(tape: Tape) -> str:
    blocks = [f"# {literal(tape.info.title)}", f"*Starring {literal(tape.info.hero)}*"]
    for event in whole(tape):
        blocks += _blocks(event)
    blocks += [f"*{UNFINISHED}.*"] * (not tape.finished)
    return "\n\n".join(filter(None, blocks)) + "\n"


def literal(text: str) -> str:
    """One line that Markdown will show as typed."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line(text)))


def _blocks(event: Event) -> list[str]:
    text, title = literal(event.text), literal(event.title)
    match event.kind:
        case "act":
            return [f"## {title}"]
        case "scene":
            return [f"### {title}" + f", {text}" * bool(text)]
        case "move":
            return [f"**▸ {text}**"]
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
    label = f"**{LABELS[event.kind]}:** " if event.kind in LABELS else ""
    return [f"> {label}{literal(finding(event))}"]
