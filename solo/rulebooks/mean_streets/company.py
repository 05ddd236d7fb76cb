"""Contacts, partners and mannerisms: what a hero has with them between the action."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import (
    AnyOffer,
    Service,
    bring_forward,
    errand,
    favor_offers,
    folded,
    sway_next_roll,
)
from solo.rulebooks.mean_streets.tally import StreetTurn, best_contact, partners
from solo.rulebooks.mean_streets.traits import CONTACTS

RING = "Call in a favor"
CALL_MINUTES = 15

PLATE = Service("plate", "Have a plate or a number traced", "entries", 10)
RECORD = Service("record", "Have a record pulled", "people", 15)
LAB = Service("lab", "Send something to the lab", "entries", 10, wait=60)
INFORMER = Service("informer", "Ask your informer what has happened", "people", 20)
PLANNED = Service("planned", "Ask the street what is planned", "people", 20)
# The contacts that can do each, and the level that it takes.
_OFFICIAL, _STREET = ("police-contacts", "other-contacts"), ("street-contacts",)
SERVICES = {
    PLATE: (_OFFICIAL, 2),
    RECORD: (_OFFICIAL, 2),
    LAB: (_OFFICIAL, 3),
    INFORMER: (_STREET, 2),
    PLANNED: (_STREET, 3),
}

_GIVES = {
    1: "a snippet that eases your next roll",
    2: "eases your next roll, and hurries one late clue",
    3: "eases your next roll, and hurries every late clue",
}


def contact_offers(turn: StreetTurn) -> Iterator[AnyOffer]:
    """What contacts can look into, and a snippet from each. None of it shows what was missed."""
    if not turn.has_map or not turn.notebook:
        return
    for service, (kinds, needed) in SERVICES.items():
        if any(best_contact(turn, kind)[0] >= needed for kind in kinds):
            yield from (folded(offer, RING) for offer in favor_offers(turn, service))
    for kind in CONTACTS:
        level, owner = best_contact(turn, kind)
        if level and kind not in turn.tally.favors:
            whom = {
                "police-contacts": "a friend on the force",
                "street-contacts": "your ear on the street",
            }.get(kind, owner.source or "your other source")
            act, note = partial(_ring, turn, kind, level), f"once only: {_GIVES[level]}"
            call = errand(turn, "ring", f"Ring {whom}", act, CALL_MINUTES, note=note, target=kind)
            yield folded(call, RING)


def _ring(turn: StreetTurn, kind: str, level: int) -> None:
    turn.tally.favors.append(kind)
    turn.tell(kind)
    sway_next_roll(turn, 1)
    if level > 1:
        bring_forward(turn, 1 if level == 2 else None)


def color(turn: StreetTurn) -> None:
    """Now and then, on arriving somewhere, a word from a partner or a glimpse of a mannerism."""
    dice = turn.chance.stream("flavor")
    face, habits = dice.die(4), turn.sheet.mannerisms
    if face == 1:
        banter(turn, "partner banter")
    elif face == 2 and habits:
        habit = dice.pick(habits)
        # A mannerism may have lines of its own. Either sort is shown twice at most.
        if turn.first_time(f"mannerism {habit}") or turn.first_time(f"mannerism {habit} again"):
            own = f"mannerism {habit}"
            turn.tell(own if turn.has_table(own) else "mannerisms", habit=habit)


def banter(turn: StreetTurn, table: str) -> None:
    if riding := partners(turn):
        turn.say(turn.flavor(table), turn.chance.stream("flavor").pick(riding).name)
