"""Traits, Edges, weapons and injuries, and the dice that they add up to."""

from collections.abc import Sequence

from solo.dice.roller import Roller
from solo.rulebooks.noir.dice import Damage, Pool

DICE = {f"d{sides}": sides for sides in (4, 6, 8, 10, 12)}
UNSKILLED = Pool(4, -2)
ATTRIBUTES = ("agility", "smarts", "spirit", "strength", "vigor")
# Each skill, and the attribute up to which it is cheap.
SKILLS = {
    "driving": "agility", "fighting": "agility", "intimidation": "spirit",
    "investigation": "smarts", "lockpicking": "agility", "notice": "smarts",
    "persuasion": "spirit", "shooting": "agility", "stealth": "agility", "streetwise": "smarts",
    "taunt": "smarts",
}  # fmt: skip
TRAITS = (*ATTRIBUTES, *SKILLS)
# Each way of talking, and what resists it.
APPROACHES = {"intimidation": "spirit", "persuasion": "spirit", "taunt": "smarts"}

EDGES = {
    "bloodhound": "+2 Notice",
    "bookworm": "+2 Investigation",
    "comfortable": "$50 to start, not $20",
    "hard-boiled": "+1 Toughness",
    "lucky": "a fourth Benny",
    "quick": "redraws a card of 5 or under",
    "well-known": "+2 Streetwise",
}
EDGE_FOR = {"notice": "bloodhound", "investigation": "bookworm", "streetwise": "well-known"}

# What each adds to the Strength die. A pistol is fired instead.
WEAPONS = {"fists": (), "sap": (4,), "wrench": (6,), "pistol": (4,)}
PISTOL = Damage((6, 6))

_GUTS = ("ribs", "ribs", "belly", "belly", "back", "back")
_HEAD = ("face", "face", "eye", "eye", "skull", "skull")
DIE_DROPS = {"ribs": "agility", "belly": "vigor", "back": "strength", "skull": "smarts"}
HINDERS = {
    "groin": ("spirit",),
    "arm": ("fighting", "lockpicking"),
    "leg": ("agility", "stealth"),
    "face": ("persuasion",),
    "eye": ("notice", "shooting"),
}
MOST_WOUNDS = 3


def roll_injury(dice: Roller) -> str:
    total = sum(dice.dice(2, 6))
    if 5 <= total <= 9 or total >= 11:
        return dice.pick(_GUTS if total <= 9 else _HEAD)
    return {2: "groin", 10: "leg"}.get(total, "arm")


def injury_text(injury: str) -> str:
    if injury in DIE_DROPS:
        return f"{injury} ({DIE_DROPS[injury].capitalize()} down a die)"
    return f"{injury} (-1 {' and '.join(map(str.capitalize, HINDERS[injury]))})"


def pool_of(sides: int, trait: str, injuries: Sequence[str], wild: bool = True) -> Pool:
    """A trait with its wounds and injuries. There is one injury to a wound."""
    modifier = 0 if sides else UNSKILLED.modifier
    for injury in injuries:
        sides -= 2 if DIE_DROPS.get(injury) == trait else 0
        modifier -= 1 + (trait in HINDERS.get(injury, ()))
    return Pool(max(UNSKILLED.sides, sides), modifier, wild)


def resistance(sides: int) -> int:
    """Parry from a Fighting die, or Toughness from a Vigor die."""
    return 2 + sides // 2
