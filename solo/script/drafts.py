"""Turns a section into a part, and lays a cut's version of it over the common one."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from solo.markup.read import unmarked
from solo.script.fields import BadValue, Fields, complete, fields_of
from solo.script.kinds import CHOICE
from solo.script.outline import Line, Section
from solo.script.parts import Account, P, Part, Person, Span, Statement
from solo.script.passages import Reader
from solo.script.steps import Choice, Do, Passage, Roll, once_by_default, steps_in
from solo.script.typos import AS_PROSE, label_doubt, list_doubt
from solo.text import slug

_ASKS_ABOUT = re.compile(r"(?i)ask\b.{0,40}?\babout (.+)")
STATEMENT = {
    key: field
    for key, field in fields_of(Statement).items()
    if key not in ("by", "item", "late", "phoned", "favor")
}


class Draft(Struct):
    """A part with only the fields that its author set."""

    section: Section
    fields: dict[str, Any]
    spans: dict[str, tuple[Span, ...]]
    body: Passage
    choices: dict[str, Choice]
    statements: dict[str, "Draft"] = {}

    def under(self, cut: "Draft") -> "Draft":
        fields, spans = self.fields | cut.fields, self.spans | cut.spans
        lists = self.choices | cut.choices, self.statements | cut.statements
        return Draft(cut.section, fields, spans, cut.body or self.body, *lists)


def read_draft(section: Section, fields: Fields, reader: Reader) -> Draft:
    if section.kind == "account":
        return _account(section, fields, reader)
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
            for other in choices.values():
                if other.key == choice.key or (
                    other.id == choice.id and not (other.typed and choice.typed)
                ):
                    raise BadValue(f"This option is already on line {other.line}.")
            choices[choice.key] = choice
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


def account_parts(draft: Draft, reader: Reader) -> list[Part]:
    """An account, and then each of its statements as an entry of its own."""
    account = finish(draft, Account, reader)
    statements = [
        replace(finish(each, Statement, reader), id=name, by=account.by, account=account.id)
        for name, each in draft.statements.items()
        if each.fields.get("only", True)
    ]
    if not draft.statements:
        fix = 'Write each on a line that starts with "- ".'
        reader.report.error(account.line, "This account has no statements.", fix)
    return [replace(account, statements=tuple(each.id for each in statements)), *statements]


def check_only(draft: Draft, reader: Reader) -> None:
    if not isinstance(draft.fields.get("only", True), bool):
        said = '"only:" can ask about nothing but "guilty" and "cut".'
        reader.report.error(line_of(draft.section, "only"), said)


def line_of(section: Section, key: str) -> int:
    return next((line.number for line in section.lines if line.key == key), section.line)


def _account(section: Section, fields: Fields, reader: Reader) -> Draft:
    block, statements = reader.block(section.lines, fields, options=True), dict[str, Draft]()
    for bullet in block.bullets:
        with reader.at(bullet.number):
            words = reader.settled(bullet.text, bullet.number)
            heading = Section("statement", words, words, bullet.number, 0, bullet.children)
            draft = read_draft(heading, STATEMENT, reader)
            check_only(draft, reader)
            name = slug(draft.fields.get("name") or f"{section.name} {words}")
            if name in statements and statements[name].fields.get("only", True):
                if not draft.fields.get("only", True):
                    continue
                raise BadValue(f"This is already on line {statements[name].section.line}.")
            statements[name] = draft
    return Draft(section, block.fields, block.spans, tuple(block.steps), {}, statements)


def _choice(bullet: Line, owner: str, kind: str, reader: Reader) -> Choice:
    if odd := label_doubt(bullet.text):
        reader.report.warn(bullet.number, *odd)
    answered = any(line.key == "typed" for line in bullet.children)
    fields = {key: field for key, field in CHOICE.items() if answered or key != "wrong"}
    block = reader.block(bullet.children, fields, depth=1)
    for nested in block.bullets:
        fix = 'Put it in a scene of its own, and lead there with "go:".'
        reader.report.error(nested.number, "An option cannot stand inside another.", fix)
    values = complete(block.fields, CHOICE, reader.report, bullet.number)
    body, typed = tuple(block.steps), values["typed"]
    if typed and any(isinstance(step, Roll) and not step.check.secret for step in body):
        raise BadValue("A typed answer cannot have a roll.", "Put the roll in a scene.")
    if not typed and values["revealed-by"]:
        raise BadValue('"revealed by:" is for an option that has "typed:".')
    if typed and (values["shown"] or values["asked"]):
        raise BadValue('An option with "typed:" cannot have "shown:" or "asked:" too.')
    # A question that costs nothing and leads nowhere can as well be reached by its subject.
    about = _ASKS_ABOUT.match(unmarked(bullet.text))
    plain = not (values["takes"] or values["risk"] or typed or values["shown"]) and not any(
        isinstance(step, Roll) or (isinstance(step, Do) and step.verb in ("go", "call"))
        for step in steps_in(body)
    )
    reader.names.lines = (bullet.number,)
    return Choice(
        id=slug(bullet.text),
        key=f"{owner}/{slug(bullet.text)}" + (f"={slug(typed[0])}" if typed else ""),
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
        asked=values["asked"],
        topic=reader.names.topic(about[1], "last") if about and plain else "",
        typed=typed,
        revealed_by=values["revealed-by"],
        wrong=values["wrong"],
        listed=not (values["shown"] or values["asked"]),
        aka=values["aka"],
    )
