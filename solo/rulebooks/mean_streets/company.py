"""Contacts, partners and mannerisms: what a hero has with them between the action."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import AnyOffer, bring_forward, errand, folded, sway_next_roll
from solo.rulebooks.mean_streets.tally import StreetTurn, current, partners
from solo.rulebooks.mean_streets.traits import CONTACTS

RING = "Call in a favor"
CALL_MINUTES = 15

_GIVES = {
    1: "a snippet that eases your next roll",
    2: "eases your next roll, and hurries one late clue",
    3: "eases your next roll, and hurries every late clue",
}


def contact_offers(turn: StreetTurn) -> Iterator[AnyOffer]:
    """One favor from each kind of contact. What is on offer never depends on what was missed."""
    if not turn.has_map or not turn.notebook:
        return
    for kind in CONTACTS:
        if kind not in turn.tally.favors and (level := current(turn, kind)):
            whom = {
                "police-contacts": "a friend on the force",
                "street-contacts": "your ear on the street",
            }.get(kind, turn.sheet.source or "your other source")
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
