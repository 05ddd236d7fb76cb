"""Rate yourself, roll an origin and its powers, and drop one. Also, villains at random."""

from collections.abc import Mapping
from typing import Any

from msgspec import json
from msgspec.structs import replace

from solo.dice.roller import Roller
from solo.engine.api import Form
from solo.rulebooks.forms import HAD, Questions, file_lines
from solo.rulebooks.vigilantes.origins import roll_origin, roll_powers, roll_quirk
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS, POWERS, describe, titled
from solo.rulebooks.vigilantes.sheet import (
    HIGHEST,
    IDENTITIES,
    LOWEST,
    Sheet,
    about_origin,
    fighter_of,
    power_name,
)
from solo.text import listed

AVERAGE = 10
THROWS = 6
KEPT = "kept"

_SCORES = {str(n): str(n) for n in range(LOWEST, HIGHEST + 1)}
_SELVES = {"yes": "Yes, this is me", "no": "No, somebody else"}
_THROWS = {str(n): f"Throw {n}" for n in range(1, THROWS + 1)}
_HELP = {
    "strength": "Do people ask you to open jars? It adds to your punch.",
    "intelligence": "Do you finish the crossword? It spots clues, invents, and adds to all damage.",
    "constitution": "When were you last off sick? It keeps you going.",
    "dexterity": "Can you catch a falling cup? It is initiative, movement and evasion.",
    "charisma": "Do waiters notice you? It talks a villain down.",
}


def form(values: Mapping[str, str], seed: int) -> Form:
    questions = Questions(values)
    ask = questions.pick
    honest = "Be honest: 10 or 11 is average."
    rated = tuple(
        int(ask(t, t.title(), "Rate yourself", _SCORES, f"{_HELP[t]} {honest}", str(AVERAGE)))
        for t in CHARACTERISTICS
    )
    had = json.decode(kept, type=Sheet) if (kept := questions.had("sheet")) else None
    throws = ({KEPT: "As they fell"} if had else {}) | _THROWS
    if had and questions.answer("throw", throws) == KEPT:
        ask("throw", "The dice", "Origin", throws, "Another throw rolls a new origin and powers.")
        origin, quirk, powers, hit_die = had.origin, had.quirk, list(had.powers), had.hit_die
        ask("origin", "Rolled", "Origin", {origin: titled(origin)}, about_origin(had))
    else:
        origin, quirk, powers, hit_die = _rolled(questions, seed, throws)
    for index, power in enumerate(powers, 1):
        named = {power[0]: power_name(*power)}
        ask(f"power-{index}", f"Power {index}", "Powers", named, describe(power[0]))
    about = "A secret takes time to keep. In public you get +1 Charisma, and foes get +5% to hit."
    picks = {each: each.title() for each in IDENTITIES}
    identity = ask("identity", "Identity", "Identity", picks, about)
    sheet = Sheet("", origin, rated, hit_die, tuple(powers), quirk, identity == "public")
    hero = fighter_of(
        replace(sheet, experience=had.experience, training=had.training) if had else sheet
    )
    names = [power_name(*power) for power in powers]
    lines = [
        ("origin", origin),
        ("quirk", quirk),
        ("identity", identity),
        *zip(CHARACTERISTICS, rated, strict=True),
        ("hit die", hit_die),
        ("powers", ", ".join(names)),
    ]
    budget = f"{hero.hit_points} Hit Points, {hero.power_potential} Power Potential"
    return questions.form(f"{budget}; {listed(names) or 'no powers'}", (), file_lines(lines))


def _rolled(
    questions: Questions, seed: int, throws: Mapping[str, str]
) -> tuple[str, str, list[tuple[str, int]], int]:
    """An origin, a quirk, the powers that are kept and a hit die."""
    ask = questions.pick
    about = "A first hero is you, and so is never an alien or a nonpowered adventurer."
    first = KEPT not in throws and ask("first", "First hero", "Origin", _SELVES, about) == "yes"
    about = "Each throw rolls an origin, its powers and your hit die. A purist keeps the first."
    dice = Roller(seed, ask("throw", "The dice", "Origin", throws, about))
    origin = roll_origin(dice, first)
    quirk, powers, hit_die = roll_quirk(dice, origin), roll_powers(dice, origin), dice.die(6)
    about = about_origin(Sheet("", origin, (), hit_die, (), quirk))
    ask("origin", "Rolled", "Origin", {origin: titled(origin)}, about)
    if len(powers) > 1:
        picks = {str(n): power_name(*power) for n, power in enumerate(powers)}
        about = " ".join(f"{power_name(*power)}: {describe(power[0])}" for power in powers)
        del powers[int(ask("drop", "Drop one", "Powers", picks, about))]
    return origin, quirk, powers, hit_die


def form_values(sheet: Sheet) -> dict[str, str]:
    rated = dict(zip(CHARACTERISTICS, map(str, sheet.rated), strict=True))
    return rated | {
        "identity": IDENTITIES[sheet.public],
        f"{HAD}sheet": json.encode(sheet).decode(),
    }


def random_hero(dice: Roller) -> dict[str, str]:
    rated = {trait: str(sum(sorted(dice.dice(4, 6))[1:])) for trait in CHARACTERISTICS}
    return rated | {"first": "no"}


def random_foe(dice: Roller) -> dict[str, Any]:
    scores = {trait: 7 + dice.die(6) for trait in CHARACTERISTICS}
    powers = dice.shuffled(list(POWERS))[: dice.die(2)]
    return scores | {"hit-points": 8 + dice.die(6), "powers": powers}
