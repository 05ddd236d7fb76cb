"""A gumshoe's sheet: what it costs, and how it is read and shown."""

from collections.abc import Mapping

from msgspec import Struct

from solo.engine.api import Hero, SheetPart
from solo.problems import Report
from solo.rulebooks.noir.traits import ATTRIBUTES, DICE, EDGES, SKILLS, TRAITS, resistance
from solo.rulebooks.sheets import as_typed, filled, hero_of, refuse_headings, reporting
from solo.script.fields import BadValue, Field, plain_signs, read_record
from solo.script.outline import Section
from solo.text import listed

RULES = "noir"
BUDGETS = {"attribute points": 5, "skill points": 18, "Edges": 2}
CARRIED = ("fists", "sap", "pistol")

_FIELDS = {
    "role": Field("text", "Private eye"),
    "partner": Field("text", ""),
    "weapon": Field("choice", "fists", choices=CARRIED),
    "edges": Field("choices", choices=tuple(EDGES)),
    **{trait: Field("text", required=trait in ATTRIBUTES) for trait in TRAITS},
}


class Sheet(Struct, frozen=True):
    """`dice` has the sides of every trait, and 0 for a skill never learned."""

    dice: dict[str, int]
    edges: tuple[str, ...] = ()
    weapon: str = "fists"
    partner: str = ""

    @property
    def parry(self) -> int:
        return resistance(self.dice["fighting"])

    def toughness(self, vigor: int) -> int:
        return resistance(vigor) + ("hard-boiled" in self.edges)


def skill_cost(sides: int, attribute: int) -> int:
    return sum(1 + (step > attribute) for step in range(4, sides + 1, 2))


def spent(sheet: Sheet) -> dict[str, int]:
    """What is used of each of BUDGETS. A partner counts as an Edge."""
    dice = sheet.dice
    return {
        "attribute points": sum((dice[trait] - 4) // 2 for trait in ATTRIBUTES),
        "skill points": sum(skill_cost(dice[skill], dice[tie]) for skill, tie in SKILLS.items()),
        "Edges": len(sheet.edges) + bool(sheet.partner),
    }


def breaches(sheet: Sheet) -> list[str]:
    used = spent(sheet)
    return [f"{used[key]} {key} of {most}" for key, most in BUDGETS.items() if used[key] > most]


def read_hero(own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
    refuse_headings(others, report, 'A partner is one line of the sheet: "partner: Name".')
    record = read_record(own, _FIELDS, report)
    values, dice = record.values, dict.fromkeys(TRAITS, 0)
    for trait in TRAITS:
        if values[trait] is not None:
            with reporting(report, record, trait):
                dice[trait] = _read_die(str(values[trait]), trait)
    sheet = Sheet(dice, tuple(dict.fromkeys(values["edges"])), values["weapon"], values["partner"])
    points = sum(spent(sheet).values())
    return hero_of(own.name, RULES, values["role"], points, record, sheet, breaches(sheet))


def _read_die(text: str, trait: str) -> int:
    word = plain_signs(text).replace(" ", "")
    if trait in SKILLS and word in ("unskilled", "none", "0", "d4-2"):
        return 0
    for name, sides in DICE.items():
        if word in (name, f"1{name}", str(sides)):
            return sides
    raise BadValue(f'"{text}" is not a trait die.', f"Use {listed(list(DICE), 'or')}.")


def sheet_parts(sheet: Sheet) -> list[SheetPart]:
    def rows(*traits: str) -> tuple[tuple[str, str], ...]:
        return tuple((t.capitalize(), f"d{sheet.dice[t]}") for t in traits if sheet.dice[t])

    edges = [(edge.capitalize(), EDGES[edge]) for edge in sheet.edges]
    if sheet.partner:
        edges.append(("Partner", sheet.partner))
    fights = (
        ("Parry", str(sheet.parry)),
        ("Toughness", str(sheet.toughness(sheet.dice["vigor"]))),
        ("Weapon", sheet.weapon),
    )
    parts = [
        SheetPart("Attributes", rows(*ATTRIBUTES)),
        SheetPart("Skills", rows(*SKILLS)),
        SheetPart("Edges", tuple(edges)),
        SheetPart("In a fight", fights),
    ]
    return filled(parts)


def file_line(part: str, label: str, value: str, sheet: Mapping[str, str]) -> str:
    if part == "edges" and label != "Partner":
        return f"edges: {label.lower()}"
    return "" if label in ("Parry", "Toughness") else as_typed(label, value)
