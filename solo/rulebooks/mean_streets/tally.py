"""What changes about a hero in play, and their levels as they stand."""

from typing import TypeAlias

from msgspec import Struct

from solo.engine.api import Turn
from solo.rulebooks.mean_streets.extras import Extra
from solo.rulebooks.mean_streets.sheet import Sheet
from solo.rulebooks.mean_streets.traits import DISADVANTAGES, ROLLED, SUITS

START, SUSPENDED, ROGUE = 8, 15, 16
COMBINATIONS = 3
MINUTES_A_POINT = {"toughness": 10, "interrogation": 10, "coolness": 1}

_QUALIFIERS = {
    trait: [(q, -1 if q in DISADVANTAGES else 1) for q, suits in SUITS.items() if trait in suits]
    for trait in ROLLED
}
_OFFICIAL = ("police-contacts", "rank")
_CHANGEABLE = {"coolness", "street-contacts", "other-contacts", *_OFFICIAL}
_DOORS_SHUT = ("dress-sense", "interrogation")


class Tally(Struct):
    justice: int = START
    combinations: int = COMBINATIONS
    off_duty: bool = False
    # Points that will come back, and the minutes of rest that count towards the next one.
    lost: dict[str, int] = {}
    rested: int = 0
    # Coolness that is gone for the episode.
    shaken: int = 0
    favors: list[str] = []
    # The notebook's size when each suspect held out.
    held_out: dict[str, int] = {}
    # What the story has put in the hero's hand, in place of the weapon on the sheet.
    weapon: str | None = None


StreetTurn: TypeAlias = Turn[Sheet, Tally, Extra]


def suspended(turn: StreetTurn) -> bool:
    return turn.tally.justice >= SUSPENDED


def has_badge(turn: StreetTurn) -> bool:
    sworn = turn.sheet.occupation in ("cop", "agent")
    return sworn and not suspended(turn) and not turn.tally.off_duty


def carried(turn: StreetTurn) -> str:
    return turn.sheet.weapon if turn.tally.weapon is None else turn.tally.weapon


def partners(turn: StreetTurn) -> tuple[Sheet, ...]:
    """No partner will ride with a rogue cop."""
    return turn.sheet.partners if turn.tally.justice < ROGUE else ()


def best_partner(turn: StreetTurn, trait: str) -> Sheet | None:
    return max(partners(turn), key=lambda partner: partner.levels[trait], default=None)


def full(turn: StreetTurn, trait: str) -> int:
    """A trait's level when the hero is rested."""
    level = turn.sheet.levels[trait]
    if trait not in _CHANGEABLE:
        return level
    if trait == "coolness":
        return max(1, level - turn.tally.shaken)
    if trait == "street-contacts":
        # Partners split the cost of an informer.
        return min(3, level + sum(partner.levels[trait] for partner in partners(turn)))
    return 0 if _closed(turn, trait) else level


def _closed(turn: StreetTurn, trait: str) -> bool:
    official = trait in _OFFICIAL or (trait, turn.sheet.occupation) == ("other-contacts", "agent")
    return official and suspended(turn)


def best_contact(turn: StreetTurn, kind: str) -> tuple[int, Sheet]:
    """The level at which a favor can be asked, and whose contact it is."""
    theirs = () if _closed(turn, kind) else partners(turn)
    known = (current(turn, kind), turn.sheet), *((each.levels[kind], each) for each in theirs)
    return max(known, key=lambda pair: pair[0])


def current(turn: StreetTurn, trait: str) -> int:
    return full(turn, trait) - turn.tally.lost.get(trait, 0)


def rating(turn: StreetTurn, trait: str, partner: Sheet | None = None) -> int:
    """The level that a roll is made at, with every advantage and disadvantage that suits it."""
    levels = (partner or turn.sheet).levels
    level = levels[trait] if partner else full(turn, trait) - turn.tally.lost.get(trait, 0)
    if trait == "eye-for-detail":
        level = max(1, level)
    for qualifier, sign in _QUALIFIERS[trait]:
        if levels[qualifier] and (qualifier != "rank" or (level and not suspended(turn))):
            level += sign * levels[qualifier]
    return level - 1 if trait in _DOORS_SHUT and not partner and suspended(turn) else level


def drawbacks(turn: StreetTurn, trait: str) -> list[str]:
    return [q for q, sign in _QUALIFIERS.get(trait, ()) if sign < 0 and turn.sheet.levels[q]]


def lose(turn: StreetTurn, trait: str, points: int = 1) -> bool:
    """Takes points off, and says if that was the last of them. A beaten hero comes round at 1."""
    left = current(turn, trait) - points
    turn.tally.lost[trait] = full(turn, trait) - max(1, left)
    turn.tally.rested = 0
    return left <= 0


def wind(turn: StreetTurn) -> None:
    lose(turn, "toughness")
    turn.chance.bonus -= 1
    left = current(turn, "toughness")
    turn.emit("change", f"You are winded: Toughness {left}, and your next roll is harder.")


def recover(turn: StreetTurn, minutes: int) -> None:
    tally = turn.tally
    before, tally.rested = tally.rested, tally.rested + minutes
    for trait, lost in list(tally.lost.items()):
        pace = MINUTES_A_POINT[trait]
        tally.lost[trait] = lost - (tally.rested // pace - before // pace)
        if tally.lost[trait] <= 0:
            del tally.lost[trait]
