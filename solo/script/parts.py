"""Reads a section into a part, and lays a cut's version of it over the common one."""

from typing import Any

from msgspec import Struct

from solo.markup.read import unmarked
from solo.script.doubts import AS_PROSE, label_doubt, list_doubt
from solo.script.fields import BadValue, Fields, complete, minutes
from solo.script.kinds import CHOICE, PEOPLE, SCENES
from solo.script.model import Choice, Do, Part, Passage, Roll, steps_in
from solo.script.outline import Line, Section
from solo.script.passages import Reader
from solo.text import slug

LATE_MINUTES = 120


class Draft(Struct):
    """A part with only the fields that its author set."""

    section: Section
    fields: dict[str, Any]
    body: Passage
    choices: dict[str, Choice]

    def under(self, cut: "Draft") -> "Draft":
        choices = self.choices | cut.choices
        return Draft(cut.section, self.fields | cut.fields, cut.body or self.body, choices)


def read_draft(section: Section, fields: Fields, reader: Reader) -> Draft:
    staged = section.kind in (*SCENES, *PEOPLE, *reader.names.vocabulary.scenes)
    holds_options = staged and section.kind != "ending"
    block = reader.block(section.lines, fields, options=holds_options)
    if (
        section.kind in SCENES
        and holds_options
        and (doubt := list_doubt(section.lines, block.bullets))
    ):
        reader.report.warn(*doubt)
    choices: dict[str, Choice] = {}
    for bullet in block.bullets:
        with reader.at(bullet.number):
            if not holds_options:
                said = f"An option cannot stand under this {section.kind or 'title'}."
                raise BadValue(said, AS_PROSE)
            choice = _choice(bullet, section, reader)
            if choice.condition is False:
                continue
            if choice.id in choices:
                raise BadValue(f"This option is already on line {choices[choice.id].line}.")
            choices[choice.id] = choice
    return Draft(section, block.fields, tuple(block.steps), choices)


def finish(draft: Draft, fields: Fields, reader: Reader) -> Part:
    section = draft.section
    values = complete(draft.fields, fields, reader.report, section.line)
    if "about" in values:
        values["about"] = tuple(map(reader.names.subject, values["about"]))
    if section.kind in PEOPLE:
        values["short"] = reader.names.short(section)
    if "late" in values:
        late, values["late"] = values["late"], LATE_MINUTES
        with reader.at(line_of(section, "late")):
            if late:
                values["late"] = None if slug(late) in ("never", "no") else max(0, minutes(late))
    choices = tuple(draft.choices.values())
    name = unmarked(section.name)
    return Part(slug(section.name), section.kind, name, section.line, values, draft.body, choices)


def line_of(section: Section, key: str) -> int:
    return next((line.number for line in section.lines if line.key == key), section.line)


def _choice(bullet: Line, section: Section, reader: Reader) -> Choice:
    if odd := label_doubt(bullet.text):
        reader.report.warn(bullet.number, *odd)
    block = reader.block(bullet.children, CHOICE, depth=1)
    for nested in block.bullets:
        fix = 'Put it in a scene of its own, and lead there with "go:".'
        reader.report.error(nested.number, "An option cannot stand inside another.", fix)
    values = complete(block.fields, CHOICE, reader.report, bullet.number)
    body = tuple(block.steps)
    # A plain way out of a scene stays open. Anything else is one attempt only.
    leaves = any(isinstance(s, Do) and s.verb in ("go", "call") for s in body)
    rolls = any(isinstance(step, Roll) for step in steps_in(body))
    stays = section.kind == "scene" and leaves and not rolls
    owner = "@" * (section.kind in PEOPLE) + slug(section.name)
    return Choice(
        id=slug(bullet.text),
        key=f"{owner}/{slug(bullet.text)}",
        label=reader.text(bullet.text, bullet.number),
        line=bullet.number,
        body=body,
        condition=values["if"],
        once=not stays if values["once"] is None else values["once"],
        minutes=values["takes"],
        about=tuple(map(reader.names.subject, values["about"])),
        risk=values["risk"],
        shown=values["shown"],
    )
