"""A hero's sheet: how it is read, what it comes to, and how it is shown."""

import re
from collections import Counter
from functools import lru_cache

from msgspec import Struct

from solo.engine.api import Hero, SheetPart
from solo.problems import Report
from solo.rulebooks.sheets import filled, hero_of, refuse_headings, reporting
from solo.rulebooks.vigilantes.devices import DEVICES, about_device, room_for
from solo.rulebooks.vigilantes.fighter import Fighter, modifier
from solo.rulebooks.vigilantes.origins import (
    CHARISMATIC,
    ELSEWHERE,
    GOVERNMENT,
    ORIGINS,
    OUTCAST,
    QUIRKS,
)
from solo.rulebooks.vigilantes.powers import (
    ATTACKS,
    CHARACTERISTICS,
    FISTS,
    HEIGHTENED,
    POWERS,
    defenses,
    describe,
    titled,
)
from solo.script.fields import BadValue, Field, choice, number, read_record
from solo.script.outline import Section

RULES = "vigilantes"
LOWEST, HIGHEST = 3, 18
IDENTITIES = ("secret", "public")
TOP_LEVEL, MOST_EXPERIENCE = 10, 999_999
BASE_HIT_POINTS, HIT_POINTS_A_LEVEL = 10, 3
CHARISMATIC_SCORE = 17
RESPECTED_LEVEL, RESPECT = 3, 2

_FIELDS = {
    "role": Field("text", ""),
    "origin": Field("choice", "mutant", required=True, choices=tuple(ORIGINS)),
    "quirk": Field("choice", "", choices=QUIRKS),
    "identity": Field("choice", "secret", choices=IDENTITIES),
    **{t: Field("number", required=True, low=LOWEST, high=HIGHEST) for t in CHARACTERISTICS},
    "hit-die": Field("number", 3, low=1, high=6),
    "powers": Field("list"),
    "experience": Field("number", 0, low=0, high=MOST_EXPERIENCE),
    "training": Field("list"),
    "inventions": Field("choices", choices=tuple(DEVICES)),
}
_QUIRKS = {
    OUTCAST: "An outcast: -1 Charisma.",
    GOVERNMENT: "On the government's payroll, like a sponsored hero.",
    ELSEWHERE: "From another time, with no past here to be found out.",
}


class Sheet(Struct, frozen=True):
    """`rated` is the everyday self. Each power comes with what it adds, if it heightens."""

    name: str
    origin: str
    rated: tuple[int, ...]
    hit_die: int
    powers: tuple[tuple[str, int], ...]
    quirk: str = ""
    public: bool = False
    experience: int = 0
    training: tuple[str, ...] = ()
    inventions: tuple[str, ...] = ()

    @property
    def employed(self) -> bool:
        return self.origin == "sponsored" or self.quirk == GOVERNMENT

    @property
    def connected(self) -> bool:
        return self.employed or self.origin == "designed"


def experience_for(level: int) -> int:
    return 500 * level * (level - 1)


def level_of(experience: int) -> int:
    return max(n for n in range(1, TOP_LEVEL + 1) if experience_for(n) <= experience)


@lru_cache(maxsize=256)
def fighter_of(sheet: Sheet) -> Fighter:
    scores, level = dict(zip(CHARACTERISTICS, sheet.rated, strict=True)), level_of(sheet.experience)
    for trait in sheet.training:
        scores[trait] += 1
    for power, amount in sheet.powers:
        if power in HEIGHTENED:
            scores[HEIGHTENED[power]] += amount
    respected = sheet.origin == "homemade" and level >= RESPECTED_LEVEL
    scores["charisma"] += (
        ORIGINS[sheet.origin].charisma + (RESPECT if respected else 0) + sheet.public
    )
    scores["charisma"] -= sheet.quirk == OUTCAST
    if sheet.origin == CHARISMATIC:
        scores["charisma"] = CHARISMATIC_SCORE
    hit_points = BASE_HIT_POINTS + sheet.hit_die + HIT_POINTS_A_LEVEL * (level - 1)
    hit_points += sum(modifier(scores[trait]) for trait in CHARACTERISTICS[:-1])
    names = [power for power, _ in sheet.powers] + [DEVICES[d] for d in sheet.inventions]
    return Fighter(
        **scores,
        level=level,
        hit_points=hit_points,
        powers=tuple(name for name in dict.fromkeys(names) if name in POWERS),
        heightened_dexterity="heightened dexterity" in names,
    )


def read_hero(own: Section, others: list[Section], report: Report) -> Hero[Sheet]:
    refuse_headings(others, report)
    record = read_record(own, _FIELDS, report)
    values, powers, training = record.values, [], []
    for key in ("powers", "training"):
        # A list that could not be read at all has been reported, and is not a tuple.
        for text in values[key] if isinstance(values[key], tuple) else ():
            with reporting(report, record, key):
                if key == "training":
                    training.append(choice(text, CHARACTERISTICS))
                elif (power := read_power(text)) not in powers or power[1]:
                    powers.append(power)
    sheet = Sheet(
        own.name,
        values["origin"],
        tuple(values[trait] or LOWEST for trait in CHARACTERISTICS),
        values["hit-die"],
        tuple(powers),
        values["quirk"] if values["quirk"] in QUIRKS else "",
        values["identity"] == "public",
        values["experience"],
        tuple(sorted(training)),
        tuple(dict.fromkeys(values["inventions"])),
    )
    most = ORIGINS[sheet.origin].most
    breaches = [f"over {most} for powers"] if len(powers) > most else []
    if len(sheet.inventions) > (room := room_for(sheet.origin, level_of(sheet.experience))):
        breaches.append(f"over {room} for inventions")
    role = values["role"] or f"{sheet.origin.capitalize()} hero"
    return hero_of(own.name, RULES, role, 0, record, sheet, breaches)


def read_power(text: str) -> tuple[str, int]:
    amount = re.search(r"\d+", text)
    power = choice(re.sub(r"[\d+()]", "", text).strip(), (*POWERS, *HEIGHTENED))
    if power not in HEIGHTENED:
        if amount:
            raise BadValue(f"{titled(power)} takes no number.")
        return power, 0
    if not amount:
        raise BadValue(f"{titled(power)} needs its 2d10.", f'Write "{power} +11".')
    return power, number(amount[0], 2, 20)


def power_name(power: str, amount: int) -> str:
    return f"{titled(power)} +{amount}" if amount else titled(power)


def about_origin(sheet: Sheet) -> str:
    return f"{ORIGINS[sheet.origin].about} {_QUIRKS.get(sheet.quirk, '')}".strip()


def sheet_parts(sheet: Sheet) -> list[SheetPart]:
    hero = fighter_of(sheet)
    figured = (
        ("Level", f"{hero.level}, with {sheet.experience} experience"),
        ("Hit Points", str(hero.hit_points)),
        ("Power Potential", str(hero.power_potential)),
        ("Movement", f"{hero.movement} inches"),
        ("Hand to Hand", hero.damage(FISTS)),
        ("Identity", IDENTITIES[sheet.public]),
    )
    trained = Counter(trait.title() for trait in sheet.training)
    origin = (
        (titled(sheet.origin), about_origin(sheet)),
        ("Quirk", sheet.quirk),
        ("Hit Die", str(sheet.hit_die)),
        ("Own Charisma", str(sheet.rated[-1]) if sheet.origin == CHARISMATIC else ""),
        ("Training", ", ".join(f"{trait} +{steps}" for trait, steps in trained.items())),
    )
    hit = tuple((titled(a), f"{sum(defenses(a, hero.powers))}%") for a in ATTACKS)
    parts = [
        SheetPart(
            "Characteristics", tuple((t.title(), str(hero.score(t))) for t in CHARACTERISTICS)
        ),
        SheetPart("Figured", figured),
        SheetPart("Origin", tuple(row for row in origin if row[1])),
        SheetPart("Powers", tuple((power_name(*p), describe(p[0])) for p in sheet.powers)),
        SheetPart("Inventions", tuple((d.capitalize(), about_device(d)) for d in sheet.inventions)),
        SheetPart("Chance to hit you", hit),
    ]
    return filled(parts)
