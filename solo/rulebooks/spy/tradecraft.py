"""What an agent can do between scenes: listen in, and go to ground."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import AnyOffer, bring_forward, errand, folded, sway_next_roll
from solo.rulebooks.spy.checks import first_aid
from solo.rulebooks.spy.rolls import Aim, aim, roll
from solo.rulebooks.spy.tables import GOOD
from solo.rulebooks.spy.tally import SpyTurn, expose

EASE, MINUTES = 3, 15


def errands(turn: SpyTurn) -> Iterator[AnyOffer]:
    yield from first_aid(turn)
    if not turn.tally.tapped:
        target, label = aim(turn, "electronics", EASE), "Tap the opposition's telephone"
        note = "once: a late clue and +1 EF, or exposure +1"
        terms = MINUTES, target.odds, target.label, note
        yield folded(errand(turn, "wiretap", label, partial(_tap, turn, target), *terms))
    if turn.tally.exposure:
        target, label = aim(turn, "evasion", EASE), "Shake off your watchers"
        terms = MINUTES, target.odds, target.label, "exposure -1, or -2 if Good"
        yield folded(errand(turn, "shake-off", label, partial(_shake, turn, target), *terms))


def _tap(turn: SpyTurn, target: Aim) -> None:
    turn.tally.tapped = True
    result = roll(turn, target)
    turn.tell("wiretaps", bool(result))
    if result:
        bring_forward(turn)
        sway_next_roll(turn, 1)
    else:
        expose(turn, 1)


def _shake(turn: SpyTurn, target: Aim) -> None:
    result = roll(turn, target)
    turn.tell("shaking off watchers", bool(result))
    if result:
        expose(turn, -2 if result >= GOOD else -1)
