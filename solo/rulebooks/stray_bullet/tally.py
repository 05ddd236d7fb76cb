"""What changes about the hero in play."""

from msgspec import Struct

from solo.engine.api import Turn
from solo.rulebooks.stray_bullet.extras import Extra
from solo.rulebooks.stray_bullet.sheet import Sheet


class Tally(Struct):
    hit_points: int
    gun: str
    armor: str
    # Hit points lost since the last treatment, and the best care had so far.
    fresh: int = 0
    care: str = "none"
    tried_first_aid: bool = False
    remembered: list[str] = []
    raised: list[str] = []
    # The made-up skills that have already given the hero a lift.
    shown_off: list[str] = []
    strays: int = 0
    misconduct: int = 0


BulletTurn = Turn[Sheet, Tally, Extra]


def steps(turn: BulletTurn, name: str) -> int:
    return turn.sheet.steps(name) + turn.tally.raised.count(name)


def best(turn: BulletTurn, *skills: str) -> str:
    """The highest of these skills, and of any made-up ones that are like them."""
    own = (name for name, skill in turn.sheet.own.items() if skill.like in skills)
    return max((*skills, *own), key=lambda name: steps(turn, name))
