"""Which keys a line may start with, going by what it stands under."""

from typing import NamedTuple

from solo.script.drafts import STATEMENT
from solo.script.fields import REPLIES, Fields, fields_of
from solo.script.kinds import BLOCKS, CHOICE, Vocabulary
from solo.script.outline import Line, Section
from solo.script.parts import Title


class Scope(NamedTuple):
    """`steps` is whether effects and speech belong here. `given` are the keys beside the line.

    `continues` is the key of a wrapped field, if the line is the rest of its value.
    """

    fields: Fields
    steps: bool
    given: frozenset[str]
    continues: str = ""


def scope_of(section: Section, number: int, vocabulary: Vocabulary, title: bool) -> Scope:
    fields = fields_of(Title) if title else vocabulary.fields.get(section.kind, {})
    steps, beside, continues = not title and section.kind != "cut", section.lines, ""
    for parent in _above(section.lines, number):
        sort = fields[parent.key].type if parent.key in fields else ""
        if parent.bullet:
            fields = STATEMENT if section.kind == "account" else CHOICE
        elif sort in ("passage", "outcome", *REPLIES) or parent.key in BLOCKS:
            fields = {}
        else:
            continues = parent.key if sort else ""
            continue
        beside = parent.children
    before = [line for line in beside if line.number < number]
    if before and before[-1].value.endswith(",") and before[-1].key in fields:
        continues = before[-1].key
    given = frozenset(line.key for line in beside if line.number != number)
    if fields is CHOICE and "typed" not in given:
        fields = {key: each for key, each in CHOICE.items() if key not in ("wrong", "revealed-by")}
    return Scope(fields, steps, given, continues)


def _above(lines: list[Line], number: int) -> list[Line]:
    """The lines that this one is indented under, outermost first."""
    parent = next((line for line in reversed(lines) if line.number <= number), None)
    if not parent or parent.number == number:
        return []
    return [parent, *_above(parent.children, number)]
