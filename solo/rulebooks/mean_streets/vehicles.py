"""What the hero's own vehicles are good for, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from solo.rulebooks.mean_streets.rolls import Aim
from solo.rulebooks.mean_streets.tally import StreetTurn, current, partners
from solo.rulebooks.mean_streets.traits import NAMES

STUNT_BONUS = 2
_WHEELS = ("car", "bike")
_WATERSIDE = ("docks", "harbor", "harbour", "river")


class Stunt(NamedTuple):
    """`like` is the reply whose tell it beats."""

    label: str
    like: str


STUNTS = {
    "car": Stunt("Give your car everything", "hazard"),
    "bike": Stunt("Thread a gap on your bike", "force"),
    "boat": Stunt("Take your boat round the outside", "round"),
    "helicopter": Stunt("Go over the top in your helicopter", "shortcut"),
}


def level_of(turn: StreetTurn, vehicle: str) -> int:
    """A partner lends a better one."""
    return max([current(turn, vehicle), *(partner.levels[vehicle] for partner in partners(turn))])


def best_ride(turn: StreetTurn, mode: str) -> int:
    """What the hero's vehicle adds to speed. A car and a bike can follow each other anywhere."""
    return max(level_of(turn, each) for each in (_WHEELS if mode in _WHEELS else (mode,)))


def at_hand(turn: StreetTurn, mode: str, terrain: str) -> Iterator[str]:
    """The hero's vehicles that could join in here. A scuffle that became a run has no terrain."""
    outdoors = terrain not in ("", "indoors")
    fits = {
        "car": mode in _WHEELS,
        "bike": mode in _WHEELS or (mode == "foot" and outdoors and terrain != "rooftops"),
        "boat": terrain in _WATERSIDE,
        "helicopter": outdoors,
    }
    return (each for each in STUNTS if (each == mode or fits[each]) and level_of(turn, each))


def stunt_aim(turn: StreetTurn, vehicle: str) -> Aim:
    level = level_of(turn, vehicle) + STUNT_BONUS + turn.chance.bonus
    return Aim(turn.sheet.name, vehicle, f"{NAMES[vehicle]} {STUNT_BONUS:+}", level)


def own_ride(turn: StreetTurn) -> str:
    """The hero's best vehicle, or a borrowed car."""
    return max(STUNTS, key=lambda vehicle: level_of(turn, vehicle))
