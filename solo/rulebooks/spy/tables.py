"""The numbers: chances, quality ratings, wounds, skills and gear."""

from msgspec import Struct

# An Ease Factor or a bid of one half is kept as 0, the step below 1.
HALF, PLAIN_EASE, TOP_BID, TOP_EASE = 0, 5, 7, 10
TOP_PRIMARY = 30

FAILURE, ACCEPTABLE, GOOD, VERY_GOOD, EXCELLENT = range(5)
QUALITIES = ("Failure", "Acceptable", "Good", "Very Good", "Excellent")

CLOSE, EXTREME = 0, 4
RANGES = ("close", "medium", "long", "distant", "extreme")

UNHURT, STUN, LIGHT, MEDIUM, HEAVY, INCAPACITATED = range(6)
WOUNDS = ("unhurt", "stunned", "light wound", "medium wound", "heavy wound", "incapacitated")

# By Damage Class, the wound from an Acceptable, Good, Very Good and Excellent hit.
WOUND_CHART = {
    "A": (STUN, STUN, LIGHT, MEDIUM),
    "B": (STUN, LIGHT, LIGHT, MEDIUM),
    "C": (STUN, LIGHT, MEDIUM, HEAVY),
    "E": (LIGHT, LIGHT, MEDIUM, HEAVY),
    "F": (LIGHT, MEDIUM, MEDIUM, HEAVY),
    "H": (MEDIUM, MEDIUM, HEAVY, INCAPACITATED),
}

ATTRIBUTES = ("strength", "dexterity", "willpower", "perception", "intelligence")
# Each skill's level is added to the average of these attributes.
SKILLS = {
    "charisma": ("willpower",),
    "disguise": ("intelligence",),
    "driving": ("perception", "dexterity"),
    "electronics": ("intelligence",),
    "evasion": ("strength", "dexterity"),
    "fire-combat": ("perception", "dexterity"),
    "first-aid": ("intelligence",),
    "gambling": ("perception",),
    "hand-to-hand": ("strength",),
    "interrogation": ("willpower",),
    "lockpicking": ("dexterity",),
    "sixth-sense": ("perception", "intelligence"),
    "stealth": ("willpower",),
}
NAMES = {t: t.replace("-", " ").title().replace(" To ", " to ") for t in (*SKILLS, *ATTRIBUTES)}

# The skills that each Field of Experience eases, and that each weakness makes harder.
FIELDS = {
    "connoisseur": ("charisma", "gambling"),
    "cryptography": ("electronics", "intelligence"),
    "mechanics": ("driving", "lockpicking"),
    "medicine": ("first-aid", "interrogation"),
    "photography": ("sixth-sense", "perception"),
    "theater": ("disguise", "stealth"),
}
WEAKNESSES = {
    "drink": ("lockpicking", "dexterity", "sixth-sense"),
    "high-stakes": ("gambling", "willpower", "stealth"),
    "soft-heart": ("interrogation", "willpower", "fire-combat"),
    "vanity": ("disguise", "stealth", "evasion"),
}
ARTS = {
    "brawling": "no special training",
    "boxing": "blows at you are at -1 EF",
    "judo": "going second, you hit one wound harder",
    "karate": "going first, you hit one wound harder",
}


class Vehicle(Struct, frozen=True):
    """A sturdy one takes a step off the wound from a crash."""

    modifier: int
    redline: int
    sturdy: bool = False


class Gun(Struct, frozen=True):
    damage: str
    modifier: int


ON_FOOT = Vehicle(0, 3)
VEHICLES = {
    "sedan": Vehicle(0, 3, sturdy=True),
    "sports car": Vehicle(1, 2),
    "motorcycle": Vehicle(2, 3),
    "truck": Vehicle(-1, 4, sturdy=True),
}
GUNS = {"service pistol": Gun("F", 0), "target pistol": Gun("E", 1), "magnum": Gun("H", -1)}


def chance(primary: int, ease: int) -> int:
    primary = min(TOP_PRIMARY, primary)
    return primary * min(TOP_EASE, ease) if ease > HALF else primary // 2


def quality(needed: int, face: int) -> int:
    if face == 100 or face > needed:
        return FAILURE
    tenth = -(-needed // 10)
    return ACCEPTABLE + sum(face <= tenth * times for times in (1, 2, 5))


def ease_text(ease: int) -> str:
    return str(min(TOP_EASE, ease)) if ease > HALF else "1/2"


def wound_penalty(wound: int) -> int:
    return max(0, min(HEAVY, wound) - STUN)


def worsened(old: int, new: int) -> int:
    """A new wound counts for what it is, and for at least one step more than the old."""
    return min(INCAPACITATED, max(old + 1, new))


def crash_wound(bid: int, vehicle: Vehicle) -> int:
    return max(STUN, (MEDIUM if bid <= 1 else LIGHT if bid <= 3 else STUN) - vehicle.sturdy)


def fist_damage(strength: int) -> str:
    return "A" if strength < 9 else "B" if strength < 13 else "C"
