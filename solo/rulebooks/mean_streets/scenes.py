"""What every Mean Streets scene does alike: gamble on one die, combine traits, and close."""

from collections.abc import Callable, Iterator

from solo.engine.offers import Offer
from solo.engine.passages import finish
from solo.engine.rulebook import Way
from solo.rulebooks.mean_streets.checks import combination
from solo.rulebooks.mean_streets.company import banter
from solo.rulebooks.mean_streets.rolls import Aim, roll
from solo.rulebooks.mean_streets.tally import StreetTurn
from solo.rulebooks.scenes import OUTCOME, action, stock_ending, written
from solo.script.fields import Field

TRICKS = Field("yesno", True)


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
) -> Offer:
    """An option that is one roll of the hero's."""
    odds, trait = target.odds, target.label
    return action(
        turn, name, label, lambda: then(roll(turn, target)), minutes, odds, trait, note, risk
    )


def by_way(
    turn: StreetTurn, name: str, label: str, way: Way, then: Callable[[bool], object], minutes: int
) -> Offer:
    act, total = (lambda: then(way.roll())), minutes + way.minutes
    return action(turn, name, label, act, total, way.odds, way.trait, way.note, way.risk)


def combined(
    turn: StreetTurn, plain: Offer, target: Aim, then: Callable[[bool], object], minutes: int
) -> Iterator[Offer]:
    """The same gamble with a second trait added, if the hero can still do that."""
    if way := combination(turn, target):
        name, label = f"{plain.option.id}~{way.id}", f"{plain.option.label}: {way.label}"
        yield by_way(turn, name, label, way, then, minutes)


def allowed(turn: StreetTurn, outcome: str) -> bool:
    """An author who wrote some outcomes but not this one has left the story no way on from it."""
    if written(turn, outcome):
        return True
    fields = turn.rulebook.contests[turn.scene.kind].FIELDS
    return not any(field is OUTCOME and written(turn, key) for key, field in fields.items())


def conclude(turn: StreetTurn, foe: str, good: bool, *outcomes: str) -> None:
    """Ends the scene. Where its author wrote nothing, the partner gets the last word."""
    if stock_ending(turn, foe, outcomes):
        banter(turn, "partner after a win" if good else "partner after a loss")
    finish(turn, *outcomes)
