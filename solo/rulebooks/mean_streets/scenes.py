"""What every Mean Streets scene does alike: gamble on one die, combine traits, and close."""

from collections.abc import Callable, Iterator
from functools import partial

from solo.engine.api import (
    PLAIN,
    AnyOffer,
    Tactic,
    Way,
    finish,
    gamble_by,
    standing_in,
    stock_ending,
)
from solo.rulebooks.mean_streets.checks import combination
from solo.rulebooks.mean_streets.company import banter
from solo.rulebooks.mean_streets.rolls import Aim, roll
from solo.rulebooks.mean_streets.tally import StreetTurn


def sentence(text: str) -> str:
    """A table's row, such as "a fish cart", made fit to stand among other sentences."""
    stopped = not text or text.rstrip("\"'”’)*_").endswith(tuple(".!?…:—"))
    return text[:1].upper() + (text[1:] if stopped else f"{text[1:].rstrip(',;')}.")


def gamble(
    turn: StreetTurn,
    name: str,
    label: str,
    target: Aim,
    then: Callable[[bool], object],
    minutes: int = 0,
    note: str = "",
    risk: str = "",
    trouble: bool = False,
) -> AnyOffer:
    """An option that is one roll of the hero's."""
    way = Way(
        PLAIN, "", target.label, target.odds, partial(roll, turn, target), 0, note, risk, trouble
    )
    return gamble_by(turn, name, label, way, then, minutes)


def combined(
    turn: StreetTurn, plain: AnyOffer, target: Aim, then: Callable[[bool], object], minutes: int
) -> Iterator[AnyOffer]:
    """The same gamble with a second trait added, if the hero can still do that."""
    if way := combination(turn, target):
        action, label = Tactic(plain.action.name, way=way.id), f"{plain.label}: {way.label}"
        yield gamble_by(turn, action, label, way, then, minutes)


def allowed(turn: StreetTurn, outcome: str) -> bool:
    """An author who wrote some outcomes but not this one has left the story no way on from it."""
    written = turn.scene.passages()
    return outcome in written or not written


def wrap_up(turn: StreetTurn, foe: str, good: bool, outcome: str) -> None:
    """Ends the scene. Where its author wrote nothing, the partner gets the last word."""
    if stock_ending(turn, outcome, foe):
        banter(turn, "partner after a win" if good else "partner after a loss")
    finish(turn, *standing_in(turn, outcome))
