"""What the rules know of anyone but the hero."""

from typing import Annotated

from solo.rulebooks.vigilantes.powers import POWERS
from solo.rulebooks.vigilantes.sheet import TOP_LEVEL
from solo.script.fields import number_from, some_of
from solo.script.parts import Ids, Stats

Score = Annotated[int, number_from(3, 40)]


class Extra(Stats, frozen=True, kw_only=True):
    strength: Score = 10
    intelligence: Score = 10
    constitution: Score = 10
    dexterity: Score = 10
    charisma: Score = 10
    level: Annotated[int, number_from(1, TOP_LEVEL)] = 1
    hit_points: Annotated[int, number_from(1, 99)] = 8
    powers: Annotated[Ids, some_of(*POWERS)] = ()
