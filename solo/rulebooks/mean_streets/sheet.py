"""A character sheet: what is on it, what it costs, and how it is read and shown."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.api import Hero, SheetPart
from solo.problems import Report, did_you_mean
from solo.rulebooks.mean_streets.traits import (
    ADVANTAGES,
    ATTRIBUTES,
    CONTACTS,
    DISADVANTAGES,
    FREE_POLICE_CONTACTS,
    LEVEL_NAMES,
    NAMES,
    OCCUPATIONS,
    SKILLS,
)
from solo.rulebooks.sheets import as_typed, filled, hero_of, refuse_headings, reporting
from solo.script.fields import BadValue, Field, Record, number, plain_value, read_record
from solo.script.outline import Section
from solo.text import listed, slug

RULES = "mean-streets"
BUDGET = 37
MOST_FROM_DISADVANTAGES = 3
MOST_FROM_MANNERISMS = 2
HIGHEST = {**dict.fromkeys((*ATTRIBUTES, *SKILLS), 6), **ADVANTAGES, **DISADVANTAGES}

# Levels are read as text, because a sheet may say "Rugged" or "yes" for a number.
_FIELDS = {
    "occupation": Field("choice", "cop", choices=OCCUPATIONS),
    "role": Field("text", ""),
    "source": Field("text", ""),
    "weapon": Field("list"),
    "mannerisms": Field("list"),
    "partner": Field("text", ""),
    **{trait: Field("text", required=trait in ATTRIBUTES) for trait in HIGHEST},
}
_ALIASES = {
    "mannerism": "mannerisms",
    "weapon-of-choice": "weapon",
    "blonde": "blond",
    "fast-talk": "fast-talking",
    **{f"contacts-{kind.partition('-')[0]}": kind for kind in CONTACTS},
}
_JOB_WORDS = {
    "undercover": "undercover cop",
    **dict.fromkeys(("private", "pi", "p-i"), "private eye"),
    "agent": "agent",
    **dict.fromkeys(("informer", "informant", "contact"), "informer"),
}
_NONE = ("", "no", "none", "n-a", "-", "–", "—")
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
_NOTED = re.compile(r"(\d)(?:\s*\((.+)\)|[\s:–—-]+([^\d\s,;:–—-][^\d,;]*))")


class Sheet(Struct, frozen=True):
    """`levels` has every trait, at 0 if it was not bought. `source` names the Other Contacts.

    `remarks` are what the player wrote after a level, such as the make of a car.
    """

    name: str
    occupation: str
    levels: dict[str, int]
    mannerisms: tuple[str, ...] = ()
    source: str = ""
    partners: tuple["Sheet", ...] = ()
    remarks: dict[str, str] = {}
    weapon: str = ""


def weapon_name(written: str) -> str:
    """The first weapon named, as it reads after "the", or nothing for bare hands."""
    first = re.split(r"[,;(]| (?:that|which) ", written)[0].strip().rstrip(".")
    name = re.sub(r"(?i)^(an?|the|his|her|their|my|your) ", "", first)
    return "" if slug(name) in (*_NONE, "nothing", "fists", "bare-hands", "unarmed") else name


def cost(sheet: Sheet) -> int:
    levels = sheet.levels
    free = min(levels["police-contacts"], FREE_POLICE_CONTACTS.get(sheet.occupation, 0))
    return (
        sum(levels[trait] - 1 for trait in (*ATTRIBUTES, *SKILLS))
        + sum(levels[trait] for trait in ADVANTAGES)
        + len(sheet.partners)
        - free
        - min(MOST_FROM_DISADVANTAGES, sum(levels[trait] for trait in DISADVANTAGES))
        - min(MOST_FROM_MANNERISMS, len(sheet.mannerisms))
    )


def breaches(sheet: Sheet) -> list[str]:
    """How a sheet departs from the rules for a new hero."""
    levels, over = sheet.levels, cost(sheet) - BUDGET
    sixes = [NAMES[trait] for trait in (*ATTRIBUTES, *SKILLS) if levels[trait] == 6]
    police = sheet.occupation in FREE_POLICE_CONTACTS
    checks = {
        f"{over} over the budget of {BUDGET} points": over > 0,
        f"{listed(sixes)} at 6": sixes,
        "Toughness under 3, which the service does not allow": levels["toughness"] < 3
        and (police or sheet.occupation == "agent"),
        "Handicapped above 1, which the police do not allow": police and levels["handicapped"] > 1,
        "Police Contacts above 2, which would blow the cover": levels["police-contacts"] > 2
        and sheet.occupation == "undercover cop",
        "both Veteran and Rookie": levels["veteran"] and levels["rookie"],
        "both Blond and Bald": levels["blond"] and levels["bald"],
    }
    return [breach for breach, found in checks.items() if found]


def read_hero(own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
    sheet, role, record = _read_sheet(own, OCCUPATIONS[0], report)
    partners = []
    for section in others:
        if section.kind == "partner" and section.name:
            partner, _, theirs = _read_sheet(section, sheet.occupation, report)
            partners.append(partner)
            if about := [text for text in (theirs.values["role"], theirs.prose) if text]:
                record.notes[f"About {partner.name}"] = about
            record.notes |= {f"{partner.name}'s {key}": v for key, v in theirs.notes.items()}
        else:
            refuse_headings([section], report, 'The only other heading is "## Partner: Name".')
    sheet = replace(sheet, partners=tuple(partners))
    return hero_of(own.name, RULES, role, cost(sheet), record, sheet, breaches(sheet))


def _read_sheet(section: Section, usual: str, report: Report) -> tuple[Sheet, str, Record]:
    """`usual` is the occupation of somebody whose sheet gives no hint of one."""
    record = read_record(section, _FIELDS, report, (*ADVANTAGES, *DISADVANTAGES), _ALIASES)
    values, levels, notes = record.values, {}, {}
    for trait in HIGHEST:
        levels[trait] = lowest(trait)
        if isinstance(values[trait], str):
            with reporting(report, record, trait, NAMES[trait]):
                levels[trait], notes[trait] = read_level(trait, values[trait])
    if slug(name := str(values["partner"])) not in _NONE:
        fix = f'End the file with "## Partner: {name}", and at least their four attributes.'
        report.error(record.lines["partner"], "A partner needs a sheet of their own.", fix)
    role = f"-{slug(str(values['role']))}-"
    hinted = (job for word, job in _JOB_WORDS.items() if f"-{word}-" in role)
    occupation = values["occupation"] if "occupation" in record.lines else next(hinted, usual)
    free = FREE_POLICE_CONTACTS.get(occupation, 0)
    levels["police-contacts"] = max(free, levels["police-contacts"])
    source = values["source"] or notes.pop("other-contacts", "")
    remarks = {trait: note for trait, note in notes.items() if note}
    sheet = Sheet(section.name, occupation, levels, values["mannerisms"], source, (), remarks)
    sheet = replace(sheet, weapon=", ".join(values["weapon"]))
    return sheet, values["role"] or occupation.capitalize(), record


def lowest(trait: str) -> int:
    return int(trait in ATTRIBUTES or trait in SKILLS)


def read_level(trait: str, text: str) -> tuple[int, str]:
    """A number, an attribute's named level, or yes or no; and any note after an advantage's."""
    names, word = LEVEL_NAMES.get(trait, ()), slug(text)
    for level, name in enumerate(names, 1):
        if word in (slug(name), slug(f"{level} {name}"), slug(f"{name} {level}")):
            return level, ""
    low, high = lowest(trait), HIGHEST[trait]
    if not low and (noted := _NOTED.fullmatch(text)):
        return number(noted[1], low, high), noted[2] or noted[3]
    if word in _NUMBER_WORDS:
        return number(str(_NUMBER_WORDS.index(word)), low, high), ""
    if any(map(str.isdigit, text)) or trait in SKILLS:
        return number(text.strip("()"), low, high), ""
    if names:
        fix = did_you_mean(text, names) or f"Use 1 to 6, or {listed(names, 'or')}."
        raise BadValue(f'"{text}" is not one of its levels.', fix)
    try:
        return int(word != "none" and plain_value(Field("yesno"), text)), ""
    except BadValue:
        if high == 1:
            raise
    # The book's sheets give a rank or a contact by name, and no level.
    if trait in ("rank", *CONTACTS) and word not in _NONE:
        return 1, text.strip("()")
    example = f"{NAMES[trait]}: 2" + (f" ({text.strip('()')})" if text else "")
    raise BadValue(f'"{text}" is not a level.', f'Use 1 to {high}, as in "{example}".')


def shown(trait: str, level: int) -> str:
    if trait in LEVEL_NAMES:
        return f"{level} {LEVEL_NAMES[trait][level - 1]}"
    return ("no", "yes")[level] if HIGHEST[trait] == 1 else str(level)


def sheet_parts(sheet: Sheet) -> list[SheetPart]:
    def rows(who: Sheet, *traits: str) -> tuple[tuple[str, str], ...]:
        levels = {t: shown(t, who.levels[t]) for t in traits if who.levels[t]}
        levels |= {t: f"{who.levels[t]} ({who.remarks[t]})" for t in traits if t in who.remarks}
        return tuple((NAMES[trait], level) for trait, level in levels.items())

    def about(who: Sheet) -> tuple[tuple[str, str], ...]:
        source = [("Source", who.source)] if who.source else []
        weapon = [("Weapon", who.weapon)] if who.weapon else []
        return (("Occupation", who.occupation.capitalize()), *source, *weapon)

    parts = [
        SheetPart("Attributes", rows(sheet, *ATTRIBUTES)),
        SheetPart("Skills", rows(sheet, *SKILLS)),
        SheetPart("Advantages", rows(sheet, *ADVANTAGES)),
        SheetPart("Disadvantages", rows(sheet, *DISADVANTAGES)),
        SheetPart("Mannerisms", tuple((habit, "") for habit in sheet.mannerisms)),
        SheetPart("Background", about(sheet)),
    ]
    for partner in sheet.partners:
        habits = (("Mannerism", habit) for habit in partner.mannerisms)
        lines = (*rows(partner, *HIGHEST), *about(partner), *habits)
        parts.append(SheetPart(f"Partner: {partner.name}", lines))
    return filled(parts)


def file_line(part: str, label: str, value: str, sheet: Mapping[str, str]) -> str:
    habit = ": ".join(filter(None, (label, value))) if part == "mannerisms" else ""
    if habit := value if label == "Mannerism" else habit:
        # Only as an item of a list can it hold a comma.
        return f"mannerisms:\n- {habit}" if re.search("[,;]", habit) else f"mannerism: {habit}"
    return as_typed(label, value)
