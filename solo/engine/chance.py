"""The one door that every die of a game comes through."""

from collections.abc import Callable
from typing import TypeVar

from solo.dice.faces import Faces
from solo.dice.roller import Roller
from solo.engine.own_dice import Hand, HeroRoll
from solo.engine.state import CALM, FRANTIC, Luck

R = TypeVar("R")

MAX_BONUS = 3
_RIGGED_TRIES = 400


def dealt(seed: int, subject: str) -> Roller:
    """Dice that fall the same whenever they are thrown, for what the seed alone settles."""
    return Roller(seed, subject)


class Chance(Roller):
    """The rules' own dice, and the way to every other stream.

    Streams never disturb each other, so a new line of banter changes no check.
    """

    __slots__ = ("_luck", "hand")

    def __init__(self, seed: int, luck: Luck, stream: str = "rules") -> None:
        Roller.__init__(self, seed, stream, luck.dice, luck.loaded)
        self._luck = luck
        # The player's own dice, if they are in use.
        self.hand: Hand | None = None

    def stream(self, name: str) -> Roller:
        return Roller(self._seed, name, self._positions)

    def catch_up(self, other: "Chance") -> None:
        """Moves the other's own stream on to where they have left it."""
        self._positions[other._stream] = other._positions.get(other._stream, 0)
        self._luck.open_rolls += other._luck.open_rolls
        self._luck.own_rolls += other._luck.own_rolls

    def for_hero(self, roll: HeroRoll, secret: bool = False) -> Faces:
        """What each die of a roll of the hero's is worth, or the total alone if it is `summed` and
        the player gave that. Raises DiceWanted if they have yet to throw it."""
        # The game throws its own in any case, so that nobody else's dice depend on whose these are.
        games = [self.aced(sides) if roll.aces else [self.die(sides)] for sides in roll.sides]
        worth = tuple(map(sum, games))
        if games and not secret:
            self._luck.open_rolls += 1
            if self.hand:
                worth, own = self.hand.throw(roll, games, self.stream("aces"))
                self._luck.own_rolls += own
        return worth

    def attempt(self, throw: Callable[[], R], passed: Callable[[R], bool]) -> R:
        """Throws a roll of the hero's. Every one goes through here, so that it can be rigged."""
        result, rig = throw(), self._luck.rig
        if rig:
            self._luck.rig = "" if rig.endswith("once") else rig
            for _ in range(_RIGGED_TRIES):
                if passed(result) == rig.startswith("pass"):
                    break
                result = throw()
        return result

    @property
    def bonus(self) -> int:
        """The steps of luck that ride on the hero's next open roll."""
        return self._luck.bonus

    @bonus.setter
    def bonus(self, steps: int) -> None:
        self._luck.bonus = max(-MAX_BONUS, min(MAX_BONUS, steps))

    def use_bonus(self) -> None:
        self._luck.bonus = 0

    def stir(self, change: int) -> None:
        """Raises or lowers the tension, which sets the odds of a random event."""
        self._luck.tension = min(FRANTIC, max(CALM, self._luck.tension + change))
