"""What a `key: value` line may hold, and the values that need no names to read."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, Literal

from msgspec import NODEFAULT, Struct, structs

from solo.problems import Report, did_you_mean
from solo.script.layout import NOTES, Layout
from solo.script.outline import Section
from solo.text import listed, slug

MAX_MINUTES = 60 * 24 * 60

FieldType = Literal[
    "text", "list", "number", "yesno", "choice", "choices", "minutes", "time", "table",
    "person", "people", "foe", "subjects", "entries", "route", "scene", "delay", "condition",
    "passage", "outcome", "words", "topics", "sentence", "near words", "near entries", "sighting",
    "move", "stake", "favor",
]  # fmt: skip


class Field(Struct, frozen=True):
    """One key that an author may set. An `outcome` is a passage, or the name of a scene."""

    type: FieldType
    default: Any = None
    required: bool = False
    choices: tuple[str, ...] = ()
    low: int = -99
    high: int = 999
    # What the author types, where that is not the name of the attribute that holds it.
    key: str = ""
    attribute: str = ""


Fields = Mapping[str, Field]

# Giving one of these twice adds to it.
REPLIES = ("near words", "near entries")
ONE_A_LINE = ("route", "sentence", "sighting", "move", "favor", *REPLIES)
GATHERED = ("list", "choices", "people", "subjects", "entries", "words", "topics", *ONE_A_LINE)


@cache
def fields_of(kind: type[Struct]) -> Fields:
    """The keys that an author may set, read off the attributes that are annotated with a Field."""
    fields = {}
    for info in structs.fields(kind):
        for field in getattr(info.type, "__metadata__", ()):
            required = field.required or info.default is NODEFAULT
            default = None if info.default is NODEFAULT else info.default
            fields[field.key or info.name.replace("_", "-")] = structs.replace(
                field, default=default, required=required, attribute=info.name
            )
    return fields


def number_from(low: int, high: int) -> Field:
    return Field("number", low=low, high=high)


def one_of(*choices: str) -> Field:
    return Field("choice", choices=choices)


def some_of(*choices: str) -> Field:
    return Field("choices", choices=choices)


class BadValue(Exception):
    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message)
        self.message, self.fix = message, fix


_YES_NO = dict.fromkeys(("yes", "y", "true", "on"), True) | dict.fromkeys(
    ("no", "n", "false", "off"), False
)
_NUMBER = re.compile(r"[+-]? ?\d{1,6}")
_SPAN = re.compile(r"(\d{1,5}(?:\.\d{1,3})?) ?(?:(d|h|m)(?:ays?|ours?|rs?|inutes?|ins?)?)?,? ?")
_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?")


def unquoted(text: str) -> str:
    return text.strip().strip("\"“”'‘’`").strip()


def plain_signs(text: str) -> str:
    return " ".join(re.sub("[−–—]", "-", unquoted(text)).casefold().split()).rstrip(".")


def number(text: str, low: int = -99, high: int = 999) -> int:
    digits = plain_signs(text)
    if not _NUMBER.fullmatch(digits):
        raise BadValue(f'"{text}" is not a whole number.')
    value = int(digits.replace(" ", ""))
    if not low <= value <= high:
        raise BadValue(f"{value} is out of range.", f"Use a number from {low} to {high}.")
    return value


def minutes(text: str, unit: str = "m") -> int:
    span = plain_signs(text)
    sign, span = -1 if span.startswith("-") else 1, span.lstrip("+- ")
    if not span or _SPAN.sub("", span):
        raise BadValue(f'"{text}" is not a length of time.', 'Write "20 minutes" or "2 hours".')
    scale = {"d": 1440, "h": 60, "m": 1}
    total = round(sum(float(n) * scale[u or unit] for n, u in _SPAN.findall(span)))
    if total > MAX_MINUTES:
        raise BadValue(f'"{text}" is over the limit of {MAX_MINUTES // 1440} days.')
    return sign * total


def time_of_day(text: str) -> int:
    """Minutes after midnight."""
    words = plain_signs(text)
    found = _TIME.fullmatch({"noon": "12:00", "midnight": "0:00"}.get(words, words))
    if found and (found[2] or found[3]):
        hour, minute = int(found[1]), int(found[2] or 0)
        if minute < 60 and (1 <= hour <= 12 if found[3] else hour < 24):
            return (hour % 12 + 12 * (found[3] == "p") if found[3] else hour) * 60 + minute
    raise BadValue(f'"{text}" is not a time of day.', 'Write "10:30 pm" or "22:30".')


def split(text: str) -> list[str]:
    return [part for raw in re.split("[,;，、]", text) if (part := unquoted(raw))]


def choice(text: str, choices: tuple[str, ...]) -> str:
    for known in choices:
        if slug(known) == slug(text):
            return known
    fix = did_you_mean(text, choices) or f"Use {listed(choices, 'or')}."
    raise BadValue(f'"{text}" is not one of the choices.', fix)


def plain_value(field: Field, text: str) -> Any:
    match field.type:
        case "number":
            return number(text, field.low, field.high)
        case "yesno":
            if slug(text) not in _YES_NO:
                raise BadValue(f'"{text}" should be yes or no.')
            return _YES_NO[slug(text)]
        case "choice":
            return choice(text, field.choices)
        case "choices":
            return tuple(choice(part, field.choices) for part in split(text))
        case "list":
            return tuple(split(text))
        case "minutes":
            if (span := minutes(text)) < 0:
                raise BadValue("This length of time cannot be negative.")
            return span
        case "delay":
            return None if slug(text) in ("never", "no") else max(0, minutes(text))
        case _:
            return text


def store(values: dict[str, Any], key: str, field: Field, value: Any) -> None:
    if key in values and field.type not in GATHERED:
        raise BadValue(f'"{spoken(key)}" is given twice.', "Keep one of them.")
    values[key] = values[key] + value if key in values else value


def complete(values: dict[str, Any], fields: Fields, report: Report, line: int) -> dict[str, Any]:
    """The values with defaults filled in. A required field that is missing is reported."""
    for key, field in fields.items():
        if field.required and key not in values:
            report.error(line, f'This needs a "{spoken(key)}:" line.')
    return defaults(fields) | values


def defaults(fields: Fields) -> dict[str, Any]:
    return {
        key: () if field.default is None and field.type in (*GATHERED, "foe") else field.default
        for key, field in fields.items()
    }


def spoken(key: str) -> str:
    return key.replace("-", " ")


class Record(Struct):
    """A section of plain fields, such as a hero's sheet. `lines` says where each was given.

    `notes` are the lines that the rules have no use for, by the heading that they stood under.
    """

    values: dict[str, Any]
    lines: dict[str, int]
    prose: str
    notes: dict[str, list[str]]


def read_record(
    section: Section,
    fields: Fields,
    report: Report,
    flags: Collection[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> Record:
    """Reads a sheet. The name alone of one of `flags` means yes. `aliases` are other names."""
    values: dict[str, Any] = {}
    where: dict[str, int] = {}
    notes: dict[str, list[str]] = {}
    lists = {key for key, field in fields.items() if field.type in GATHERED}
    wordy = {key for key, field in fields.items() if field.type == "text" and not field.required}
    flags = {*flags, *(key for key, field in fields.items() if field.type == "yesno")}
    for row in Layout(fields, lists, wordy, flags, aliases or {}).rows(section.lines):
        key, value = row.key, row.value
        if key in fields:
            where[key], field = row.line, fields[key]
            try:
                if value is None and key not in flags:
                    raise BadValue("It has no value.", f'Write one after "{spoken(key)}:".')
                value = "yes" if value is None else value
                whole = row.listed and field.type == "list"
                store(values, key, field, (value,) if whole else plain_value(field, value))
            except BadValue as bad:
                report.error(row.line, f"{spoken(key).capitalize()}: {bad.message}", bad.fix)
                values.setdefault(key, field.default or (() if key in lists else field.low))
        elif key:
            fix = did_you_mean(key, map(spoken, fields))
            fix = fix or f'To keep it as a note, put it under "## {NOTES}".'
            report.error(row.line, f'A sheet has no "{spoken(key)}".', fix)
        else:
            notes.setdefault(row.title, []).append(value or "")
    prose = " ".join(notes.pop("", ()))
    return Record(complete(values, fields, report, section.line), where, prose, notes)
