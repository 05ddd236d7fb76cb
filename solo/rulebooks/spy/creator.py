"""The point-buy creator, and agents and foes rolled at random."""

from collections.abc import Iterable, Mapping
from typing import Any

from solo.dice.roller import Roller
from solo.engine.api import Form
from solo.rulebooks.forms import Questions, file_lines, not_allowed
from solo.rulebooks.spy import sheet as sheets
from solo.rulebooks.spy.extras import NERVES
from solo.rulebooks.spy.sheet import BUDGET, HIGHEST, LOWEST, RIDE_COSTS, Sheet
from solo.rulebooks.spy.tables import (
    ARTS,
    ATTRIBUTES,
    FIELDS,
    GUNS,
    NAMES,
    SKILLS,
    VEHICLES,
    WEAKNESSES,
)
from solo.script.fields import spoken
from solo.text import listed

USUAL_ATTRIBUTE, USUAL_SKILL = 9, 4


def form(values: Mapping[str, str], seed: int) -> Form:
    questions = Questions(values)

    def ask(key: str, group: str, choices: Iterable[object], usual: object, about: str) -> str:
        picks = {str(each): str(each).capitalize() for each in choices}
        label = NAMES.get(key, spoken(key).capitalize())
        return questions.pick(key, label, group, picks, about, str(usual))

    def ticked(names: Iterable[str], group: str, price: str) -> tuple[str, ...]:
        about = {name: f"{sheets.effect_of(name)}. {price}" for name in names}
        return tuple(n for n in about if ask(n, group, ("no", "yes"), "no", about[n]) == "yes")

    levels = {}
    for trait in ATTRIBUTES:
        feeds = listed([NAMES[skill] for skill, bases in SKILLS.items() if trait in bases])
        about = f"{sheets.ATTRIBUTE_COST} points a step. The base of {feeds}."
        steps = range(LOWEST, HIGHEST + 1)
        levels[trait] = int(ask(trait, "Attributes", steps, USUAL_ATTRIBUTE, about))
    for skill, bases in SKILLS.items():
        base = ("the average of " if len(bases) > 1 else "") + listed(
            [NAMES[each] for each in bases]
        )
        about = f"1 point a level, added to {base}."
        levels[skill] = int(ask(skill, "Skills", range(HIGHEST + 1), USUAL_SKILL, about))
    arts = "; ".join(f"{art}: {does}" for art, does in ARTS.items() if art != "brawling")
    guns = "; ".join(f"{gun}: {sheets.gear_text(gun)}" for gun in GUNS)
    rides = "; ".join(f"{r} ({n}): {sheets.gear_text(r)}" for r, n in RIDE_COSTS.items())
    sheet = Sheet(
        "",
        levels,
        ticked(FIELDS, "Fields of Experience", f"Costs {sheets.FIELD_COST}."),
        ticked(WEAKNESSES, "Weaknesses", f"Gives {sheets.WEAKNESS_REFUND} back."),
        ask(
            "martial-art", "Equipment", ARTS, "brawling", f"An art costs {sheets.ART_COST}; {arts}."
        ),
        ask("gun", "Equipment", GUNS, "service pistol", f"Free; {guns}."),
        ask("vehicle", "Equipment", RIDE_COSTS, "sedan", f"Cost in brackets; {rides}."),
    )
    budget = f"{sheets.cost(sheet)} of {BUDGET} points"
    return questions.form(budget, not_allowed(sheets.breaches(sheet)), _lines(sheet))


def random_hero(dice: Roller) -> dict[str, str]:
    """Attributes on d6+6 and rolled equipment, with what is left spread over the skills."""
    levels = {trait: dice.die(6) + 6 for trait in ATTRIBUTES} | dict.fromkeys(SKILLS, 0)
    fields, weaknesses = tuple(dice.shuffled(list(FIELDS))[:2]), (dice.pick(list(WEAKNESSES)),)
    art, gun, ride = (dice.pick(list(table)) for table in (ARTS, GUNS, RIDE_COSTS))
    wanted = (*SKILLS, "driving", "fire-combat", "hand-to-hand", "evasion")
    for _ in range(BUDGET - sheets.cost(Sheet("", levels, fields, weaknesses, art, gun, ride))):
        levels[dice.pick([skill for skill in wanted if levels[skill] < HIGHEST])] += 1
    return form_values(Sheet("", levels, fields, weaknesses, art, gun, ride))


def form_values(sheet: Sheet) -> dict[str, str]:
    values = {trait: str(level) for trait, level in sheet.levels.items()}
    gear = {"martial-art": sheet.art, "gun": sheet.gun, "vehicle": sheet.vehicle}
    return values | dict.fromkeys((*sheet.fields, *sheet.weaknesses), "yes") | gear


def random_foe(dice: Roller) -> dict[str, Any]:
    skills = ("driving", "evasion", "fire-combat", "hand-to-hand", "willpower")
    foe: dict[str, Any] = {skill: dice.die(6) + 8 for skill in skills}
    tables = {"nerve": list(NERVES), "vehicle": list(VEHICLES), "martial-art": list(ARTS)}
    return foe | {key: dice.pick(table) for key, table in tables.items()}


def _lines(sheet: Sheet) -> str:
    lines: list[tuple[str, object]] = [(spoken(t), level) for t, level in sheet.levels.items()]
    lines += [("fields", field) for field in sheet.fields]
    lines += [("weaknesses", spoken(weakness)) for weakness in sheet.weaknesses]
    lines += [("martial art", sheet.art), ("gun", sheet.gun), ("vehicle", sheet.vehicle)]
    return file_lines(lines)
