"""Contacts, partners and mannerisms: what a hero has with them between the action."""

from collections.abc import Iterator
from functools import partial

from solo.engine import tips
from solo.engine.offers import Offer, Option
from solo.engine.passages import MAX_BONUS
from solo.rulebooks.mean_streets.tally import StreetTurn, current, partners
from solo.rulebooks.mean_streets.traits import CONTACTS

RING = "Call in a favor"
CALL_MINUTES = 15

_GIVES = {
    1: "a snippet that eases your next roll",
    2: "eases your next roll, and hurries one late clue",
    3: "eases your next roll, and hurries every late clue",
}


def contact_offers(turn: StreetTurn) -> Iterator[Offer]:
    """One favor from each kind of contact. What is on offer never depends on what was missed."""
    if not turn.episode.places or not turn.state.notebook:
        return
    for kind in CONTACTS:
        if kind not in turn.tally.favors and (level := current(turn, kind)):
            whom = {
                "police-contacts": "a friend on the force",
                "street-contacts": "your ear on the street",
            }.get(kind, turn.sheet.source or "your other source")
            cost, note = turn.cost(CALL_MINUTES), f"once only: {_GIVES[level]}"
            option = Option(f"ring:{kind}", f"Ring {whom}", minutes=cost, note=note, group="here")
            yield Offer(option, partial(_ring, turn, kind, level), fold=RING)


def _ring(turn: StreetTurn, kind: str, level: int) -> None:
    state = turn.state
    turn.tally.favors.append(kind)
    turn.spend(CALL_MINUTES)
    turn.say(turn.flavor(kind))
    state.bonus = min(MAX_BONUS, state.bonus + 1)
    turn.emit("change", "Your next roll is easier.")
    if level > 1:
        tips.bring_forward(turn, 1 if level == 2 else len(state.tips))


def color(turn: StreetTurn) -> None:
    """Now and then, on arriving somewhere, a word from a partner or a glimpse of a mannerism."""
    dice = turn.stream("flavor")
    face, habits = dice.die(4), turn.sheet.mannerisms
    if face == 1:
        banter(turn, "partner banter")
    elif face == 2 and habits:
        habit = dice.pick(habits)
        # A mannerism may have lines of its own. Either sort is shown twice at most.
        if turn.first_time(f"mannerism {habit}") or turn.first_time(f"mannerism {habit} again"):
            own = f"mannerism {habit}"
            turn.say(turn.flavor(own if turn.has_table(own) else "mannerisms", habit=habit))


def banter(turn: StreetTurn, table: str) -> None:
    if riding := partners(turn):
        turn.say(turn.flavor(table), turn.stream("flavor").pick(riding).name)
