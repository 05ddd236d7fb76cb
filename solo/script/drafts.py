"""Turns a section into a part, and lays a cut's version of it over the common one."""

from typing import Any

from msgspec import Struct

from solo.markup.read import unmarked
from solo.script.fields import BadValue, Fields, complete, fields_of
from solo.script.kinds import CHOICE
from solo.script.outline import Line, Section
from solo.script.parts import P, Person, Span
from solo.script.passages import Reader
from solo.script.steps import Choice, Passage, Roll, once_by_default
from solo.script.typos import AS_PROSE, label_doubt, list_doubt
from solo.text import slug


class Draft(Struct):
    """A part with only the fields that its author set."""

    section: Section
    fields: dict[str, Any]
    spans: dict[str, tuple[Span, ...]]
    body: Passage
    choices: dict[str, Choice]

    def under(self, cut: "Draft") -> "Draft":
        fields, spans = self.fields | cut.fields, self.spans | cut.spans
        return Draft(cut.section, fields, spans, cut.body or self.body, self.choices | cut.choices)


def read_draft(section: Section, fields: Fields, reader: Reader) -> Draft:
    group = reader.names.vocabulary.group(section.kind)
    holds_options = group in ("scene", "person") and section.kind != "ending"
    block = reader.block(section.lines, fields, options=holds_options)
    if holds_options and group == "scene" and (doubt := list_doubt(section.lines, block.bullets)):
        reader.report.warn(*doubt)
    choices: dict[str, Choice] = {}
    for bullet in block.bullets:
        with reader.at(bullet.number):
            if not holds_options:
                said = f"An option cannot stand under this {section.kind or 'title'}."
                raise BadValue(said, AS_PROSE)
            owner = f"@{slug(section.name)}" if group == "person" else slug(section.name)
            choice = _choice(bullet, owner, section.kind, reader)
            if choice.condition is False:
                continue
            if choice.id in choices:
                raise BadValue(f"This option is already on line {choices[choice.id].line}.")
            choices[choice.id] = choice
    return Draft(section, block.fields, block.spans, tuple(block.steps), choices)


def finish(draft: Draft, kind: type[P], reader: Reader) -> P:
    section, stats = draft.section, reader.names.vocabulary.stats

    def attributes(owner: type[Struct]) -> dict[str, Any]:
        fields = fields_of(owner)
        values = complete(draft.fields, fields, reader.report, section.line)
        return {field.attribute: values[key] for key, field in fields.items()}

    values = attributes(kind)
    if issubclass(kind, Person):
        values["stats"] = stats(**attributes(stats))
        values["short"] = values["short"] or reader.names.short(section)
    return kind(
        id=slug(section.name),
        kind=section.kind,
        name=unmarked(section.name),
        line=section.line,
        spans=draft.spans,
        body=draft.body,
        choices=tuple(draft.choices.values()),
        **values,
    )


def line_of(section: Section, key: str) -> int:
    return next((line.number for line in section.lines if line.key == key), section.line)


def _choice(bullet: Line, owner: str, kind: str, reader: Reader) -> Choice:
    if odd := label_doubt(bullet.text):
        reader.report.warn(bullet.number, *odd)
    block = reader.block(bullet.children, CHOICE, depth=1)
    for nested in block.bullets:
        fix = 'Put it in a scene of its own, and lead there with "go:".'
        reader.report.error(nested.number, "An option cannot stand inside another.", fix)
    values = complete(block.fields, CHOICE, reader.report, bullet.number)
    body = tuple(block.steps)
    return Choice(
        id=slug(bullet.text),
        key=f"{owner}/{slug(bullet.text)}",
        label=reader.text(bullet.text, bullet.number),
        line=bullet.number,
        body=body,
        condition=values["if"],
        once=once_by_default(kind, body) if values["once"] is None else values["once"],
        minutes=values["takes"],
        about=values["about"],
        risk=values["risk"],
        shown=values["shown"],
        roll=next((s for s in body if isinstance(s, Roll) and not s.check.secret), None),
    )
