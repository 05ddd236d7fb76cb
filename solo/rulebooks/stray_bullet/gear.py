"""Guns, bursts, armor and walls."""

from typing import NamedTuple

from solo.rulebooks.stray_bullet.codes import Code
from solo.rulebooks.stray_bullet.traits import GRADE

MOST_RANGES = 3


class Gun(NamedTuple):
    """`round` is its damage before the 2D that every ranged weapon adds. `cost` is in points."""

    round: Code
    magazine: int
    range: int
    cost: int
    skill: str = "pistol"
    automatic: bool = False
    piercing: bool = False

    @property
    def damage(self) -> Code:
        return self.round.plus(Code(2))

    def handicap(self, meters: int) -> int | None:
        """What the distance takes off a shot, or None if the gun cannot reach."""
        bands = max(0, meters - 1) // self.range
        return bands * GRADE if bands < MOST_RANGES else None


GUNS = {
    "Beretta": Gun(Code(1, 1), 16, 50, 0),
    "Five-seveN": Gun(Code(1), 20, 50, 0, piercing=True),
    "Mk23": Gun(Code(1, 2), 12, 50, 1),
    "MP5K": Gun(Code(1, 1), 30, 100, 2, automatic=True),
    "Uzi": Gun(Code(1, 1), 30, 100, 2, automatic=True),
    "Ingram M10": Gun(Code(1, 2), 30, 100, 3, automatic=True),
    "P90": Gun(Code(1), 50, 100, 3, automatic=True, piercing=True),
    "M16A2": Gun(Code(2), 30, 200, 4, "rifle", automatic=True),
    "AKM": Gun(Code(2, 1), 30, 200, 5, "rifle", automatic=True),
    "SPAS-12": Gun(Code(2, 2), 8, 25, 3, "rifle"),
    "PSG-1": Gun(Code(2, 1), 3, 300, 3, "rifle"),
    "Barrett": Gun(Code(4), 11, 300, 7, "rifle", piercing=True),
}


class Burst(NamedTuple):
    """It fires `bullets`, divided by `share` and rounded up, and adds `aid` to the attack."""

    bullets: Code
    share: int
    aid: int

    def fired(self, rolled: int, loaded: int) -> int:
        return min(loaded, -(-rolled // self.share))


BURSTS = {
    "single": Burst(Code(0, 1), 1, 0),
    "short": Burst(Code(1), 2, 1),
    "normal": Burst(Code(1, 2), 1, 2),
    "long": Burst(Code(2, 1), 1, 3),
}

# In order of cost, from no points up.
ARMOR = {
    "none": Code(),
    "leather": Code(0, 1),
    "class I": Code(0, 2),
    "class II": Code(1),
    "class III": Code(1, 2),
    "class IV": Code(2),
}
BULKY = "class IV"

MELEE = {"fists": Code(1), "club": Code(1, 2), "knife": Code(2)}


class Wall(NamedTuple):
    """A stray bullet finds something on the far side on a die of `danger` or less."""

    armor: Code
    danger: int

    def danger_from(self, gun: Gun) -> int:
        return self.danger + (gun.piercing or gun.skill == "rifle")


WALLS = {"wallboard": Wall(Code(0, 1), 2), "plaster": Wall(Code(1), 1), "brick": Wall(Code(3), 0)}


def hits(margin: int, fired: int) -> int:
    """One bullet for beating the dodge, and another for each further grade."""
    return min(fired, 1 + (margin - 1) // GRADE) if margin > 0 else 0
