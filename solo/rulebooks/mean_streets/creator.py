"""The point-buy creator, and heroes and foes rolled at random."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from solo.dice.roller import Roller
from solo.engine.api import Form, Pick, Row
from solo.rulebooks.forms import HAD, file_lines, not_allowed, one_line
from solo.rulebooks.mean_streets.sheet import BUDGET, HIGHEST, Sheet, breaches, cost, lowest, shown
from solo.rulebooks.mean_streets.traits import (
    ADVANTAGES,
    ATTRIBUTES,
    DISADVANTAGES,
    FREE_POLICE_CONTACTS,
    NAMES,
    OCCUPATIONS,
    SKILLS,
    SUITS,
    VEHICLES,
)
from solo.text import listed

PARTNER = "partner-"
MANNERISMS = 2
LEAST_ROLLED = 32

_GROUPS = {
    "Attributes": ATTRIBUTES,
    "Skills": SKILLS,
    "Advantages": tuple(ADVANTAGES),
    "Disadvantages": tuple(DISADVANTAGES),
}
_HELP = {
    "toughness": "Takes a punch, and forces a door.",
    "resourcefulness": "Finds the shortcut and the trick. It never finds a clue.",
    "dress-sense": "Gets you believed. A low one blends into a crowd.",
    "coolness": "Keeps your head under fire, and your temper with a suspect.",
    "disguise": "Passes you off as somebody else.",
    "driving": "Chases in anything with an engine.",
    "fast-talking": "Bluffs a suspect, and talks a gun down.",
    "fighting": "Lands a punch.",
    "interrogation": "Wears a suspect down.",
    "running": "Chases on foot.",
    "shooting": "Puts a bullet close enough to matter.",
    "stakeout": "Watches, tails, taps phones and picks locks.",
    **dict.fromkeys(VEHICLES, "Adds its level to your speed in that kind of chase."),
    "police-contacts": "Snippets, then records, then the lab. A cop's are free.",
    "street-contacts": "Snippets, then an informer, then somebody on the inside.",
    "other-contacts": "A source of your own, as good as Police Contacts of that level.",
    "eye-for-detail": "Spots clues at a scene, and a face in a crowd.",
    "rank": "Speeds up warrants, and keeps lawyers waiting.",
    "coward": "You never shoot back.",
}


def form(values: Mapping[str, str], seed: int) -> Form:
    occupation = values.get("occupation", "")
    occupation = occupation if occupation in OCCUPATIONS else OCCUPATIONS[0]
    typed = {key: one_line(value) for key, value in values.items()}
    habit_rows = _habit_rows(values, "")
    habits = tuple(filter(None, (typed.get(key, "") for key in habit_rows)))
    # A comma would make two mannerisms of one when the file is read back.
    habits = tuple(habit.replace(",", "").replace(";", "") for habit in habits)
    levels = _levels(values, "", occupation)
    sheet = Sheet("", occupation, levels, habits, typed.get("source", ""))
    sheet = replace(sheet, weapon=typed.get("weapon", ""))
    jobs = tuple(Pick(job, job.capitalize()) for job in OCCUPATIONS)
    about = "Cops and agents carry a badge. Cops get Police Contacts free."
    rows = [
        Row("occupation", "Occupation", occupation, "Hero", jobs, about),
        *_rows(sheet, "", values),
    ]
    for count, key in enumerate(habit_rows, 1):
        about = 'Gives a point back, and colors the story. Try "chews matchsticks".'
        rows.append(Row(key, f"Mannerism {count}", typed.get(key, ""), "Mannerisms", (), about))
    about = 'For fist fights: +1 to hit and a point more, until you drop it. Try "a blackjack".'
    rows.append(Row("weapon", "Weapon", sheet.weapon, "Gear", (), about))
    name = typed.get("partner", "")
    about = "Costs a point. Name one, and they get a sheet and a budget of their own."
    rows.append(Row("partner", "Partner", name, "Partner", (), about))
    if name:
        source = typed.get(f"{PARTNER}source", "")
        job = values.get(f"{HAD}{PARTNER}occupation", occupation)
        theirs = tuple(filter(None, (typed.get(key, "") for key in _habit_rows(values, PARTNER))))
        partner = Sheet(name, job, _levels(values, PARTNER, job), theirs, source)
        # A partner pays for having you, too.
        sheet = replace(sheet, partners=(replace(partner, partners=(sheet,)),))
        rows += _rows(partner, PARTNER, values)
    # The form has rows for one partner, and any others still cost their point.
    others = (sheet,) * int(values.get(f"{HAD}more partners", 0))
    paid_for = replace(sheet, partners=(*sheet.partners, *others))
    problems = not_allowed(breaches(paid_for))
    budget, text = f"{cost(paid_for)} of {BUDGET} points", _lines(sheet, "", values)
    for partner in sheet.partners:
        problems += not_allowed(breaches(partner), "partner")
        budget += f"; partner {cost(partner)} of {BUDGET}"
        text += f"\n## Partner: {partner.name}\n{_lines(partner, PARTNER, values)}"
    return Form(tuple(rows), budget, tuple(problems), text)


def form_values(sheet: Sheet) -> dict[str, str]:
    values = _values_of(sheet, "") | {"occupation": sheet.occupation, "weapon": sheet.weapon}
    for partner in sheet.partners[:1]:
        values |= _values_of(partner, PARTNER) | {
            "partner": partner.name,
            f"{HAD}{PARTNER}occupation": partner.occupation,
            f"{HAD}more partners": str(len(sheet.partners) - 1),
        }
    return values


def _values_of(sheet: Sheet, prefix: str) -> dict[str, str]:
    levels = {prefix + trait: str(level) for trait, level in sheet.levels.items()}
    values = levels | {HAD + key: level for key, level in levels.items()}
    values |= {f"{prefix}mannerism-{n}": habit for n, habit in enumerate(sheet.mannerisms, 1)}
    values |= {f"{HAD}{prefix}{trait} remark": text for trait, text in sheet.remarks.items()}
    return values | {f"{prefix}source": sheet.source}


def _habit_rows(values: Mapping[str, str], prefix: str) -> list[str]:
    given = sum(key.startswith(f"{prefix}mannerism-") for key in values)
    return [f"{prefix}mannerism-{n + 1}" for n in range(max(MANNERISMS, given))]


def random_hero(dice: Roller) -> dict[str, str]:
    """Attributes on the book's 1d4+1, then points spent at random up to a rolled budget."""
    occupation = dice.pick(OCCUPATIONS)
    levels = _levels({}, "", occupation) | {trait: dice.die(4) + 1 for trait in ATTRIBUTES}
    levels["toughness"] = max(3, levels["toughness"])
    levels[dice.pick(list(DISADVANTAGES))] = dice.die(2) - 1
    sheet, budget = Sheet("", occupation, levels), LEAST_ROLLED - 1 + dice.die(6)
    wanted = (*SKILLS * 3, "car", "car", "eye-for-detail", "eye-for-detail", *ADVANTAGES)
    while cost(sheet) < budget:
        trait = dice.pick(wanted)
        if levels[trait] < min(5, HIGHEST[trait]):
            levels[trait] += 1
            if breaches(sheet):
                levels[trait] -= 1
    return {"occupation": occupation} | {trait: str(level) for trait, level in levels.items()}


def random_foe(dice: Roller) -> dict[str, Any]:
    traits = (*ATTRIBUTES, "driving", "fighting", "running", "shooting")
    foe: dict[str, Any] = {trait: dice.pick((2, 2, 3, 3, 3, 4)) for trait in traits}
    return foe | {"vehicle": dice.die(3), "coward": dice.die(6) == 1}


def _allowed(values: Mapping[str, str], prefix: str, trait: str, occupation: str) -> list[int]:
    free = FREE_POLICE_CONTACTS.get(occupation) if trait == "police-contacts" else None
    new = range(free, free + 1) if free else range(lowest(trait), min(5, HIGHEST[trait]) + 1)
    return sorted({*new, max(new[0], int(values.get(HAD + prefix + trait, 0)))})


def _levels(values: Mapping[str, str], prefix: str, occupation: str) -> dict[str, int]:
    levels = {}
    for trait in HIGHEST:
        allowed = {str(level): level for level in _allowed(values, prefix, trait, occupation)}
        usual = 3 if trait in ATTRIBUTES else 2 if trait in SKILLS else min(allowed.values())
        levels[trait] = allowed.get(values.get(prefix + trait, ""), usual)
    return levels


def _rows(sheet: Sheet, prefix: str, values: Mapping[str, str]) -> Iterator[Row]:
    for group, traits in _GROUPS.items():
        heading = f"Partner's {group.lower()}" if prefix else group
        for trait in traits:
            allowed = _allowed(values, prefix, trait, sheet.occupation)
            picks = tuple(Pick(str(n), shown(trait, n)) for n in allowed)
            level = str(sheet.levels[trait])
            yield Row(prefix + trait, NAMES[trait], level, heading, picks, _help(trait))
            if trait == "other-contacts" and sheet.levels[trait]:
                about = f"Who {'their' if prefix else 'your'} contacts are."
                yield Row(f"{prefix}source", "Source", sheet.source, heading, (), about)


def _help(trait: str) -> str:
    suits = listed([NAMES[suited] for suited in SUITS.get(trait, ())])
    change = f"{'Helps' if trait in ADVANTAGES else 'Hinders'} {suits} rolls." if suits else ""
    return f"{_HELP.get(trait, '')} {change}".strip()


def _lines(sheet: Sheet, prefix: str, values: Mapping[str, str]) -> str:
    lines = [("occupation", sheet.occupation)]
    for trait, level in sheet.levels.items():
        remark = values.get(f"{HAD}{prefix}{trait} remark")
        said = f"{level} ({remark})" if remark else shown(trait, level)
        lines += [(NAMES[trait].lower(), said)] if level else []
    lines += [("source", sheet.source), *(("mannerism", habit) for habit in sheet.mannerisms)]
    return file_lines([*lines, ("weapon", sheet.weapon)])
