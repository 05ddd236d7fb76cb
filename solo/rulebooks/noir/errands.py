"""Getting patched up between scenes, for money and time."""

from collections.abc import Iterator
from functools import partial

from solo.engine.offers import Offer, Option
from solo.rulebooks.noir.tally import NoirTurn, pay

DOCTOR, LUNCH = 3, 1
MINUTES = 45
FOLD = "Look after yourself"


def errands(turn: NoirTurn) -> Iterator[Offer]:
    tally, cost = turn.tally, turn.cost(MINUTES)
    if tally.injuries:
        note = f"${DOCTOR}: heals a wound and its injury"
        option = Option("doctor", "See a doctor", minutes=cost, note=note, group="here")
        yield Offer(option, partial(_doctor, turn), fold=FOLD)
    if tally.fatigue:
        note = f"${LUNCH}: clears your Fatigue"
        option = Option(
            "steak", "Buy two steaks, one for the eye", minutes=cost, note=note, group="here"
        )
        yield Offer(option, partial(_steak, turn), fold=FOLD)


def _doctor(turn: NoirTurn) -> None:
    turn.say(turn.flavor("doctors"))
    turn.emit("change", f"One wound is healed: your {turn.tally.injuries.pop()}.")
    pay(turn, DOCTOR)
    turn.spend(MINUTES)


def _steak(turn: NoirTurn) -> None:
    turn.say(turn.flavor("steaks"))
    turn.tally.fatigue = 0
    pay(turn, LUNCH)
    turn.spend(MINUTES)
