"""A character sheet: what is on it, what it costs, and how it is read and shown."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Struct

from solo.engine.api import Hero, SheetPart
from solo.problems import Report
from solo.rulebooks.sheets import as_typed, filled, hero_of, refuse_headings, reporting
from solo.rulebooks.stray_bullet.codes import code_of, read_steps
from solo.rulebooks.stray_bullet.gear import ARMOR, GUNS
from solo.rulebooks.stray_bullet.own_skills import OwnSkill, fields_of_study, names_in, read_own
from solo.rulebooks.stray_bullet.traits import BY_FIELD, NAMES, QUESTIONS, RULES, SKILLS, TRAITS
from solo.script.fields import BadValue, Field, Record, choice, read_record
from solo.script.layout import NOTES
from solo.script.outline import Section
from solo.text import listed, slug

POINTS = 20
HIT_POINTS = 10
MOST_EXPERIENCE = 999_999
# In steps: 2D+2 for a new hero, and 3D for a trait ever after.
HIGHEST_NEW, HIGHEST_TRAIT = 6, 7
# What is said of a made-up skill that is like no other.
UNLIKE = "adds to Intellect"
GUN = Field("choice", "Beretta", choices=tuple(GUNS))
VEST = Field("choice", "none", choices=tuple(ARMOR))

FIELDS = {
    "role": Field("text", "Investigator"),
    "badge": Field("yesno", True),
    "gun": GUN,
    "armor": VEST,
    "experience": Field("number", 0, low=0, high=MOST_EXPERIENCE),
    "wounds": Field("number", 0, low=0, high=HIT_POINTS - 1),
    "raised": Field("list"),
    **{name: Field("text", required=name in TRAITS) for name in (*TRAITS, *SKILLS)},
    **dict.fromkeys(BY_FIELD, Field("list")),
    **dict.fromkeys(QUESTIONS, Field("text", "")),
}


class Sheet(Struct, frozen=True):
    """`bought` is in steps, as at creation. `raised` names a step for each one earned since.

    `own` are the made-up skills, by the ids that they have in those two.
    """

    name: str
    bought: dict[str, int]
    gun: str
    armor: str
    badge: bool
    background: dict[str, str]
    raised: tuple[str, ...] = ()
    experience: int = 0
    wounds: int = 0
    own: dict[str, OwnSkill] = {}

    @property
    def skills(self) -> tuple[str, ...]:
        return *SKILLS, *self.own

    def called(self, name: str) -> str:
        return self.own[name].name if name in self.own else NAMES[name]

    def steps(self, name: str) -> int:
        return self.bought[name] + self.raised.count(name)


def trait_points(bought: Mapping[str, int]) -> int:
    return sum(bought[trait] - 1 for trait in TRAITS)


def skill_points(sheet: Sheet) -> int:
    gear = GUNS[sheet.gun].cost + list(ARMOR).index(sheet.armor)
    return gear + sum(sheet.bought[skill] for skill in sheet.skills)


def cost(sheet: Sheet) -> int:
    return trait_points(sheet.bought) + skill_points(sheet)


def breaches(sheet: Sheet) -> list[str]:
    """How a sheet departs from the rules for a new hero, who may pool the two budgets."""
    over = cost(sheet) - 2 * POINTS
    high = [sheet.called(name) for name, steps in sheet.bought.items() if steps > HIGHEST_NEW]
    return [
        *([f"{over} over the budget of {2 * POINTS} points"] if over > 0 else []),
        *([f"{listed(high)} above {code_of(HIGHEST_NEW)}"] if high else []),
    ]


def read_hero(own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
    refuse_headings(others, report)
    names = names_in(own, FIELDS)
    record = read_record(own, FIELDS | dict.fromkeys(names, Field("text")), report)
    values = record.values
    bought, skills = _read_skills(record, names, report)
    raised: tuple[str, ...] = ()
    with reporting(report, record, "raised"):
        raised = tuple(choice(name, (*TRAITS, *bought)) for name in values["raised"])
    for name in TRAITS:
        bought[name] = 1
        if values[name] is not None:
            with reporting(report, record, name):
                bought[name] = read_steps(str(values[name]))
                if not 1 <= bought[name] <= HIGHEST_TRAIT - raised.count(name):
                    raise BadValue("A trait runs from 1D to 3D, counting any raises.")
    sheet = Sheet(
        own.name,
        bought,
        values["gun"],
        values["armor"],
        values["badge"],
        {key: values[key] for key in QUESTIONS if values[key]},
        tuple(sorted(raised)),
        values["experience"],
        values["wounds"],
        skills,
    )
    role, points = values["role"], cost(sheet)
    return hero_of(own.name, RULES, role, points, record, sheet, breaches(sheet))


def _read_skills(
    record: Record, names: Mapping[str, str], report: Report
) -> tuple[dict[str, int], dict[str, OwnSkill]]:
    """The steps in every skill, and those of the skills that are made up."""
    bought, own = dict.fromkeys(SKILLS, 0), dict[str, OwnSkill]()
    for key in (*SKILLS, *names):
        if (value := record.values[key]) in (None, ()):
            continue
        with reporting(report, record, key, names.get(key) or NAMES[key]):
            found: Iterable[tuple[OwnSkill | None, int]] = ()
            if key in names:
                found = [read_own(names[key], str(value), FIELDS)]
            elif key not in BY_FIELD:
                found = [(None, read_steps(str(value)))]
            elif any(map(str.isdigit, "".join(value))):
                found = fields_of_study(key, value)
            else:
                # "Language: English" says something of the hero, and buys nothing.
                record.notes.setdefault(NOTES, []).append(f"{NAMES[key]}: {', '.join(value)}")
            for skill, steps in found:
                name = slug(skill.name) if skill else key
                if bought.get(name):
                    raise BadValue("It is given twice.", "Keep one of them.")
                bought[name] = steps
                own |= {name: skill} if skill else {}
    return bought, own


def likeness(like: str) -> str:
    return f"{'like' if like in SKILLS else 'with'} {NAMES[like]}"


def about_gun(name: str) -> str:
    gun = GUNS[name]
    marks = (["bursts"] if gun.automatic else []) + (["armor-piercing"] if gun.piercing else [])
    return ", ".join((str(gun.damage), f"{gun.magazine} rounds", f"{gun.range} m", *marks))


def sheet_parts(sheet: Sheet) -> list[SheetPart]:
    def rows(*names: str) -> tuple[tuple[str, str], ...]:
        return tuple((sheet.called(n), str(code_of(s))) for n in names if (s := sheet.steps(n)))

    gear = (
        (sheet.gun, about_gun(sheet.gun)),
        ("Armor", f"{sheet.armor} ({ARMOR[sheet.armor]})"),
        ("Badge", "yes" if sheet.badge else "no"),
    )
    own = [
        (
            skill.name,
            f"{code_of(sheet.steps(name))}, {likeness(skill.like) if skill.like else UNLIKE}",
        )
        for name, skill in sheet.own.items()
    ]
    past = tuple((key.capitalize(), answer) for key, answer in sheet.background.items())
    times = Counter(map(sheet.called, sheet.raised))
    raised = ", ".join(name + (f" ×{n}" if n > 1 else "") for name, n in times.items())
    record = (("Experience", sheet.experience), ("Raised", raised), ("Wounds", sheet.wounds))
    parts = [
        SheetPart("Traits", rows(*TRAITS)),
        SheetPart("Skills", (*rows(*SKILLS), *own)),
        SheetPart("Gear", gear),
        SheetPart("Background", past),
        SheetPart("From earlier cases", tuple((key, str(n)) for key, n in record if n)),
    ]
    return filled(parts)


def file_line(part: str, label: str, value: str, sheet: Mapping[str, str]) -> str:
    if part in ("traits", "skills"):
        code, comma, like = value.removesuffix(f", {UNLIKE}").partition(",")
        with suppress(BadValue):
            steps = read_steps(code) - _raises(sheet.get("raised", "")).count(slug(label))
            code = str(code_of(steps)) if steps > 0 else "0"
        return f"{label.lower() if slug(label) in NAMES else label}: {code}{comma}{like}"
    if label == "Raised":
        return "\n".join(f"raised: {name}" for name in _raises(value))
    if part == "gear" and slug(label) in map(slug, GUNS):
        return f"gun: {label}"
    return as_typed(label, value.partition(" (")[0] if label == "Armor" else value)


def _raises(printed: str) -> list[str]:
    found = re.findall(r"([^,×]+)(?:×(\d{1,3}))?", printed)
    return [slug(name) for name, times in found if slug(name) for _ in range(int(times or 1))]
