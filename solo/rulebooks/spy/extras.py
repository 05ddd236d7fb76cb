"""What the rules know of anyone but the hero."""

from typing import Annotated, NamedTuple

from solo.rulebooks.spy.tables import ARTS, GUNS, TOP_PRIMARY, VEHICLES
from solo.script.fields import number_from, one_of
from solo.script.parts import Stats


class Nerve(NamedTuple):
    """A foe's opening bid, and the lowest that they will go, give or take one each round."""

    opens: int
    floor: int


NERVES = {"cautious": Nerve(6, 5), "steady": Nerve(6, 4), "reckless": Nerve(5, 2)}

Skill = Annotated[int, number_from(1, TOP_PRIMARY)]
Characteristic = Annotated[int, number_from(1, 15)]


class Extra(Stats, frozen=True, kw_only=True):
    driving: Skill = 13
    evasion: Skill = 13
    fire_combat: Skill = 13
    hand_to_hand: Skill = 13
    strength: Characteristic = 10
    willpower: Characteristic = 10
    speed: Annotated[int, number_from(0, 3)] = 1
    nerve: Annotated[str, one_of(*NERVES)] = "steady"
    vehicle: Annotated[str, one_of(*VEHICLES)] = "sedan"
    gun: Annotated[str, one_of(*GUNS)] = "service pistol"
    martial_art: Annotated[str, one_of(*ARTS)] = "brawling"
