"""Sorts lines into keys, speech and prose, and joins up those that were wrapped."""

import re
from functools import partial

from msgspec.structs import replace

from solo.problems import Report
from solo.script.blocks import gathered
from solo.script.fields import REPLIES, Fields, spoken
from solo.script.kinds import BLOCKS, EFFECTS
from solo.script.names import Names
from solo.script.outline import Line, make_line
from solo.script.typos import doubt

# Speakers who are never in the cast.
VOICES = ("you", "partner")
# Keys that prose is apt to put before a colon.
EVERYDAY = frozenset((
    "things", "times", "places", "chart", "near", "ask", "says", "raised", "stands", "struck",
    "goes", "again", "asked", "typed", "wrong", "win", "lose", "escape", "delay",
    "warning", "unless", "threatens", "favor",
))  # fmt: skip
_ABBREVIATED = re.compile(r"(\.[mM]|\b[A-Z]\w{0,3})\.$")


class Paragraphs:
    def __init__(self, names: Names, report: Report) -> None:
        self.names, self.report = names, report
        self.effects = {*EFFECTS, *names.vocabulary.effects}
        self._step_keys = {*BLOCKS, *self.effects}
        self._all_keys = {key for fields in names.vocabulary.fields.values() for key in fields}

    def joined(self, lines: list[Line], fields: Fields, options: bool) -> list[Line]:
        """Also lifts out lines that are indented under something which holds none."""
        joined, keys = list[Line](), {line.key for line in lines}
        is_key = partial(self._is_key, fields=fields)
        pending = [(line, False) for line in reversed(gathered(lines, is_key, options))]
        while pending:
            line, indented = pending.pop()
            last = joined[-1] if joined and not line.gap else None
            if line.key in EVERYDAY and self._is_only_a_word(line, last, fields, keys):
                line = replace(line, key="", value="")
            prose = not (line.bullet or line.block or is_key(line) or self.speaker(line))
            odd = prose and self._is_odd(line, last, fields)
            if last and prose and not odd and self._continues(last, line, fields, indented):
                value = f"{last.value} {line.text}".strip() if last.key else ""
                text, more = f"{last.text} {line.text}", line.number - last.number
                joined[-1] = replace(last, text=text, value=value, more=more)
            else:
                joined.append(replace(line, children=[]))
            if joined[-1].bullet or self._opens_block(joined[-1], fields):
                joined[-1].children = line.children
            else:
                pending += [
                    (child, True) for child in reversed(gathered(line.children, is_key, options))
                ]
        return joined

    def speaker(self, line: Line) -> str:
        if not line.key or not line.value or line.text[0].islower():
            return ""
        return self.names.find("person", line.key) or (line.key if line.key in VOICES else "")

    def _is_only_a_word(
        self, line: Line, last: Line | None, fields: Fields, beside: set[str]
    ) -> bool:
        """Whether it is a sentence wrapped just before the word, or one that opens with it."""
        wrapped = last and not (last.bullet or last.block or self._is_key(last, fields))
        if last and wrapped and not _finished(last.text.rstrip("}")):
            return True
        if line.key in fields and fields[line.key].type in ("words", "sighting"):
            return _finished(line.value) and not _ABBREVIATED.search(line.value)
        if line.key == "warning" and "delay" not in beside:
            return True
        wordy = line.key in fields and fields[line.key].type in ("text", "sentence", "passage")
        return not wordy and line.text[0].isupper() and _finished(line.value)

    def _is_key(self, line: Line, fields: Fields) -> bool:
        return line.key in fields or line.key in self._step_keys

    def _opens_block(self, line: Line, fields: Fields) -> bool:
        if line.key in fields and line.key != "if":
            return fields[line.key].type in ("passage", "outcome", *REPLIES)
        return line.key in BLOCKS

    def _is_odd(self, line: Line, last: Line | None, fields: Fields) -> bool:
        if line.escaped:
            return False
        opens = not last or self._is_key(last, fields) or _finished(last.text)
        found = doubt(line, {*fields, *self._step_keys}, self._all_keys, self.names, opens)
        if found:
            self.report.warn(line.number, *found)
        return bool(found)

    def _continues(self, last: Line, line: Line, fields: Fields, indented: bool) -> bool:
        if last.bullet or last.block or last.children:
            return False
        if not self._is_key(last, fields):
            return True
        if last.key in fields and fields[last.key].type in REPLIES:
            return False
        if not self._opens_block(last, fields):
            return last.value.endswith(",") or (indented and last.key in fields)
        if not last.value or last.key.endswith("if") or self._leads_on(last):
            return False
        if _finished(last.value):
            said = f'This line is not read as part of the "{spoken(last.key)}:" above it.'
            fix = "Indent it if it is, and leave a blank line before it if it is not."
            self.report.warn(line.number, said, fix)
        return not _finished(last.value)

    def _leads_on(self, line: Line) -> bool:
        inner = make_line(line.number, line.value)
        return bool(self.names.find("scene", line.value)) or inner.key in self.effects


def _finished(text: str) -> bool:
    return text.rstrip("\"”'’").endswith((".", "!", "?", "…"))
