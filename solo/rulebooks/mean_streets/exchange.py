"""The arithmetic of combat: rounds are rolled until one of them changes something."""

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
    lands: float, threats: tuple[Threat, ...], points: int, defense: int, rounds: int
) -> tuple[float, float]:
    """The chances that the hero scores, and that they are hurt, within so many rounds.

    `lands` is the chance that one attack of the hero's gets through. The foes attack first, and
    each point that the hero loses comes off `defense` too.
    """
    by_loss = {0: 1.0}
    for threat in threats:
        after: dict[int, float] = {}
        for lost, likelihood in by_loss.items():
            hurt = chance(threat.level) * (1 - chance(min(MOST_DEFENSE, defense - lost)))
            after[lost] = after.get(lost, 0) + likelihood * (1 - hurt)
            after[lost + threat.damage] = after.get(lost + threat.damage, 0) + likelihood * hurt
        by_loss = after
    standing = sum(likelihood for lost, likelihood in by_loss.items() if lost < points)
    empty = by_loss[0] * (1 - lands)
    reached = sum(empty**count for count in range(rounds))
    return standing * lands * reached, (1 - by_loss[0]) * reached
