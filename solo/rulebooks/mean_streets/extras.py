"""What the rules know of anyone but the hero."""

from typing import Annotated

from solo.script.fields import number_from
from solo.script.parts import Stats, Words, YesNo

Level = Annotated[int, number_from(1, 6)]


class Extra(Stats, frozen=True, kw_only=True):
    disguise: Level = 2
    driving: Level = 3
    fast_talking: Level = 2
    fighting: Level = 2
    interrogation: Level = 2
    running: Level = 3
    shooting: Level = 2
    stakeout: Level = 2
    toughness: Level = 3
    resourcefulness: Level = 3
    dress_sense: Level = 3
    coolness: Level = 3
    eye_for_detail: Annotated[int, number_from(0, 3)] = 1
    vehicle: Annotated[int, number_from(0, 4)] = 2
    weapon: Words = ""
    coward: YesNo = False
    minor: YesNo = False
