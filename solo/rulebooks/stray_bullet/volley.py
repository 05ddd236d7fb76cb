"""A foe's attack, and the exact odds of being left standing by it."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from solo.rulebooks.stray_bullet.codes import Code, margins
from solo.rulebooks.stray_bullet.gear import BURSTS, Burst, hits
from solo.rulebooks.stray_bullet.wounds import NO_ARMOR, stopped


class Volley(NamedTuple):
    """`armor` is the hero's. A blow is a single shot that is never out of rounds."""

    attack: Code
    damage: Code
    armor: Code = NO_ARMOR
    piercing: bool = False
    burst: Burst = BURSTS["single"]
    loaded: int = 99


@cache
def standing_odds(volley: Volley, times: int, dodge: Code, stamina: Code, points: int) -> float:
    """The chance of keeping any of these hit points through so many attacks."""
    struck = _struck(volley, times, dodge)
    blow, left, standing = _losses(volley, stamina), {points: 1.0}, 0.0
    for count in range(max(struck) + 1):
        standing += struck.get(count, 0) * sum(left.values())
        after: dict[int, float] = defaultdict(float)
        for before, p in left.items():
            for lost in range(before):
                after[before - lost] += p * blow.get(lost, 0)
        left = after
    return min(1, standing)


@cache
def _struck(volley: Volley, times: int, dodge: Code) -> dict[int, float]:
    """The chance of each number of hits."""
    if not times or not volley.loaded:
        return {0: 1}
    found: dict[int, float] = defaultdict(float)
    for rolled, p in margins(volley.burst.bullets, Code()):
        fired = volley.burst.fired(rolled, volley.loaded)
        later = _struck(volley._replace(loaded=volley.loaded - fired), times - 1, dodge)
        for margin, q in margins(volley.attack, dodge):
            for more, r in later.items():
                found[hits(margin, fired) + more] += p * q * r
    return dict(found)


def _losses(volley: Volley, stamina: Code) -> dict[int, float]:
    """The chance of each loss from one hit."""
    found: dict[int, float] = defaultdict(float)
    for through, p in margins(volley.damage, stamina):
        for armor, q in margins(volley.armor, Code()):
            found[max(0, through - stopped(armor, volley.piercing))] += p * q
    return found
