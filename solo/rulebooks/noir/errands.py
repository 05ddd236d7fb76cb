"""Getting patched up between scenes, for money and time."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import AnyOffer, errand, folded
from solo.rulebooks.noir.tally import NoirTurn, pay

DOCTOR, LUNCH = 3, 1
MINUTES = 45
TOPIC = "Look after yourself"


def errands(turn: NoirTurn) -> Iterator[AnyOffer]:
    if turn.tally.injuries:
        act, note = partial(_doctor, turn), f"${DOCTOR}: heals a wound and its injury"
        yield folded(errand(turn, "doctor", "See a doctor", act, MINUTES, note=note), TOPIC)
    if turn.tally.fatigue:
        label, note = "Buy two steaks, one for the eye", f"${LUNCH}: clears your Fatigue"
        yield folded(errand(turn, "steak", label, partial(_steak, turn), MINUTES, note=note), TOPIC)


def _doctor(turn: NoirTurn) -> None:
    turn.tell("doctors")
    turn.emit("change", f"One wound is healed: your {turn.tally.injuries.pop()}.")
    pay(turn, DOCTOR)


def _steak(turn: NoirTurn) -> None:
    turn.tell("steaks")
    turn.tally.fatigue = 0
    pay(turn, LUNCH)
