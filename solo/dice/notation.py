"""Dice as people write them: 2d6, d66, d%, 4d6kh3, 4dF, d6!, 2d6+1d4-1."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solo.dice.roller import Roller
from solo.dice.ways import Ways, exploding, kept, summed, with_die
from solo.problems import SoloError

MOST_DICE = 100
MOST_SIDES = 100_000
MOST_SIDES_TOGETHER = 10_000
MOST_MODIFIER = 1_000_000
# The odds of dice that are kept, dropped or exploded take far longer to count.
MOST_UNEVEN_DICE = 20
MOST_UNEVEN_SIDES = 400
MOST_EXPLOSIONS = 9
LONGEST = 200
EXAMPLES = "2d6, 1d4+1, d66, d6!, 4d6kh3 or 4dF"

_TERM = (
    r"([0-9]*+)d(666?flat|[0-9]++|%|f)(?:(!!?|x(?![0-9]))|([kd])([hl]?)([0-9]*+))?"
    r"(?:[*x]([0-9]++))?|([0-9]++)"
)
_DICE = re.compile(rf"[+-]?(?:{_TERM})(?:[+-](?:{_TERM}))*")
_PARTS = re.compile(rf"([+-]?)(?:{_TERM})")
_IN_WORDS = re.compile(
    r",?\(?(?:(keep|take)|drop)(?:the)?(?:(high(?:est|er)?|best|better)|low(?:est|er)?|wors[te])([0-9]*)\)?"
)
_EDGE = re.compile(r"(?<![0-9])[12]?d([0-9]+)([-+][0-9]+)?\(?(?:with)?(dis)?adv(?:antage)?\)?")
_SIGNS = str.maketrans("−–×", "--*")
_DIGIT_DICE = {66: 2, 666: 3}


class Rolled(NamedTuple):
    total: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()


class Term(NamedTuple):
    # What the dice are multiplied by: -1 takes them away.
    factor: int
    number: int
    sides: int
    # How many six-sided dice are read as digits: 2 for d66, 0 for an ordinary die.
    digits: int = 0
    fudge: bool = False
    explodes: bool = False
    # How many of the highest dice count, or of the lowest if it is negative. 0 is all of them.
    keep: int = 0

    def __str__(self) -> str:
        said = f"{self.number if self.number > 1 else ''}d{'F' if self.fudge else self.sides}"
        if self.sides in _DIGIT_DICE and not self.digits:
            said += " flat"
        if self.explodes:
            said += "!"
        if self.keep:
            said += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return said if abs(self.factor) == 1 else f"{said}*{abs(self.factor)}"

    @property
    def uneven(self) -> bool:
        return self.explodes or bool(self.keep)

    def throw(self, roller: Roller) -> tuple[int, list[int]]:
        """What one of its dice is worth, and the faces that showed."""
        if self.digits:
            faces = roller.dice(self.digits, 6)
            return int("".join(map(str, faces))), faces
        faces = [roller.die(self.sides) - (2 if self.fudge else 0)]
        while self.explodes and faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(roller.die(self.sides))
        return sum(faces), faces

    def values(self) -> list[int]:
        """What one die can be worth before it explodes, lowest first."""
        if self.digits:
            return [int("".join(faces)) for faces in product("123456", repeat=self.digits)]
        return [-1, 0, 1] if self.fudge else list(range(1, self.sides + 1))


class Dice(NamedTuple):
    terms: tuple[Term, ...]
    modifier: int = 0

    def __str__(self) -> str:
        said = "".join(f"{'+' if term.factor > 0 else '-'}{term}" for term in self.terms)
        return said.removeprefix("+") + (f"{self.modifier:+}" if self.modifier else "")

    def roll(self, roller: Roller) -> Rolled:
        total = self.modifier
        faces: list[int] = []
        dropped: list[int] = []
        for term in self.terms:
            thrown = [term.throw(roller) for _ in range(term.number)]
            ranked = sorted((value for value, _ in thrown), reverse=term.keep > 0)
            counted = abs(term.keep) or term.number
            total += term.factor * sum(ranked[:counted])
            faces += (face for _, shown in thrown for face in shown)
            dropped += ranked[counted:]
        return Rolled(total, tuple(faces), tuple(dropped))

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
    if not looks_like_dice(text):
        raise not_dice(text)
    shown = _quoted(text)
    too_big = SoloError(
        f"{shown} is too much to roll. The limits are {MOST_DICE} dice with "
        f"{MOST_SIDES_TOGETHER:,} sides between them, or one die of {MOST_SIDES:,} sides, "
        f"plus or minus {MOST_MODIFIER:,}."
    )
    packed = _packed(text)
    if len(packed) > LONGEST:
        raise too_big
    parts = _PARTS.findall(packed)
    modifier = sum(int(part[0] + part[-1]) for part in parts if part[-1])
    terms = [_term(shown, *part[:-1]) for part in parts if not part[-1]]
    count = sum(term.number for term in terms)
    if (
        count > MOST_DICE
        or (count > 1 and sum(term.number * term.sides for term in terms) > MOST_SIDES_TOGETHER)
        or _reach(terms) > MOST_SIDES
        or abs(modifier) > MOST_MODIFIER
    ):
        raise too_big
    uneven = [term for term in terms if term.uneven]
    if sum(term.number for term in uneven) > MOST_UNEVEN_DICE or _reach(uneven) > MOST_UNEVEN_SIDES:
        raise SoloError(
            f"{shown} is too much to roll. The limit for keeping, dropping or exploding is "
            f"{MOST_UNEVEN_DICE} dice with {MOST_UNEVEN_SIDES} sides between them."
        )
    return Dice(tuple(terms), modifier)


def not_dice(text: str) -> SoloError:
    return SoloError(
        f"{_quoted(text)} is not a dice roll that the game knows. Write one like {EXAMPLES}."
    )


def even_die(low: int, high: int) -> Dice:
    """One die on which every number from `low` to `high` is as likely as the next."""
    return Dice((Term(1, 1, high - low + 1),), low - 1)


def _quoted(text: str) -> str:
    shown = " ".join(text.split())
    return f'"{shown[:30]}…"' if len(shown) > 30 else f'"{shown}"'


def _packed(text: str) -> str:
    # A space between digits stays, so that "2d6 3" is not taken for 2d63.
    spaced = " ".join(text.lower().translate(_SIGNS).split())
    packed = _EDGE.sub(
        lambda m: f"2d{m[1]}k{'l' if m[3] else 'h'}{m[2] or ''}",
        re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced),
    )
    return _IN_WORDS.sub(lambda m: f"{'k' if m[1] else 'd'}{'h' if m[2] else 'l'}{m[3]}", packed)


def _term(
    shown: str, sign: str, count: str, die: str, bang: str, verb: str, end: str, few: str, by: str
) -> Term:
    number, factor = int(count or 1), int(sign + (by or "1"))
    sides = {"%": 100, "00": 100, "f": 3}.get(die) or int(die.removesuffix("flat"))
    if not (number and sides and factor):
        raise SoloError(f"{shown} rolls nothing. It takes at least one die with at least one side.")
    digits = 0 if die.endswith("flat") else _DIGIT_DICE.get(sides, 0)
    if bang and (digits or die == "f" or sides == 1):
        raise SoloError(f"{shown} cannot explode. That takes a plain die of two sides or more.")
    keep = number
    if verb:
        keep = int(few or 1) if verb == "k" else number - int(few or 1)
    if not 0 < keep <= number:
        raise SoloError(f"{shown} must keep at least one die, and no more than it rolls.")
    lowest = verb + end in ("kl", "dh")
    keep = 0 if keep == number else -keep if lowest else keep
    return Term(factor, number, sides, digits, die == "f", bool(bang), keep)


def _reach(terms: list[Term]) -> int:
    return sum(term.number * term.sides * abs(term.factor) for term in terms)


@lru_cache(maxsize=64)
def _ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    ways: Ways = {dice.modifier: 1}
    for term in (term for term in dice.terms if term.uneven):
        if term.explodes:
            parts = [exploding(term.sides, MOST_EXPLOSIONS)] * term.number
        else:
            best_first = sorted(term.values(), reverse=term.keep > 0)
            parts = [kept(term.number, best_first, abs(term.keep))]
        for part in parts:
            ways = summed(ways, {value * term.factor: count for value, count in part.items()})
    lowest = min(ways)
    counts = [ways.get(total, 0) for total in range(lowest, max(ways) + 1)]
    for term in (term for term in dice.terms if not term.uneven):
        values = term.values()
        lowest += term.number * min(term.factor * values[0], term.factor * values[-1])
        # d66 is a d6 that steps in tens plus a d6 that steps in ones.
        for _, place in product(range(term.number), range(term.digits or 1)):
            faces = 6 if term.digits else term.sides
            counts = with_die(counts, faces, 10**place * abs(term.factor))
    return tuple((lowest + offset, count) for offset, count in enumerate(counts) if count)
