"""The powers, the lists that they are rolled on, and the attack matrix.

The source prints one column of the matrix in part. All other figures here are house rules.
"""

from collections.abc import Iterable
from typing import NamedTuple

CHARACTERISTICS = ("strength", "intelligence", "constitution", "dexterity", "charisma")
HEIGHTENED = {f"heightened {trait}": trait for trait in CHARACTERISTICS}
FISTS = "hand to hand"
DEFENSES_COUNTED = 5


class Attack(NamedTuple):
    """`base` stands in for each defense that the defender lacks. `cost` is in Power Points."""

    base: int
    die: int
    cost: int
    ranged: bool = True


class Power(NamedTuple):
    """`defense` is its row of the matrix, in the order of ATTACKS. `helps` is for checks."""

    defense: tuple[int, ...]
    helps: str
    about: str = ""


ATTACKS = {
    FISTS: Attack(15, 6, 0, ranged=False),
    "martial arts": Attack(17, 8, 4, ranged=False),
    "power weapon": Attack(18, 8, 6),
    "energy blast": Attack(15, 12, 8),
    "mind bolt": Attack(17, 8, 6),
    "hex": Attack(14, 12, 7),
}

POWERS = {
    "martial arts": Power((8, 9, 15, 14, 17, 14), "dexterity"),
    "power weapon": Power((11, 13, 10, 13, 17, 14), "strength"),
    "energy blast": Power((13, 15, 14, 9, 17, 12), "strength"),
    "mind bolt": Power((14, 15, 17, 15, 5, 10), "charisma"),
    "hex": Power((14, 16, 16, 12, 10, 5), "charisma"),
    "heightened defense": Power((8, 11, 13, 10, 15, 12), "dexterity"),
    "adaptation": Power((14, 16, 18, 5, 12, 9), "constitution"),
    "armor": Power((3, 7, 6, 9, 17, 14), "constitution"),
    "force field": Power((6, 8, 6, 4, 14, 10), "constitution"),
    "flight": Power((7, 9, 15, 13, 17, 14), "dexterity", "Moves 6 more, and always gets clear."),
    "speed": Power((8, 11, 11, 10, 15, 12), "dexterity", "Moves double, and always gets clear."),
    "invisibility": Power((8, 11, 9, 8, 15, 12), "dexterity"),
    "super senses": Power((12, 13, 15, 13, 16, 12), "intelligence", "+4 to notice things."),
    "telepathy": Power((11, 12, 15, 13, 7, 12), "charisma"),
    "astral projection": Power((14, 16, 17, 14, 9, 7), "intelligence"),
    "regeneration": Power((14, 16, 17, 14, 17, 12), "constitution", "Heals 1 a turn."),
    "animal companion": Power((11, 13, 16, 14, 16, 13), "intelligence", "+10% to hit."),
}

# What using each power looks like: on a check and, for an attack, on a foe.
DEEDS = {
    "martial arts": "move as you were taught",
    "power weapon": "put your weapon to work",
    "energy blast": "let the sparks fly",
    "mind bolt": "give their minds a push",
    "hex": "mutter a charm",
    "heightened defense": "trust your reflexes",
    "adaptation": "let your body adjust",
    "armor": "let the plating take it",
    "force field": "throw up a shield",
    "flight": "take to the air",
    "speed": "do it in a blur",
    "invisibility": "fade from sight",
    "super senses": "strain every sense",
    "telepathy": "listen to their thoughts",
    "astral projection": "step out of your body",
    "regeneration": "let it hurt, and heal",
    "animal companion": "whistle for your friend",
}
STRIKES = {
    "martial arts": "Chop and kick at {}",
    "power weapon": "Fire your weapon at {}",
    "energy blast": "Blast {}",
    "mind bolt": "Strike at the mind of {}",
    "hex": "Curse {}",
}

_HEIGHTENED = tuple(HEIGHTENED)
_TRAINED = (*_HEIGHTENED, "martial arts", "heightened defense")
LISTS = {
    "A": ("power weapon", "energy blast", "armor", "force field", "flight", "adaptation",
          "invisibility", "super senses"),
    "B": (*_TRAINED, "power weapon", "armor", "animal companion"),
    "C": ("energy blast", "mind bolt", "flight", "speed", "adaptation", "regeneration",
          "super senses", "telepathy", "heightened strength", "heightened constitution"),
    "D": ("hex", "mind bolt", "astral projection", "force field", "flight", "invisibility",
          "telepathy", "animal companion"),
    "E": ("hex", "power weapon", "astral projection", "armor", "regeneration", "invisibility",
          "speed", "heightened strength"),
    "F": (*POWERS, *_HEIGHTENED),
    "G": _TRAINED,
}  # fmt: skip


def titled(name: str) -> str:
    return name.title().replace(" To ", " to ")


def defenses(attack: str, powers: Iterable[str]) -> list[int]:
    """The five numbers that add up to the chance to hit. The defender picks the lowest."""
    column = list(ATTACKS).index(attack)
    own = sorted(POWERS[power].defense[column] for power in powers)
    return (own + [ATTACKS[attack].base] * DEFENSES_COUNTED)[:DEFENSES_COUNTED]


def describe(power: str) -> str:
    if power in HEIGHTENED:
        return f"Adds 2d10 to {HEIGHTENED[power].title()}."
    attack, entry = ATTACKS.get(power), POWERS[power]
    lead = f"Attacks for d{attack.die} at {attack.cost} PP." if attack else entry.about
    return f"{lead} Defends, and helps {entry.helps.title()} rolls.".strip()
