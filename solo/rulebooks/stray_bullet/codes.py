"""Dice codes such as 2D+1, and the exact odds of one against another."""

import re
from functools import cache
from typing import NamedTuple

from solo.dice.notation import Dice, Rolled, Term
from solo.dice.roller import Roller
from solo.script.fields import BadValue, plain_signs


class Code(NamedTuple):
    """With no dice it is a fixed number, which is how a Target Number is opposed."""

    dice: int = 0
    pips: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return str(self.pips)
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    def plus(self, other: "Code | int") -> "Code":
        dice, pips = (0, other) if isinstance(other, int) else other
        return Code(self.dice + dice, self.pips + pips)

    def roll(self, roller: Roller) -> Rolled:
        faces = tuple(roller.dice(self.dice, 6))
        return Rolled(sum(faces) + self.pips, faces)


ONE_DIE = Code(1)


def code_of(steps: int) -> Code:
    """Step 0 is nothing, and then they run 1D, 1D+1, 1D+2, 2D."""
    return Code(*divmod(steps + 2, 3)) if steps else Code()


def read_steps(text: str) -> int:
    words = plain_signs(text).replace(" ", "")
    if words in ("0", "none"):
        return 0
    if found := re.fullmatch(r"([1-9][0-9]?)d6?(?:\+([012]))?", words):
        return 3 * int(found[1]) - 2 + int(found[2] or 0)
    raise BadValue(f'"{text}" is not a dice code.', "They run 1D, 1D+1, 1D+2, 2D and so on.")


@cache
def margins(mine: Code, theirs: Code) -> tuple[tuple[int, float], ...]:
    """Each amount by which one roll can exceed the other, with its chance."""
    dice = Dice((Term(1, mine.dice, 6), Term(-1, theirs.dice, 6)), mine.pips - theirs.pips)
    return tuple((margin, float(chance)) for margin, chance in dice.odds().items())


@cache
def beats(mine: Code, theirs: Code) -> float:
    """The chance of rolling strictly higher."""
    spread = margins(mine, theirs)
    return 1.0 if spread[0][0] > 0 else float(sum(p for margin, p in spread if margin > 0))
