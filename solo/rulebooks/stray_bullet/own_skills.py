"""Skills that a player makes up: how they are told from slips, and read from a hero file."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from solo.problems import Report
from solo.rulebooks.stray_bullet.codes import read_steps
from solo.rulebooks.stray_bullet.traits import BY_FIELD, NAMES, SKILLS, TRAITS
from solo.script.fields import BadValue, Fields, choice, read_record, spoken
from solo.script.layout import GROUPS, PERSONAL
from solo.script.outline import Section, flattened
from solo.script.sheet_lines import plain_lines
from solo.text import capital, nearest, slip_for, slug

_NAME = re.compile(r"[^\W\d_][^,;:=|!?<>*_`\[\]\t]{0,39}?")
_CODE = r"\d\d?[dD]6?(?: ?\+ ?\d)?(?!\w)"
_LIKENESS = r"(?i:[\s,;(]+(?:like|with) +([^,;|()]+)\)?)?"
_ENTRY = re.compile(
    rf"(?:^|(?<=[,;:|]))\s*({_NAME.pattern})[\s:：=|–—-]+{_CODE}{_LIKENESS}\s*(?=$|[,;|])"
)
_VALUE = re.compile(rf"(.*?){_LIKENESS}")
_FIELD = re.compile(rf"(.*?)[\s:]*({_CODE})")
# Lines that every hero file may have, besides its rulebook's fields.
_TAKEN = ("name", "rules", "partner", *GROUPS)
# A line that opens with one of these is replaced when the hero grows.
_REWRITTEN = ("experience", "raised", "wounds")


class OwnSkill(Struct, frozen=True):
    """`like` is the listed skill that it can stand in for, or the trait that it adds to."""

    name: str
    like: str = ""

    @property
    def trait(self) -> str:
        return SKILLS[self.like][0] if self.like in SKILLS else self.like or "intellect"


def is_taken(name: str, fields: Collection[str]) -> bool:
    keys = {key.replace("-", "") for key in (*fields, *_TAKEN)}
    return slug(name).replace("-", "") in keys or slug(name).partition("-")[0] in _REWRITTEN


def refusal(name: str, taken: Collection[str]) -> str:
    """Why a hero file could not hold a made-up skill of this name, if it could not."""
    if is_taken(name, taken):
        return f'The sheet already has a line like "{name}".'
    entry = _ENTRY.fullmatch(f"{name}: 1D")
    plain = entry and entry[1] == name
    return "" if plain else f'"{name}" cannot name a skill. Use up to 40 letters and spaces.'


def names_in(section: Section, fields: Fields) -> dict[str, str]:
    """By id, each name that has a dice code and is no field. The player's notes are left alone."""
    found = [
        (line.text, entry[1].strip())
        for line in flattened(plain_lines(section.lines))
        if not line.escaped
        for entry in _ENTRY.finditer(line.text)
        if not is_taken(entry[1], fields) and not _is_a_field_of_study(line.text)
    ]
    notes = read_record(section, fields, Report("")).notes.values() if found else ()
    kept = {text for lines in notes for text in lines}
    # "History: 2D" is a skill, though "History:" may open a note.
    return {slug(n): n for text, n in found if text not in kept or slug(n) in PERSONAL}


def read_own(name: str, text: str, fields: Collection[str]) -> tuple[OwnSkill, int]:
    """The skill and its steps. One that is named much as a field is must say what it is like."""
    parts = _VALUE.fullmatch(text)
    code, said = parts.groups() if parts else (text, "")
    like = slug(choice(said, tuple(map(spoken, NAMES)))) if said else ""
    family, _, field = slug(name).partition("-")
    like = like or (family if family in BY_FIELD and field else "")
    if not like and (meant := _slip(name, fields)):
        fix = 'If it is a skill of your own, say what it is like, as in "1D, like athletics".'
        raise BadValue("A sheet has no such line.", f'Did you mean "{spoken(meant)}"? {fix}')
    return OwnSkill(capital(name), like), read_steps(code)


def fields_of_study(skill: str, items: tuple[str, ...]) -> Iterator[tuple[OwnSkill | None, int]]:
    """Each item of "language: Spanish 1D, Thai 2D". One with no name is the skill at large."""
    for item in items:
        parts = _FIELD.fullmatch(item)
        field, code = (parts[1].strip("() "), parts[2]) if parts else ("", item)
        yield OwnSkill(f"{NAMES[skill]} ({field})", skill) if field else None, read_steps(code)


def _is_a_field_of_study(text: str) -> bool:
    return slug(re.split("[:：=]", text)[0]) in BY_FIELD


def _slip(name: str, fields: Collection[str]) -> str | None:
    stem = slug(name).removesuffix("ing")
    forms = (known for known in SKILLS if known.removesuffix("e") == stem)
    return slip_for(name, fields) or next(forms, None) or nearest(name, (*SKILLS, *TRAITS), 0.8)
