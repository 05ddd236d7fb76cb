"""Dice as people write them: 2d6, d66, d%, 2d6+1d4-1."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

from solo.dice.roller import Roller
from solo.problems import SoloError

MOST_DICE = 100
MOST_SIDES = 100_000
MOST_SIDES_TOGETHER = 10_000
MOST_MODIFIER = 1_000_000
LONGEST = 200

_TERM = r"(?:[0-9]*+d(?:666?flat|[0-9]++|%)|[0-9]++)"
_DICE = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*+")
_PARTS = re.compile(r"([+-]?)(?:([0-9]*)d([0-9]+|%)(flat)?|([0-9]+))")
_DIGIT_DICE = {66: 2, 666: 3}


class Rolled(NamedTuple):
    total: int
    faces: tuple[int, ...]


class Term(NamedTuple):
    sign: int
    number: int
    sides: int
    # How many six-sided dice are read as digits: 2 for d66, 0 for an ordinary die.
    digits: int = 0

    def __str__(self) -> str:
        flat = " flat" if self.sides in _DIGIT_DICE and not self.digits else ""
        return f"{self.number if self.number > 1 else ''}d{self.sides}{flat}"


class Dice(NamedTuple):
    terms: tuple[Term, ...]
    modifier: int = 0

    def __str__(self) -> str:
        said = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return said.removeprefix("+") + (f"{self.modifier:+}" if self.modifier else "")

    def roll(self, roller: Roller) -> Rolled:
        total = self.modifier
        faces: list[int] = []
        for sign, number, sides, digits in self.terms:
            for _ in range(number):
                thrown = roller.dice(digits, 6) if digits else [roller.die(sides)]
                total += sign * (_as_digits(thrown) if digits else thrown[0])
                faces += thrown
        return Rolled(total, tuple(faces))

    def ways(self) -> dict[int, int]:
        """How many ways each possible total can fall, lowest total first."""
        return dict(_ways(self))

    def odds(self) -> dict[int, Fraction]:
        ways = self.ways()
        outcomes = sum(ways.values())
        return {total: Fraction(count, outcomes) for total, count in ways.items()}


def looks_like_dice(text: str) -> bool:
    packed = _packed(text)
    return "d" in packed and _DICE.fullmatch(packed) is not None


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    shown = " ".join(text.split())
    shown = f'"{shown[:30]}…"' if len(shown) > 30 else f'"{shown}"'
    if not looks_like_dice(text):
        raise SoloError(f"{shown} is not a dice roll. Write one like 2d6, d66, d100 or 1d4+1.")
    too_big = SoloError(
        f"{shown} is too much to roll. The limits are {MOST_DICE} dice with "
        f"{MOST_SIDES_TOGETHER:,} sides between them, or one die of {MOST_SIDES:,} sides, "
        f"plus or minus {MOST_MODIFIER:,}."
    )
    packed = _packed(text)
    if len(packed) > LONGEST:
        raise too_big
    terms, modifier = [], 0
    for mark, number, faces, flat, constant in _PARTS.findall(packed):
        sign = -1 if mark == "-" else 1
        if constant:
            modifier += sign * int(constant)
            continue
        sides = 100 if faces in ("%", "00") else int(faces)
        terms.append(Term(sign, int(number or 1), sides, 0 if flat else _DIGIT_DICE.get(sides, 0)))
    if any(not term.number or not term.sides for term in terms):
        raise SoloError(f"{shown} rolls nothing. It takes at least one die with at least one side.")
    count = sum(term.number for term in terms)
    most_sides = MOST_SIDES if count == 1 else MOST_SIDES_TOGETHER
    if (
        count > MOST_DICE
        or sum(term.number * term.sides for term in terms) > most_sides
        or abs(modifier) > MOST_MODIFIER
    ):
        raise too_big
    return Dice(tuple(terms), modifier)


def even_die(low: int, high: int) -> Dice:
    """One die on which every number from `low` to `high` is as likely as the next."""
    return Dice((Term(1, 1, high - low + 1),), low - 1)


def _packed(text: str) -> str:
    # A space between digits stays, so that "2d6 3" is not taken for 2d63.
    spaced = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)


def _as_digits(faces: list[int] | tuple[int, ...]) -> int:
    return int("".join(map(str, faces)))


@lru_cache(maxsize=64)
def _ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    lowest, counts = dice.modifier, [1]
    for sign, number, sides, digits in dice.terms:
        # d66 is a d6 that steps in tens plus a d6 that steps in ones.
        steps = [10**place for place in range(digits)] or [1]
        faces = 6 if digits else sides
        for _, step in product(range(number), steps):
            lowest += step if sign > 0 else -step * faces
            counts = _with_die(counts, faces, step)
    return tuple((lowest + offset, count) for offset, count in enumerate(counts) if count)


def _with_die(counts: list[int], faces: int, step: int) -> list[int]:
    """The counts after one more die: a sliding sum over `faces` entries, `step` apart."""
    grown = counts + [0] * ((faces - 1) * step)
    for start in range(step):
        sums = list(accumulate(grown[start::step]))
        grown[start::step] = [a - b for a, b in zip(sums, [0] * faces + sums, strict=False)]
    return grown
