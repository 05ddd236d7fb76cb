"""The creator's form, and gumshoes and goons rolled at random."""

from collections.abc import Mapping
from typing import Any

from solo.dice.roller import Roller
from solo.engine.heroes import Form, Pick, Row
from solo.rulebooks.noir.sheet import BUDGETS, CARRIED, Sheet, breaches, spent
from solo.rulebooks.noir.traits import APPROACHES, ATTRIBUTES, DICE, EDGES, SKILLS, TRAITS
from solo.text import clean

EDGE_ROWS = ("edge-1", "edge-2")
NONE = "none"

_HELP = {
    "agility": "Gets you out of a fight.",
    "smarts": "Gets the Drop by a trick, and runs a test at the lab.",
    "spirit": "Clears your head when you are Shaken.",
    "strength": "The damage of a punch.",
    "vigor": "Sets Toughness, soaks wounds and keeps you awake.",
    "driving": "Tails a car, if it is no worse than your Stealth.",
    "fighting": "Lands a punch, and sets Parry.",
    "intimidation": "Tough talk.",
    "investigation": "Hits the books.",
    "lockpicking": "Opens what was locked.",
    "notice": "Spots clues, and the man behind the door.",
    "persuasion": "Sweet talk.",
    "shooting": "Fires a pistol, if you carry one.",
    "stealth": "Tails a subject.",
    "streetwise": "Does the legwork.",
    "taunt": "Needles, and talks people in circles.",
}


def form(values: Mapping[str, str]) -> Form:
    rows = [_trait_row(trait, values) for trait in TRAITS]
    dice = {row.key: DICE.get(row.value, 0) for row in rows}
    edges = (
        Pick(NONE, "None"),
        *(Pick(e, f"{e.capitalize()}: {does}") for e, does in EDGES.items()),
    )
    chosen = [values[key] if values.get(key) in EDGES else NONE for key in EDGE_ROWS]
    for count, (key, edge) in enumerate(zip(EDGE_ROWS, chosen, strict=True), 1):
        rows.append(
            Row(key, f"Edge {count}", edge, "Edges", edges, "Something you have going for you.")
        )
    partner = " ".join(clean(values.get("partner", "")).replace("<!--", "").split())
    about = "Counts as an Edge. Helps for nothing, where others must hire a legman."
    rows.append(Row("partner", "Partner", partner, "Edges", (), about))
    weapon = values["weapon"] if values.get("weapon") in CARRIED else "sap"
    about = "A sap adds a d4 to a punch. A pistol does 2d6, and gets you talked about."
    rows.append(Row("weapon", "Weapon", weapon, "Gear", tuple(Pick(w, w) for w in CARRIED), about))
    sheet = Sheet(dice, tuple(dict.fromkeys(e for e in chosen if e != NONE)), weapon, partner)
    lines = {trait: f"d{sides}" for trait, sides in dice.items() if sides}
    lines |= {"edges": ", ".join(sheet.edges), "partner": partner, "weapon": weapon}
    return Form(
        tuple(rows),
        ", ".join(f"{used} of {BUDGETS[key]} {key}" for key, used in spent(sheet).items()),
        tuple(f"This hero has spent {breach}." for breach in breaches(sheet)),
        "".join(f"{key}: {value}\n" for key, value in lines.items() if value),
    )


def _trait_row(trait: str, values: Mapping[str, str]) -> Row:
    skill, about = trait in SKILLS, _HELP[trait]
    picks = (*[Pick(NONE, "unskilled")] * skill, *(Pick(die, die) for die in DICE))
    usual = "d4" if skill else "d6"
    value = next((pick.value for pick in picks if pick.value == values.get(trait)), usual)
    if skill:
        about += f" Costs double above your {SKILLS[trait].capitalize()}."
    return Row(trait, trait.capitalize(), value, "Skills" if skill else "Attributes", picks, about)


def random_hero(dice: Roller) -> dict[str, str]:
    sheet = Sheet(dict.fromkeys(ATTRIBUTES, 4) | dict.fromkeys(SKILLS, 0))
    for traits in (ATTRIBUTES, tuple(SKILLS)):
        for trait in dice.shuffled(traits * 3):
            before = sheet.dice[trait]
            sheet.dice[trait] = max(4, before + 2)
            if breaches(sheet):
                sheet.dice[trait] = before
    values = {trait: f"d{sides}" if sides else NONE for trait, sides in sheet.dice.items()}
    values |= dict(zip(EDGE_ROWS, dice.shuffled(list(EDGES)), strict=False))
    return values | {"weapon": "pistol" if sheet.dice["shooting"] > 4 else "sap"}


def random_foe(dice: Roller) -> dict[str, Any]:
    traits = ("smarts", "spirit", "strength", "vigor", "fighting", "alertness")
    foe: dict[str, Any] = {trait: dice.pick(("d4", "d6", "d6", "d8")) for trait in traits}
    weapon = dice.pick(("fists", "fists", "sap"))
    return foe | {"weapon": weapon, "soft-spot": dice.pick(list(APPROACHES))}
