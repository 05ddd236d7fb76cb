"""Percentile rolls, at or under a Primary Chance times an Ease Factor."""

from collections import defaultdict
from functools import cache

from msgspec import Struct

from solo.dice.faces import Faces
from solo.engine.api import HeroRoll, Throw
from solo.rulebooks.spy import tables
from solo.rulebooks.spy.tables import EXCELLENT, FAILURE, FIELDS, NAMES, QUALITIES, WEAKNESSES
from solo.rulebooks.spy.tally import BLOWN, SpyTurn, change_points

UNDER_COVER = ("charisma", "disguise", "stealth")
BLOWN_PENALTY = 2


class Aim(Struct, frozen=True):
    """A roll that is yet to be made. Of several `shots`, the best counts."""

    who: str
    name: str
    primary: int
    ease: int
    shots: int = 1

    @property
    def chance(self) -> int:
        return tables.chance(self.primary, self.ease)

    @property
    def odds(self) -> float:
        return 1 - (max(1, 100 - self.chance) / 100) ** self.shots

    @property
    def hits(self) -> dict[int, float]:
        """The chance of each quality of success."""
        return _hits(self.chance, self.shots)

    @property
    def label(self) -> str:
        return f"{self.name} at EF {tables.ease_text(self.ease)}"

    @property
    def need(self) -> str:
        return f"{min(99, self.chance)} or less"

    def quality(self, faces: Faces) -> int:
        return tables.quality(self.chance, min(faces))

    def thrown(self, faces: Faces) -> Throw:
        result, need = self.quality(faces), self.need
        detail = f"{QUALITIES[result]}." if result else ""
        return Throw(self.who, self.label, faces, 100, need, bool(result), self.odds, detail)


@cache
def _hits(needed: int, shots: int) -> dict[int, float]:
    found: dict[int, float] = defaultdict(float)
    for best in range(1, min(99, needed) + 1):
        chance = ((101 - best) / 100) ** shots - ((100 - best) / 100) ** shots
        found[tables.quality(needed, best)] += chance
    return dict(found)


def aim(turn: SpyTurn, trait: str, ease: int, shots: int = 1, luck: bool = True) -> Aim:
    """A roll of the hero's, with all that helps or hinders them. `luck` counts in any bonus."""
    sheet, tally = turn.sheet, turn.tally
    ease += (turn.chance.bonus if luck else 0) - tables.wound_penalty(tally.wound)
    ease += sum(trait in FIELDS[field] for field in sheet.fields)
    ease -= sum(trait in WEAKNESSES[weakness] for weakness in sheet.weaknesses)
    ease -= BLOWN_PENALTY if tally.exposure == BLOWN and trait in UNDER_COVER else 0
    return Aim(sheet.name, NAMES[trait], sheet.primary(trait), ease, shots)


def foe_aim(turn: SpyTurn, who: str, trait: str, ease: int, shots: int = 1) -> Aim:
    return Aim(turn.short(who), NAMES[trait], turn.stats(who).of(trait), ease, shots)


def roll(turn: SpyTurn, target: Aim, secret: bool = False, spends_luck: bool = True) -> int:
    """Makes a roll of the hero's, and gives its quality. An open one uses up any bonus."""
    note = "One for each shot, and the lowest counts." if target.shots > 1 else ""
    sides = (100,) * target.shots
    wanted = HeroRoll(target.who, target.label, sides, target.need, target.odds, note)
    faces = turn.chance.attempt(
        lambda: turn.chance.for_hero(wanted, secret), lambda faces: target.quality(faces) > FAILURE
    )
    turn.rolled(target.thrown(faces), secret)
    result = target.quality(faces)
    if not secret:
        if spends_luck:
            turn.chance.use_bonus()
        turn.explain(
            "Ease Factors",
            "Roll d100, at or under your skill times the Ease Factor (EF). The lower you roll, "
            "the better: Acceptable, Good, Very Good, Excellent.",
        )
        if result == EXCELLENT:
            change_points(turn, 1, " for an Excellent result")
    return result


def foe_roll(turn: SpyTurn, target: Aim) -> int:
    faces = tuple(turn.chance.dice(target.shots, 100))
    turn.rolled(target.thrown(faces))
    return target.quality(faces)
