"""The player's own dice. A move that runs out of faces stops, and is made again with more."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.faces import Faces, fits
from solo.dice.roller import Roller
from solo.engine.events import Event, Throw

# The answer that leaves a roll to the game.
GAME_ROLLS: Faces = ()
# The tag of a roll that is told only because the player was asked for it.
QUIET = "quiet"


class HeroRoll(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll that is about to be made. `who` and `trait` are those of the Throw that reports it."""

    who: str
    trait: str
    sides: tuple[int, ...]
    need: str = ""
    odds: float | None = None
    # What the player must know to see why they are rolling, if no event has said it.
    note: str = ""
    # Whether only the dice's sum matters, and what the rules then add to it.
    summed: bool = False
    plus: int = 0
    # Whether a top face is rolled again and added.
    aces: bool = False

    def thrown(
        self, faces: Faces, success: bool | None = None, detail: str = "", total: int | None = None
    ) -> Throw:
        sides = self.sides if len({*self.sides}) > 1 else max(self.sides, default=6)
        return Throw(
            self.who, self.trait, faces, sides, self.need, success, self.odds, detail, total
        )


class DiceWanted(Exception):
    """`answered` is how many answers were used, and `events` what the move had told by then."""

    def __init__(self, roll: HeroRoll, answered: int) -> None:
        self.roll, self.answered = roll, answered
        self.events: list[Event] = []


class Hand:
    """The player's answers for one move, in the order in which they were asked for."""

    def __init__(self, answers: Sequence[Faces] = ()) -> None:
        self._answers, self._used = answers, 0
        # Each roll of the player's that has yet to be reported, and whether it came as a total.
        self._untold: dict[tuple[str, str], bool] = {}

    def throw(self, roll: HeroRoll, games: list[list[int]], spare: Roller) -> tuple[Faces, bool]:
        """What each die is worth, and whether the player threw any. `games` has what each would
        have shown for the game, aces and all."""
        given = self._answer(roll)
        worth, own = list(given or (faces[0] for faces in games)), bool(given)
        for index, sides in enumerate(roll.sides if roll.aces else ()):
            face, later = worth[index], iter(games[index][1:])
            while face == sides:
                note = f"The d{sides} aced, so roll it again. It adds to the {worth[index]} so far."
                given = self._answer(replace(roll, sides=(sides,), odds=None, note=note))
                planned = next(later, 0)
                face = given[0] if given else planned or spare.die(sides)
                worth[index] += face
                own = own or bool(given)
        if own:
            self._untold[roll.who, roll.trait] = len(worth) < len(roll.sides)
        return tuple(worth), own

    def credited(self, throw: Throw) -> Throw:
        """The same throw, marked as the player's if it was."""
        totalled = self._untold.pop((throw.who, throw.trait), None)
        if totalled is None:
            return throw
        return replace(throw, own=True, sides=0 if totalled else throw.sides)

    def _answer(self, roll: HeroRoll) -> Faces:
        for answer in self._answers[self._used : self._used + 1]:
            if answer == GAME_ROLLS or fits(answer, roll.sides, roll.summed):
                self._used += 1
                return answer
        raise DiceWanted(roll, self._used)
