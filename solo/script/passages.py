"""Reads the lines under a heading into fields, a passage and options."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from solo.markup.hidden import unlinked
from solo.markup.read import unmarked
from solo.problems import Report
from solo.script import fields as values
from solo.script.conditions import read_condition
from solo.script.effects import read_check, read_effect
from solo.script.fields import BadValue, Field, Fields, spoken
from solo.script.mentions import Setting
from solo.script.names import Names
from solo.script.outline import MAX_DEPTH, Line, flattened, make_line
from solo.script.paragraphs import Paragraphs
from solo.script.parts import Favor, Sighting, Span, Whereabouts
from solo.script.slots import SLOT, note_slots, slot_doubts
from solo.script.steps import (
    Branch,
    Check,
    Condition,
    Do,
    Either,
    Notice,
    Passage,
    Prose,
    Reply,
    Roll,
    Step,
    Text,
    closed_up,
    words_of,
)
from solo.script.typos import AS_PROSE
from solo.text import slug

_EITHER = re.compile(r"\{if\s([^{}]{1,300}?):\s((?:[^{}]|\{[^{}]{0,80}\}){0,2000})\}", re.I)


class Block(Struct):
    fields: dict[str, Any] = {}
    spans: dict[str, tuple[Span, ...]] = {}
    steps: list[Step] = []
    bullets: list[Line] = []


class Reader:
    """Reads one cut. It notes the conditions, tables and counters that it meets, by line."""

    def __init__(self, names: Names, report: Report, guilty: str = "", cut: str = "") -> None:
        self.names, self.report, self.guilty, self.cut = names, report, guilty, cut
        self.paragraphs = Paragraphs(names, report)
        self.conditions: list[tuple[int, Condition]] = []
        self.tables: list[tuple[int, str]] = []
        self.counters: list[tuple[int, str]] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        self.names.lines = (line,)
        try:
            yield
        except BadValue as bad:
            self.report.error(line, bad.message, bad.fix)

    def block(
        self, lines: list[Line], fields: Fields, depth: int = 0, options: bool = False
    ) -> Block:
        block = Block()
        if depth > MAX_DEPTH:
            raise BadValue(f"This is nested over {MAX_DEPTH} levels deep.")
        pending = self.paragraphs.joined(lines, fields, options)[::-1]
        if mentions := self.names.mentions:
            mentions.wrapped |= {
                each.number: each.number + each.more for each in pending if each.more
            }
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

    def condition(self, text: str, line: int, setting: Setting = "condition") -> Condition:
        self.names.lines = (line,)
        condition = read_condition(text, self.names, self.guilty, self.cut, setting)
        self.conditions.append((line, condition))
        return condition

    def text(self, words: str, line: int) -> Text:
        words = unlinked(words)
        if "{" not in words:
            return (words,)
        if self.names.mentions:
            self.names.lines = (line,)
            note_slots(words, self.names)
        for word, name in SLOT.findall(words):
            if name and word.lower() in ("table", "same", "count"):
                named = self.counters if word.lower() == "count" else self.tables
                named.append((line, name.strip()))
        for doubt in slot_doubts(_EITHER.sub(r"\2", words), self.names):
            self.report.warn(line, *doubt)
        pieces: list[str | Either] = []
        start = 0
        for found in _EITHER.finditer(words):
            then, _, otherwise = (part.strip() for part in found[2].partition("|"))
            asked = self.condition(found[1], line, "either")
            settled = then if asked else otherwise
            either = settled if isinstance(asked, bool) else Either(asked, then, otherwise)
            pieces += [words[start : found.start()], either]
            start = found.end()
        return _run_together([*pieces, words[start:]])

    def settled(self, words: str, line: int) -> str:
        """Words that may differ by cut, but not in the course of a game."""
        pieces = self.text(words, line)
        if not all(isinstance(piece, str) for piece in pieces):
            raise BadValue('Here "{if ...}" can ask about nothing but "guilty" and "cut".')
        return words_of(pieces)

    def _reply(self, line: Line, entries: bool, depth: int) -> Reply:
        if not line.children:
            raise BadValue('This "near:" has no reply.', "Indent one on the next line.")
        text = self.settled(line.value, line.number)
        to = self.names.many("entry", text) if entries else tuple(values.split(unmarked(text)))
        return Reply(line.number, to, self.passage(replace(line, value=""), depth))

    def _sighting(self, text: str) -> Sighting:
        cells = values.split(text)
        if len(cells) not in (2, 3):
            fix = 'Write "chart: Ana, the bakery, 9:00 pm", or end it with "9:00 pm to 10:00 pm".'
            raise BadValue("A line of the chart is a person, a place and a time.", fix)
        who = self.names.one("person", cells[0]) if len(cells) == 3 else ""
        when = re.split(r"(?i)\s+(?:to|until|till)\s+|\s*[–—]\s*|\s+-\s+", cells[-1], maxsplit=1)
        return Sighting(who, cells[-2], tuple(when))

    def _field(self, line: Line, field: Field, block: Block, depth: int) -> None:
        try:
            value = self._value(line, field, depth)
        except BadValue:
            # Marked as given, so that one slip is not also reported as a missing field.
            blank = field.choices[:1] if field.type in values.GATHERED else field.default
            block.fields.setdefault(line.key, field.choices[0] if field.type == "choice" else blank)
            raise
        values.store(block.fields, line.key, field, value)
        last = max(each.number + each.more for each in flattened([line]))
        block.spans[line.key] = (*block.spans.get(line.key, ()), Span(line.number, last))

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
            case "favor":
                service, _, subject = (part.strip() for part in text.partition(","))
                if not names.vocabulary.favors:
                    raise BadValue("These rules have no contacts to ask a favor of.")
                return (
                    Favor(values.choice(service, names.vocabulary.favors), names.topic(subject)),
                )
            case "person" | "scene" | "stake":
                return names.one(field.type, text)
            case "foe":
                return (names.one("person", text),)
            case "people":
                return names.many("person", text)
            case "entries":
                return names.many("entry", text)
            case "route":
                if len(set(route := names.many("entry", text))) != len(route):
                    raise BadValue("A deduction comes from different entries.", "Name each once.")
                return (route,)
            case "sentence":
                return (self.settled(text, line.number),)
            case "words":
                return tuple(map(unmarked, values.split(self.settled(text, line.number))))
            case "topics":
                whole = names.first_of(("entry", "scene"), text)
                return (whole,) if whole else tuple(map(names.topic, values.split(text)))
            case "near words" | "near entries":
                return (self._reply(line, field.type == "near entries", depth),)
            case "sighting":
                return (self._sighting(unmarked(self.settled(text, line.number))),)
            case "move":
                place, *condition = re.split(
                    r"(?i),?\s+(?:if|when)\s+|\s+(?=after\s)", text, maxsplit=1
                )
                when = self.condition(condition[0], line.number) if condition else True
                return (Whereabouts(names.one("scene", place), when),)
            case "condition":
                return self.condition(text, line.number)
            case "time":
                return names.moment(text)
            case "table":
                self.tables.append((line.number, text))
                names.note("table", slug(text), text)
            case "text":
                self.text(text, line.number)
                return unmarked(text)
            case "list":
                return tuple(map(unmarked, values.split(text)))
            case "subjects":
                return tuple(names.subject(unmarked(each)) for each in values.split(text))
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
        elif line.key in self.paragraphs.effects:
            steps += read_effect(line.key, line.value, line.number, depth, self.names)
        else:
            speaker = self.paragraphs.speaker(line)
            if speaker and self.names.mentions and speaker in self.names.known["person"]:
                written = re.split("[:：]", line.text)[0].strip("*_")
                self.names.note("person", speaker, written, "first")
            words = line.value if speaker else line.text
            steps.append(Prose(line.number, self.text(words, line.number), speaker, line.block))

    def _outcome(self, line: Line, steps: list[Step], depth: int) -> None:
        """Ties `success:` or `failure:` to the last roll. What stood between comes first."""
        index = max((i for i, step in enumerate(steps) if isinstance(step, Roll)), default=None)
        if index is None:
            raise BadValue(f'This "{line.key}:" has no "roll:" above it.', AS_PROSE)
        if getattr(steps[index], line.key):
            raise BadValue(f'This roll already has a "{line.key}:".')
        roll = steps.pop(index)
        assert isinstance(roll, Roll)
        if (roll.success or roll.failure) and steps[index:]:
            said = "This line stands between the two outcomes of a roll, and belongs to neither."
            fix = "Indent it under one of them, or move it below both."
            self.report.error(steps[index].line, said, fix)
        steps.append(replace(roll, **{line.key: self.passage(line, depth)}))


def _run_together(pieces: list[str | Either]) -> Text:
    """What a cut has settled is plain text like any other."""
    joined: list[str | Either] = []
    for piece in pieces:
        if joined and isinstance(piece, str) and isinstance(joined[-1], str):
            joined[-1] += piece
        else:
            joined.append(piece)
    if len(pieces) > 1 and len(joined) == 1 and isinstance(joined[0], str):
        return (closed_up(joined[0]),)
    return tuple(joined)
