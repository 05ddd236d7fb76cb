"""A move that is half made, because it waits for the player's dice."""

from collections.abc import Iterable
from typing import NamedTuple

from solo.dice.faces import Faces
from solo.engine.actions import Action
from solo.engine.events import Event
from solo.engine.own_dice import HeroRoll


class Rolling(NamedTuple):
    """`shown` is what the player has seen of it, and `roll` is what it waits for."""

    action: Action
    answers: tuple[Faces, ...]
    roll: HeroRoll
    shown: list[Event]


def unseen(events: Iterable[Event], rolling: Rolling | None) -> list[Event]:
    """What was shown need not come first, since a fight sums up its empty rounds afterwards."""
    shown, fresh = list(rolling.shown if rolling else ()), []
    for event in events:
        if event in shown:
            shown.remove(event)
        else:
            fresh.append(event)
    return fresh
