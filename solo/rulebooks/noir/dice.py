"""Dice that ace, wild dice and raises, with their exact odds."""

from functools import cache
from typing import NamedTuple

from solo.dice.roller import Roller

TARGET = RAISE = 4
WILD_DIE = 6
# No sum over a die's totals needs to go further: what lies beyond is under one in ten million.
_TOTALS = range(1, 85)


class Pool(NamedTuple):
    """A trait die, with a wild die beside it for a Wild Card."""

    sides: int
    modifier: int = 0
    wild: bool = True

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides, WILD_DIE) if self.wild else (self.sides,)

    def plus(self, more: int) -> "Pool":
        return Pool(self.sides, self.modifier + more, self.wild)

    def showing(self, faces: tuple[int, ...]) -> "Rolled":
        return Rolled(faces, max(faces) + self.modifier)

    def __str__(self) -> str:
        return f"d{self.sides}{self.modifier:+}" if self.modifier else f"d{self.sides}"


class Damage(NamedTuple):
    """Dice that are added up."""

    dice: tuple[int, ...]
    modifier: int = 0

    def showing(self, faces: tuple[int, ...]) -> "Rolled":
        return Rolled(faces, sum(faces) + self.modifier)

    def raised(self) -> "Damage":
        return Damage((*self.dice, 6), self.modifier)


class Rolled(NamedTuple):
    """`faces` has each die's sum, aces included."""

    faces: tuple[int, ...]
    total: int

    @property
    def critical(self) -> bool:
        return self.faces == (1, 1)


def ace(dice: Roller, sides: int) -> int:
    return sum(dice.aced(sides))


def throw(dice: Roller, pool: Pool) -> Rolled:
    return pool.showing(tuple(ace(dice, sides) for sides in pool.dice))


def throw_damage(dice: Roller, damage: Damage) -> Rolled:
    return damage.showing(tuple(ace(dice, sides) for sides in damage.dice))


def successes(total: int, need: int = TARGET, opposing: int | None = None) -> int:
    """One for the success and one for each raise. A defender wins ties, and sets the raises."""
    if total < need or (opposing is not None and total <= opposing):
        return 0
    return 1 + (total - (need if opposing is None else opposing)) // RAISE


def _reaches(sides: int, total: int) -> float:
    aces, rest = divmod(max(0, total - 1), sides)
    return (sides - rest) / float(sides ** (aces + 1))


@cache
def chance(pool: Pool, need: int = TARGET) -> float:
    need -= pool.modifier
    wild = _reaches(WILD_DIE, need) if pool.wild else 0
    return 1 - (1 - _reaches(pool.sides, need)) * (1 - wild)


@cache
def opposed_chance(pool: Pool, other: Pool, need: int = TARGET) -> float:
    totals = (face + other.modifier for face in _TOTALS)
    return sum(
        (chance(other, total) - chance(other, total + 1)) * chance(pool, max(need, total + 1))
        for total in totals
    )


@cache
def helped_chance(pool: Pool, other: Pool, helper: Pool) -> float:
    """An opposed roll, with +1 for each success and raise of a helper's."""
    odds, fewer = 0.0, 1.0
    for count in range(len(_TOTALS) // RAISE):
        more = chance(helper, TARGET + RAISE * count)
        odds += (fewer - more) * opposed_chance(pool.plus(count), other)
        fewer = more
    return odds


@cache
def damage_chance(damage: Damage, need: int) -> float:
    need -= damage.modifier
    if need <= 0 or not damage.dice:
        return float(need <= 0)
    sides, rest = damage.dice[0], Damage(damage.dice[1:])
    return _reaches(sides, need) + sum(
        (_reaches(sides, face) - _reaches(sides, face + 1)) * damage_chance(rest, need - face)
        for face in range(1, need)
    )


def blow_chance(pool: Pool, need: int, damage: Damage, toughness: int) -> float:
    """That an attack hits and does at least `toughness`. A raise adds a d6."""
    hit, raised = chance(pool, need), chance(pool, need + RAISE)
    plain, hard = damage_chance(damage, toughness), damage_chance(damage.raised(), toughness)
    return (hit - raised) * plain + raised * hard
