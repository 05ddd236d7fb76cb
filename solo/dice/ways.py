"""Counting the ways in which dice can fall, without listing every fall."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import comb

Ways = Mapping[int, int]


def summed(one: Ways, other: Ways) -> Ways:
    both: Counter[int] = Counter()
    for total, count in one.items():
        for more, times in other.items():
            both[total + more] += count * times
    return both


def exploding(sides: int, most: int) -> Ways:
    """One die that is thrown again on its top face, `most` times at most."""
    return {
        again * sides + face: sides ** (most - again)
        for again in range(most + 1)
        for face in range(1, sides + 1)
        if face < sides or again == most
    }


def kept(number: int, faces: Sequence[int], keep: int) -> Ways:
    """The sum of the `keep` dice that come first in the order of `faces`."""
    # By how many dice show the faces dealt with so far, and the sum of those kept.
    states: Mapping[tuple[int, int], int] = {(0, 0): 1}
    for face in faces:
        after: Counter[tuple[int, int]] = Counter()
        for (placed, total), count in states.items():
            for showing in range(number - placed + 1):
                counted = min(showing, max(0, keep - placed))
                ways = count * comb(number - placed, showing)
                after[placed + showing, total + counted * face] += ways
        states = after
    return {total: count for (placed, total), count in states.items() if placed == number}


def with_die(counts: list[int], faces: int, step: int) -> list[int]:
    """The counts after one more plain die: a sliding sum over `faces` entries, `step` apart."""
    grown = counts + [0] * ((faces - 1) * step)
    for start in range(step):
        sums = list(accumulate(grown[start::step]))
        grown[start::step] = [a - b for a, b in zip(sums, [0] * faces + sums, strict=False)]
    return grown
