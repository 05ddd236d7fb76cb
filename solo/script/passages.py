"""Reads the lines under a heading into fields, a passage and options."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from solo.problems import Report
from solo.script import fields as values
from solo.script.conditions import read_condition
from solo.script.effects import read_check, read_effect
from solo.script.fields import BadValue, Field, Fields, spoken
from solo.script.kinds import BLOCKS, EFFECTS, kinds
from solo.script.model import (
    Branch,
    Check,
    Condition,
    Do,
    Either,
    Notice,
    Passage,
    Prose,
    Roll,
    Step,
    Text,
)
from solo.script.names import Names
from solo.script.outline import MAX_DEPTH, Line, make_line
from solo.text import nearest

# Speakers who are never in the cast.
VOICES = ("you", "partner")

_EITHER = re.compile(r"\{if\s([^{}]{1,300}?):\s((?:[^{}]|\{[^{}]{0,80}\}){0,2000})\}", re.I)
_TABLE = re.compile(r"\{(?:table|same)\s*:([^{}]{1,80})\}", re.I)
_AS_PROSE = "If it is prose, start the line with a backslash."


class Block(Struct):
    fields: dict[str, Any] = {}
    steps: list[Step] = []
    bullets: list[Line] = []


class Reader:
    """Reads one cut. It notes the flags and tables that it meets, by line."""

    def __init__(self, names: Names, report: Report, guilty: str = "", cut: str = "") -> None:
        self.names, self.report, self.guilty, self.cut = names, report, guilty, cut
        self.effects = {*EFFECTS, *names.vocabulary.effects}
        self.step_keys = {*BLOCKS, *self.effects}
        self.all_keys = {key for fields in kinds(names.vocabulary).values() for key in fields}
        self.conditions: list[tuple[int, Condition]] = []
        self.tables: list[tuple[int, str]] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except BadValue as bad:
            self.report.error(line, bad.message, bad.fix)

    def block(self, lines: list[Line], fields: Fields, depth: int = 0) -> Block:
        block = Block()
        if depth > MAX_DEPTH:
            raise BadValue(f"This is nested over {MAX_DEPTH} levels deep.")
        pending = self._joined(lines, fields)[::-1]
        while pending:
            line = pending.pop()
            with self.at(line.number):
                if line.bullet:
                    block.bullets.append(line)
                elif line.key in fields and not (line.key == "if" and line.children):
                    self._field(line, fields[line.key], block, depth)
                elif block.bullets:
                    raise BadValue(
                        "This line comes after an option but is not part of it.",
                        "Indent it under the option, or move it above the options.",
                    )
                elif line.key == "if":
                    block.steps += self._branch(line, pending, depth)
                else:
                    self._step(line, block.steps, depth)
        return block

    def passage(self, line: Line, depth: int) -> Passage:
        """What follows a key such as `success:`, on its own line and indented below."""
        scene = self.names.find("scene", line.value) if line.value else None
        if scene and not line.value.endswith((".", "!")):
            first = [make_line(line.number, f"go: {line.value}")]
        else:
            first = [make_line(line.number, line.value)] if line.value else []
        block = self.block(first + line.children, {}, depth + 1)
        for bullet in block.bullets:
            self.report.error(
                bullet.number,
                "An option cannot stand inside another passage.",
                'Give it an "if:" line, or put it in a scene of its own.',
            )
        return tuple(block.steps)

    def condition(self, text: str, line: int) -> Condition:
        condition = read_condition(text, self.names, self.guilty, self.cut)
        self.conditions.append((line, condition))
        return condition

    def text(self, words: str, line: int) -> Text:
        self.tables += [(line, name.strip()) for name in _TABLE.findall(words)]
        pieces: list[str | Either] = []
        start = 0
        for found in _EITHER.finditer(words):
            then, _, otherwise = (part.strip() for part in found[2].partition("|"))
            asked = self.condition(found[1], line)
            settled = then if asked else otherwise
            either = settled if isinstance(asked, bool) else Either(asked, then, otherwise)
            pieces += [words[start : found.start()], either]
            start = found.end()
        return (*pieces, words[start:])

    def _is_key(self, line: Line, fields: Fields) -> bool:
        return line.key in fields or line.key in self.step_keys

    def _opens_block(self, line: Line, fields: Fields) -> bool:
        if line.key in fields and line.key != "if":
            return fields[line.key].type in ("passage", "outcome")
        return line.key in BLOCKS

    def _joined(self, lines: list[Line], fields: Fields) -> list[Line]:
        """Mends wrapped lines, and lifts out those indented under something that holds none."""
        joined: list[Line] = []
        pending = [(line, False) for line in reversed(lines)]
        while pending:
            line, indented = pending.pop()
            if joined and self._continues(joined[-1], line, fields, indented):
                last = joined[-1]
                value = f"{last.value} {line.text}".strip() if last.key else ""
                joined[-1] = replace(last, text=f"{last.text} {line.text}", value=value)
                holds = self._opens_block(last, fields)
            else:
                self._doubt(line, fields)
                holds = line.bullet or self._opens_block(line, fields)
                joined.append(replace(line, children=[]))
            if holds:
                joined[-1].children = line.children
            else:
                pending += [(child, True) for child in reversed(line.children)]
        return joined

    def _continues(self, last: Line, line: Line, fields: Fields, indented: bool) -> bool:
        if line.gap or line.bullet or last.bullet or last.children:
            return False
        if self._is_key(line, fields) or self._speaker(line) or self._doubt(line, fields):
            return False
        if not self._is_key(last, fields):
            return True
        if self._opens_block(last, fields):
            if not last.value or last.key.endswith("if") or self._names_scene(last):
                return False
            if finished := last.value.rstrip("\"”'’").endswith((".", "!", "?", "…")):
                said = f'This line is not read as part of the "{spoken(last.key)}:" above it.'
                fix = "Indent it if it is, and leave a blank line before it if it is not."
                self.report.warn(line.number, said, fix)
            return not finished
        return last.value.endswith(",") or (indented and last.key in fields)

    def _names_scene(self, line: Line) -> bool:
        inner = make_line(line.number, line.value)
        return bool(self.names.find("scene", line.value)) or inner.key in self.effects

    def _speaker(self, line: Line) -> str:
        if not line.key or not line.value or line.text[0].islower():
            return ""
        return self.names.find("person", line.key) or (line.key if line.key in VOICES else "")

    def _doubt(self, line: Line, fields: Fields) -> bool:
        """Warns of prose that looks like a field gone wrong."""
        if not line.key or line.key.count("-") > 2:
            return False
        if self._is_key(line, fields) or self._speaker(line):
            return False
        said = f'"{spoken(line.key)}:" is read as prose.'
        if line.key in self.all_keys and len(line.value.split()) < 8:
            fix = f"That field does not belong here. {_AS_PROSE}"
        elif close := nearest(line.key, (*fields, *self.step_keys), cutoff=0.8):
            fix = f'Did you mean "{spoken(close)}:"? {_AS_PROSE}'
        elif line.text[0].isupper() and len(people := self.names.shared_by(line.key)) > 1:
            fix = f"It could be {' or '.join(people)}, so use the full name."
        elif line.text[0].isupper() and (
            close := nearest(line.key, self.names.speakers(), cutoff=0.8)
        ):
            fix = f'Is "{spoken(close).title()}" speaking? {_AS_PROSE}'
        else:
            return False
        self.report.warn(line.number, said, fix)
        return True

    def _field(self, line: Line, field: Field, block: Block, depth: int) -> None:
        try:
            value = self._value(line, field, depth)
        except BadValue:
            # Marked as given, so that one slip is not also reported as a missing field.
            block.fields.setdefault(
                line.key, () if field.type in values.GATHERED else field.default
            )
            raise
        values.store(block.fields, line.key, field, value)

    def _value(self, line: Line, field: Field, depth: int) -> Any:
        text, names = line.value, self.names
        if field.type in ("passage", "outcome"):
            bare = text and text[-1].isalnum() and not make_line(0, text).key
            if field.type == "outcome" and bare and not line.children and text.count(" ") < 7:
                return (Do(line.number, "go", names.one("scene", text), depth + 1),)
            return self.passage(line, depth)
        if not text:
            raise BadValue(f'"{spoken(line.key)}:" needs something after the colon.')
        match field.type:
            case "person" | "scene":
                return names.one(field.type, text)
            case "people":
                return names.many("person", text)
            case "entries":
                return names.many("entry", text)
            case "pair":
                if len(set(pair := names.many("entry", text))) != 2 or len(pair) != 2:
                    fix = 'For another route, add a second "from:" line.'
                    raise BadValue("A deduction comes from two different entries.", fix)
                return (pair,)
            case "condition":
                return self.condition(text, line.number)
            case "time":
                return names.moment(text)
            case "table":
                self.tables.append((line.number, text))
            case "text":
                self.text(text, line.number)
        return values.plain_value(field, text)

    def _branch(self, line: Line, pending: list[Line], depth: int) -> Passage:
        otherwise: Passage = ()
        if pending and pending[-1].key == "else":
            otherwise = self.passage(pending.pop(), depth)
        elif pending and pending[-1].key == "else-if":
            if depth > MAX_DEPTH:
                raise BadValue(f'This is over the limit of {MAX_DEPTH} "else if" lines in a row.')
            otherwise = self._branch(pending.pop(), pending, depth + 1)
        if not line.children:
            raise BadValue('Nothing stands under this "if:".', "Indent the lines that it governs.")
        then = self.passage(replace(line, value=""), depth)
        condition = self.condition(line.value, line.number)
        if isinstance(condition, bool):
            return then if condition else otherwise
        return (Branch(line.number, condition, then, otherwise),)

    def _step(self, line: Line, steps: list[Step], depth: int) -> None:
        if line.key in ("else", "else-if"):
            raise BadValue(f'This "{spoken(line.key)}:" has no "if:" just above it.')
        if line.key == "notice":
            steps.append(Notice(line.number, self.passage(line, depth)))
        elif line.key in ("success", "failure"):
            self._outcome(line, steps, depth)
        elif line.key == "roll":
            steps.append(Roll(line.number, Check(""), (), ()))
            steps[-1] = Roll(line.number, read_check(line.value, self.names), (), ())
        elif line.key in self.effects:
            steps += read_effect(line.key, line.value, line.number, depth, self.names)
        else:
            speaker = self._speaker(line)
            words = line.value if speaker else line.text
            steps.append(Prose(line.number, self.text(words, line.number), speaker))

    def _outcome(self, line: Line, steps: list[Step], depth: int) -> None:
        """Ties `success:` or `failure:` to the last roll. What stood between comes first."""
        index = max((i for i, step in enumerate(steps) if isinstance(step, Roll)), default=None)
        if index is None:
            raise BadValue(f'This "{line.key}:" has no "roll:" above it.', _AS_PROSE)
        if getattr(steps[index], line.key):
            raise BadValue(f'This roll already has a "{line.key}:".')
        roll = steps.pop(index)
        steps.append(replace(roll, **{line.key: self.passage(line, depth)}))
