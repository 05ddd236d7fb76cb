"""The creator's form, and gumshoes and goons rolled at random."""

from collections.abc import Mapping
from typing import Any

from solo.dice.roller import Roller
from solo.engine.api import Form
from solo.rulebooks.forms import Questions, file_lines
from solo.rulebooks.noir.sheet import BUDGETS, CARRIED, Sheet, breaches, spent
from solo.rulebooks.noir.traits import APPROACHES, ATTRIBUTES, DICE, EDGES, SKILLS, TRAITS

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


def form(values: Mapping[str, str], seed: int) -> Form:
    ask = Questions(values)
    dice = {trait: _ask_die(ask, trait) for trait in TRAITS}
    edges = {NONE: "None"} | {edge: f"{edge.capitalize()}: {does}" for edge, does in EDGES.items()}
    about = "Something you have going for you."
    rows = [n for n in range(1, len(EDGES) + 1) if n <= len(EDGE_ROWS) or ask.has(f"edge-{n}")]
    chosen = [ask.pick(f"edge-{n}", f"Edge {n}", "Edges", edges, about) for n in rows]
    about = "Counts as an Edge. Helps for nothing, where others must hire a legman."
    partner = ask.text("partner", "Partner", "Edges", about)
    about = "A sap adds a d4 to a punch. A pistol does 2d6, and gets you talked about."
    weapon = ask.pick("weapon", "Weapon", "Gear", {each: each for each in CARRIED}, about, "sap")
    sheet = Sheet(dice, tuple(dict.fromkeys(e for e in chosen if e != NONE)), weapon, partner)
    lines = {trait: f"d{sides}" for trait, sides in dice.items() if sides}
    lines |= {"edges": ", ".join(sheet.edges), "partner": partner, "weapon": weapon}
    return ask.form(
        ", ".join(f"{used} of {BUDGETS[key]} {key}" for key, used in spent(sheet).items()),
        [f"This hero has spent {breach}." for breach in breaches(sheet)],
        file_lines(lines.items()),
    )


def form_values(sheet: Sheet) -> dict[str, str]:
    values = {trait: f"d{sides}" if sides else NONE for trait, sides in sheet.dice.items()}
    values |= {f"edge-{n}": edge for n, edge in enumerate(sheet.edges, 1)}
    return values | {"partner": sheet.partner, "weapon": sheet.weapon}


def _ask_die(ask: Questions, trait: str) -> int:
    group, picks, about, usual = "Attributes", {die: die for die in DICE}, _HELP[trait], "d6"
    if trait in SKILLS:
        group, picks, usual = "Skills", {NONE: "unskilled"} | picks, "d4"
        about += f" Costs double above your {SKILLS[trait].capitalize()}."
    return DICE.get(ask.pick(trait, trait.capitalize(), group, picks, about, usual), 0)


def random_hero(dice: Roller) -> dict[str, str]:
    sheet = Sheet(dict.fromkeys(ATTRIBUTES, 4) | dict.fromkeys(SKILLS, 0))
    for traits in (ATTRIBUTES, tuple(SKILLS)):
        for trait in dice.shuffled(traits * 3):
            before = sheet.dice[trait]
            sheet.dice[trait] = max(4, before + 2)
            if breaches(sheet):
                sheet.dice[trait] = before
    edges = tuple(dice.shuffled(list(EDGES))[: len(EDGE_ROWS)])
    return form_values(Sheet(sheet.dice, edges, "pistol" if sheet.dice["shooting"] > 4 else "sap"))


def random_foe(dice: Roller) -> dict[str, Any]:
    traits = ("smarts", "spirit", "strength", "vigor", "fighting", "alertness")
    foe: dict[str, Any] = {trait: dice.pick(("d4", "d6", "d6", "d8")) for trait in traits}
    weapon = dice.pick(("fists", "fists", "sap"))
    return foe | {"weapon": weapon, "soft-spot": dice.pick(list(APPROACHES))}
