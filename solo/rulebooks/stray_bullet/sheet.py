"""A character sheet: what is on it, what it costs, and how it is read and shown."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from solo.engine.api import Hero, SheetPart
from solo.problems import Report
from solo.rulebooks.sheets import filled, hero_of, refuse_headings, reporting
from solo.rulebooks.stray_bullet.codes import code_of, read_steps
from solo.rulebooks.stray_bullet.gear import ARMOR, GUNS
from solo.rulebooks.stray_bullet.traits import QUESTIONS, RULES, SKILLS, TRAITS
from solo.script.fields import BadValue, Field, read_record
from solo.script.outline import Section
from solo.text import listed

POINTS = 20
HIT_POINTS = 10
MOST_EXPERIENCE = 999_999
# In steps: 2D+2 for a new hero, and 3D for a trait ever after.
HIGHEST_NEW, HIGHEST_TRAIT = 6, 7
GUN = Field("choice", "Beretta", choices=tuple(GUNS))
VEST = Field("choice", "none", choices=tuple(ARMOR))

_FIELDS = {
    "role": Field("text", "Investigator"),
    "badge": Field("yesno", True),
    "gun": GUN,
    "armor": VEST,
    "experience": Field("number", 0, low=0, high=MOST_EXPERIENCE),
    "wounds": Field("number", 0, low=0, high=HIT_POINTS - 1),
    "raised": Field("choices", choices=(*TRAITS, *SKILLS)),
    **{name: Field("text", required=name in TRAITS) for name in (*TRAITS, *SKILLS)},
    **dict.fromkeys(QUESTIONS, Field("text", "")),
}


class Sheet(Struct, frozen=True):
    """`bought` is in steps, as at creation. `raised` names a step for each one earned since."""

    name: str
    bought: dict[str, int]
    gun: str
    armor: str
    badge: bool
    background: dict[str, str]
    raised: tuple[str, ...] = ()
    experience: int = 0
    wounds: int = 0

    def steps(self, name: str) -> int:
        return self.bought[name] + self.raised.count(name)


def trait_points(bought: Mapping[str, int]) -> int:
    return sum(bought[trait] - 1 for trait in TRAITS)


def skill_points(sheet: Sheet) -> int:
    gear = GUNS[sheet.gun].cost + list(ARMOR).index(sheet.armor)
    return gear + sum(sheet.bought[skill] for skill in SKILLS)


def cost(sheet: Sheet) -> int:
    return trait_points(sheet.bought) + skill_points(sheet)


def breaches(sheet: Sheet) -> list[str]:
    """How a sheet departs from the rules for a new hero, who may pool the two budgets."""
    over = cost(sheet) - 2 * POINTS
    high = [name.capitalize() for name, steps in sheet.bought.items() if steps > HIGHEST_NEW]
    return [
        *([f"{over} over the budget of {2 * POINTS} points"] if over > 0 else []),
        *([f"{listed(high)} above {code_of(HIGHEST_NEW)}"] if high else []),
    ]


def read_hero(own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
    refuse_headings(others, report)
    record = read_record(own, _FIELDS, report)
    values, bought = record.values, {}
    raised = tuple(values["raised"]) if isinstance(values["raised"], tuple) else ()
    earned = Counter(raised)
    for name in (*TRAITS, *SKILLS):
        bought[name] = int(name in TRAITS)
        if values[name] is not None:
            with reporting(report, record, name):
                bought[name] = read_steps(str(values[name]))
                if name in TRAITS and not 1 <= bought[name] <= HIGHEST_TRAIT - earned[name]:
                    raise BadValue("A trait runs from 1D to 3D, counting any raises.")
    sheet = Sheet(
        own.name,
        bought,
        values["gun"],
        values["armor"],
        values["badge"],
        {key: values[key] for key in QUESTIONS if values[key]},
        raised,
        values["experience"],
        values["wounds"],
    )
    role, points = values["role"], cost(sheet)
    return hero_of(own.name, RULES, role, points, record, sheet, breaches(sheet))


def about_gun(name: str) -> str:
    gun = GUNS[name]
    marks = (["bursts"] if gun.automatic else []) + (["armor-piercing"] if gun.piercing else [])
    return ", ".join((str(gun.damage), f"{gun.magazine} rounds", f"{gun.range} m", *marks))


def sheet_parts(sheet: Sheet) -> list[SheetPart]:
    def rows(*names: str) -> tuple[tuple[str, str], ...]:
        return tuple((n.capitalize(), str(code_of(s))) for n in names if (s := sheet.steps(n)))

    gear = (
        (sheet.gun, about_gun(sheet.gun)),
        ("Armor", f"{sheet.armor} ({ARMOR[sheet.armor]})"),
        ("Badge", "yes" if sheet.badge else "no"),
    )
    past = tuple((key.capitalize(), answer) for key, answer in sheet.background.items())
    record = (("Experience", sheet.experience), ("Wounds", sheet.wounds))
    parts = [
        SheetPart("Traits", rows(*TRAITS)),
        SheetPart("Skills", rows(*SKILLS)),
        SheetPart("Gear", gear),
        SheetPart("Background", past),
        SheetPart("From earlier cases", tuple((key, str(n)) for key, n in record if n)),
    ]
    return filled(parts)
