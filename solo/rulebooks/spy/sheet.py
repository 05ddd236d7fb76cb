"""An agent's sheet: what is on it, what it costs, and how it is read and shown."""

from collections.abc import Mapping

from msgspec import Struct

from solo.engine.api import Hero, SheetPart
from solo.problems import Report
from solo.rulebooks.sheets import as_typed, filled, hero_of, refuse_headings
from solo.rulebooks.spy.tables import (
    ARTS,
    ATTRIBUTES,
    FIELDS,
    GUNS,
    NAMES,
    SKILLS,
    VEHICLES,
    WEAKNESSES,
    fist_damage,
)
from solo.script.fields import Field, read_record, spoken
from solo.script.outline import Section
from solo.text import listed, slug

RULES = "spy"
BUDGET = 120
LOWEST, HIGHEST = 5, 15
MOST_FIELDS, MOST_WEAKNESSES = 3, 2
ATTRIBUTE_COST, FIELD_COST, ART_COST, WEAKNESS_REFUND = 2, 3, 4, 4
RIDE_COSTS = {"sedan": 0, "sports car": 3, "motorcycle": 4}

_LINES = {
    "role": Field("text", "Agent"),
    **{trait: Field("number", required=True, low=LOWEST, high=HIGHEST) for trait in ATTRIBUTES},
    **{skill: Field("number", 0, low=0, high=HIGHEST) for skill in SKILLS},
    "fields": Field("choices", choices=tuple(FIELDS)),
    "weaknesses": Field("choices", choices=tuple(map(spoken, WEAKNESSES))),
    "martial-art": Field("choice", "brawling", choices=tuple(ARTS)),
    "gun": Field("choice", "service pistol", choices=tuple(GUNS)),
    "vehicle": Field("choice", "sedan", choices=tuple(RIDE_COSTS)),
}


class Sheet(Struct, frozen=True):
    name: str
    levels: dict[str, int]
    fields: tuple[str, ...]
    weaknesses: tuple[str, ...]
    art: str
    gun: str
    vehicle: str

    def primary(self, trait: str) -> int:
        """The Primary Chance. An attribute is its own."""
        bases = SKILLS.get(trait)
        base = sum(self.levels[each] for each in bases) // len(bases) if bases else 0
        return base + self.levels[trait]

    @property
    def speed(self) -> int:
        return (self.levels["perception"] + self.levels["dexterity"]) // 8


def cost(sheet: Sheet) -> int:
    return (
        ATTRIBUTE_COST * sum(sheet.levels[trait] - LOWEST for trait in ATTRIBUTES)
        + sum(sheet.levels[skill] for skill in SKILLS)
        + FIELD_COST * len(sheet.fields)
        + (ART_COST if sheet.art != "brawling" else 0)
        + RIDE_COSTS[sheet.vehicle]
        - WEAKNESS_REFUND * min(MOST_WEAKNESSES, len(sheet.weaknesses))
    )


def breaches(sheet: Sheet) -> list[str]:
    """How a sheet departs from the rules for a new agent."""
    over = cost(sheet) - BUDGET
    checks = {
        f"{over} over the budget of {BUDGET} points": over > 0,
        f"more than {MOST_FIELDS} Fields of Experience": len(sheet.fields) > MOST_FIELDS,
        f"more than {MOST_WEAKNESSES} weaknesses": len(sheet.weaknesses) > MOST_WEAKNESSES,
    }
    return [breach for breach, found in checks.items() if found]


def read_hero(own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
    refuse_headings(others, report, "An agent works alone.")
    record = read_record(own, _LINES, report)
    values = record.values
    sheet = Sheet(
        own.name,
        {trait: values[trait] or 0 for trait in NAMES},
        _ids(values["fields"]),
        _ids(values["weaknesses"]),
        values["martial-art"],
        values["gun"],
        values["vehicle"],
    )
    role, points = values["role"], cost(sheet)
    return hero_of(own.name, RULES, role, points, record, sheet, breaches(sheet))


def _ids(names: object) -> tuple[str, ...]:
    # A line that could not be read has been reported, and holds no list.
    return tuple(dict.fromkeys(map(slug, names))) if isinstance(names, tuple) else ()


def effect_of(name: str) -> str:
    """What a Field of Experience or a weakness does."""
    sign, traits = ("+", FIELDS[name]) if name in FIELDS else ("-", WEAKNESSES[name])
    return f"{sign}1 EF on {listed([NAMES[trait] for trait in traits])}"


def gear_text(name: str) -> str:
    if gun := GUNS.get(name):
        return f"Damage Class {gun.damage}, {gun.modifier:+} EF"
    ride = VEHICLES[name]
    return f"{ride.modifier:+} EF, redline {ride.redline}{', sturdy' if ride.sturdy else ''}"


def sheet_parts(sheet: Sheet) -> list[SheetPart]:
    def chances(*traits: str) -> tuple[tuple[str, str], ...]:
        return tuple((NAMES[trait], str(sheet.primary(trait))) for trait in traits)

    def effects(names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
        return tuple((spoken(name).capitalize(), effect_of(name)) for name in names)

    fists = f"Damage Class {fist_damage(sheet.levels['strength'])}; {ARTS[sheet.art]}"
    gear = [(name.capitalize(), gear_text(name)) for name in (sheet.gun, sheet.vehicle)]
    parts = [
        SheetPart("Attributes", (*chances(*ATTRIBUTES), ("Speed", str(sheet.speed)))),
        SheetPart("Primary Chances", chances(*SKILLS)),
        SheetPart("Fields of Experience", effects(sheet.fields)),
        SheetPart("Weaknesses", effects(sheet.weaknesses)),
        SheetPart("Equipment", (*gear, (sheet.art.capitalize(), fists))),
    ]
    return filled(parts)


def file_line(part: str, label: str, value: str, sheet: Mapping[str, str]) -> str:
    name, bases = label.lower(), [sheet.get(each, "") for each in SKILLS.get(slug(label), ())]
    if part == "primary-chances" and bases and all(map(str.isdecimal, (value, *bases))):
        return f"{name}: {int(value) - sum(map(int, bases)) // len(bases)}"
    if part in ("fields-of-experience", "weaknesses"):
        return f"{part.partition('-')[0]}: {name}"
    for key, kinds in (("gun", GUNS), ("vehicle", VEHICLES), ("martial art", ARTS)):
        if part == "equipment" and slug(label) in map(slug, kinds):
            return f"{key}: {name}"
    return "" if label == "Speed" else as_typed(label, value)
