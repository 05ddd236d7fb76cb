"""The arithmetic of combat: rounds are rolled until one of them changes something."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from solo.rulebooks.mean_streets.rolls import chance

# A 1 always hits and a 6 never defends, or two sixes could fight for ever.
LEAST_ATTACK, MOST_DEFENSE = 1, 5


class Threat(NamedTuple):
    """A foe's attack: the level that it is rolled at, and the points that it takes."""

    level: int
    damage: int


@cache
def exchange_odds(
    lands: float,
    disarmed: float | None,
    threats: tuple[Threat, ...],
    points: int,
    defense: int,
    rounds: int,
) -> tuple[float, float]:
    """The chances that the hero scores, and that they are hurt, within so many rounds.

    `lands` is the chance that one attack of the hero's gets through. For an armed hero, `disarmed`
    is that chance once a hit has taken the weapon. The foes attack first, and each point that the
    hero loses comes off `defense` too.
    """
    # By whether the hero has been hit, and the points lost.
    chances = {(False, 0): 1.0}
    for threat in threats:
        after = defaultdict[tuple[bool, int], float](float)
        for (hit, lost), likelihood in chances.items():
            hurt = chance(threat.level) * (1 - chance(min(MOST_DEFENSE, defense - lost)))
            damage = threat.damage if hit or disarmed is None else 0
            after[hit, lost] += likelihood * (1 - hurt)
            after[True, lost + damage] += likelihood * hurt
        chances = after
    unhurt = chances.pop((False, 0))
    standing = sum(likelihood for (_, lost), likelihood in chances.items() if lost < points)
    scores = unhurt * lands + standing * (lands if disarmed is None else disarmed)
    reached = sum((unhurt * (1 - lands)) ** count for count in range(rounds))
    return scores * reached, (1 - unhurt) * reached
