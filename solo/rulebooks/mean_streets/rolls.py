"""One die, at or under a level."""

from msgspec import Struct

from solo.engine.api import HeroRoll, Throw
from solo.rulebooks.mean_streets.sheet import Sheet
from solo.rulebooks.mean_streets.tally import StreetTurn, drawbacks, rating
from solo.rulebooks.mean_streets.traits import NAMES

_CHANCES = tuple(faces / 6 for faces in range(7))


def chance(level: int) -> float:
    return _CHANCES[0 if level < 0 else 6 if level > 6 else level]


class Aim(Struct, frozen=True, gc=False):
    """A roll that is yet to be made. A reversed one must beat its level."""

    who: str
    trait: str
    label: str
    level: int
    reversed: bool = False

    @property
    def odds(self) -> float:
        return chance(6 - self.level if self.reversed else self.level)

    def passes(self, face: int) -> bool:
        return (face > self.level) == self.reversed

    @property
    def need(self) -> str:
        return f"{self.level + 1} or more" if self.reversed else f"{self.level} or less"

    def thrown(self, face: int, detail: str = "") -> Throw:
        success = self.passes(face)
        return Throw(self.who, self.label, (face,), 6, self.need, success, self.odds, detail)


def aim(
    turn: StreetTurn, trait: str, modifier: int = 0, partner: Sheet | None = None, luck: bool = True
) -> Aim:
    """A roll of the hero's, or of a partner's for them. `luck` counts in any pending bonus."""
    level = rating(turn, trait, partner) + modifier + (turn.chance.bonus if luck else 0)
    label = f"{NAMES[trait]} {modifier:+}" if modifier else NAMES[trait]
    return Aim((partner or turn.sheet).name, trait, label, level)


def reversed_aim(turn: StreetTurn, trait: str, modifier: int = 0, luck: bool = True) -> Aim:
    level = turn.sheet.levels[trait] - modifier - (turn.chance.bonus if luck else 0)
    return Aim(turn.sheet.name, trait, f"{NAMES[trait]}, reversed", level, reversed=True)


def foe_aim(turn: StreetTurn, who: str, trait: str, modifier: int = 0) -> Aim:
    label = f"{NAMES[trait]} {modifier:+}" if modifier else NAMES[trait]
    return Aim(turn.short(who), trait, label, turn.stats(who).of(trait) + modifier)


def hero_face(turn: StreetTurn, target: Aim, note: str = "", secret: bool = False) -> int:
    wanted = HeroRoll(target.who, target.label, (6,), target.need, target.odds, note)
    return turn.chance.attempt(lambda: turn.chance.for_hero(wanted, secret)[0], target.passes)


def teach_rolls(turn: StreetTurn) -> None:
    turn.explain("Rolls", "Roll one die. At or under your level, you succeed.")


def show(turn: StreetTurn, target: Aim, face: int, detail: str = "") -> None:
    """Reports an open roll. The rule comes before the first."""
    teach_rolls(turn)
    turn.rolled(target.thrown(face, detail))


def roll(turn: StreetTurn, target: Aim, secret: bool = False) -> bool:
    """Makes a roll of the hero's side and reports it. An open one uses up any bonus."""
    face = hero_face(turn, target, secret=secret)
    if secret:
        turn.rolled(target.thrown(face), secret)
    else:
        show(turn, target, face)
        turn.chance.use_bonus()
        hint(turn, to_blame(turn, target, face))
    return target.passes(face)


def foe_roll(turn: StreetTurn, target: Aim) -> bool:
    face = turn.chance.die(6)
    show(turn, target, face)
    return target.passes(face)


def to_blame(turn: StreetTurn, target: Aim, face: int) -> str:
    """The hero's disadvantage, if the roll failed only because of it."""
    own = target.who == turn.sheet.name and not target.reversed
    found = drawbacks(turn, target.trait) if own else []
    lost = sum(turn.sheet.levels[drawback] for drawback in found)
    return found[0] if 0 < face - target.level <= lost else ""


def hint(turn: StreetTurn, drawback: str, used: list[str] | None = None) -> None:
    """Says in the story what made the difference. With a scene's `used`, only once in it."""
    if drawback and drawback not in (used or ()):
        turn.tell(f"being {drawback}")
        if used is not None:
            used.append(drawback)
