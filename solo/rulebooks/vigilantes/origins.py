"""The ten origins, and the rolling of one with its quirk and its powers."""

from typing import NamedTuple

from solo.dice.roller import Roller
from solo.rulebooks.vigilantes.powers import HEIGHTENED, LISTS

CHARISMATIC, NONPOWERED = "charismatic involvement", "nonpowered adventurer"
OUTCAST, GOVERNMENT, ELSEWHERE = "outcast", "government", "elsewhere"
QUIRKS = (OUTCAST, GOVERNMENT, ELSEWHERE)
FIRST_HERO_DIE = 8
OUTCAST_CHANCE, ELSEWHERE_CHANCE, GOVERNMENT_CHANCE, LONE_POWER_CHANCE = 30, 3, 20, 5


class Origin(NamedTuple):
    fewest: int
    most: int
    table: str
    about: str
    charisma: int = 0


# In the order of the d10.
ORIGINS = {
    "mutant": Origin(1, 6, "F", "Born this way. Three in ten are outcasts, at -1 Charisma."),
    "designed": Origin(1, 4, "A", "Your makers halve the wait for a warrant."),
    "sponsored": Origin(
        1, 4, "A", "Quick warrants and a wage, but no rewards, and they may call you away."
    ),
    "homemade": Origin(1, 4, "B", "Self-taught, and respected for it: +2 Charisma from level 3."),
    "accidental scientific": Origin(1, 3, "C", "You were standing too close to something."),
    "supernatural": Origin(1, 6, "D", "You read the forbidden books: +2 Charisma.", 2),
    "accidental supernatural": Origin(1, 4, "E", "The magic found you: +1 Charisma.", 1),
    CHARISMATIC: Origin(0, 1, "F", "Charisma 17 for life. Other heroes must come to your aid."),
    NONPOWERED: Origin(2, 5, "G", "No powers, only practice. Some work for the government."),
    "extraterrestrial": Origin(1, 6, "F", "Where you come from, everybody can do this."),
}


def roll_origin(dice: Roller, first_hero: bool) -> str:
    face = dice.die(len(ORIGINS))
    if first_hero and face > FIRST_HERO_DIE:
        face = dice.die(FIRST_HERO_DIE)
    return list(ORIGINS)[face - 1]


def roll_quirk(dice: Roller, origin: str) -> str:
    if origin == "mutant":
        return OUTCAST if dice.die(100) <= OUTCAST_CHANCE else ""
    if origin != NONPOWERED:
        return ""
    if dice.die(100) <= ELSEWHERE_CHANCE:
        return ELSEWHERE
    return GOVERNMENT if dice.die(100) <= GOVERNMENT_CHANCE else ""


def roll_powers(dice: Roller, origin: str) -> list[tuple[str, int]]:
    """Each power, with what it adds if it heightens something. Only those may come up twice."""
    entry = ORIGINS[origin]
    if origin == CHARISMATIC:
        count = int(dice.die(100) <= LONE_POWER_CHANCE)
    else:
        count = entry.fewest - 1 + dice.die(entry.most - entry.fewest + 1)
    rolled: list[tuple[str, int]] = []
    while len(rolled) < count:
        power = dice.pick(LISTS[entry.table])
        if power in HEIGHTENED:
            rolled.append((power, sum(dice.dice(2, 10))))
        elif (power, 0) not in rolled:
            rolled.append((power, 0))
    return rolled
